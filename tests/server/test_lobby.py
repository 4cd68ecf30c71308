import asyncio

import pytest

from tests.support.stored_rooms import until_vacated
from tests.support.waiting import until
from tests.support.wire import begin, gather_in_room, start_race


def players(room):
    return [seat["player"] for seat in room["seats"]]


async def test_a_new_room_has_the_default_settings_and_its_host_seated(ada):
    room = await ada.ask("create")
    assert room["settings"] == {
        "variant": "rainbow",
        "seats": 2,
        "seconds": 600,
        "undo": True,
        "difficulty": "easy",
        "boards": "live",
        "public": False,
        "series": 1,
    }
    assert (room["phase"], room["host"], players(room)) == ("lobby", ada.player, [ada.player])
    assert [room[name] for name in ("race", "commitment", "winner", "seed")] == [None] * 4


@pytest.mark.parametrize(
    "typed", ["{low}", " {a} {b} ", "{a}-{b}", "https://example.org/race/r/{low}?from=chat"]
)
async def test_a_code_is_accepted_as_people_type_it(ada, ben, typed):
    code = (await ada.ask("create"))["code"]
    room = await ben.ask("join", room=typed.format(low=code.lower(), a=code[:3], b=code[3:]))
    assert players(room) == [ada.player, ben.player]


async def test_twenty_people_join_for_the_last_seat(guest, server, other_server, ada):
    code = (await ada.ask("create"))["code"]
    crowd = [await guest((server, other_server)[i % 2]) for i in range(20)]
    await asyncio.gather(*(one.send("join", room=code, role="racer") for one in crowd))
    await until(lambda: all(one.room or one.all("error") for one in crowd))
    refused = [one for one in crowd if one.all("error", code="room_full")]
    assert len(refused) == 19
    await refused[0].expect("error")
    assert len(players(await refused[0].ask("join", room=code, role="spectator"))) == 2


async def test_a_refused_join_leaves_one_in_the_old_room(ada, ben):
    await start_race(ada)
    full = (await ben.ask("create", settings={"seats": 1}))["code"]
    assert (await ada.refused("join", room=full))["code"] == "room_full"
    assert (await ada.refused("join", room="AAAAAA"))["code"] == "no_such_room"
    await ada.play("d")


async def test_entering_a_room_leaves_the_last_one(ada, ben):
    await start_race(ada, ben)
    await ada.ask("create")
    await ben.expect("room", where=lambda room: room["seats"][0]["left"])
    assert ben.seat(ada)["status"] == "stopped"


async def test_configuring_merges_and_clears_ready(ada, ben):
    await gather_in_room(ada, ben, seconds=90, seed="mine")
    await ben.ask("ready", ready=True)
    room = await ada.ask("configure", settings={"variant": " Rainbow Fan", "unheard_of": 1})
    assert (room["settings"]["variant"], room["settings"]["seconds"]) == ("rainbow-fan", 90)
    assert room["custom"]
    assert not any(seat["ready"] for seat in room["seats"])
    assert not (await ada.ask("configure", settings={"seed": None}))["custom"]
    assert (await ada.refused("configure", settings={"seats": 1}))["code"] == "not_allowed"


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("configure", {"settings": {}}),
        ("start", {}),
        ("add_bot", {}),
        ("caster", {}),
        ("remove", {"player": "x"}),
    ],
)
async def test_only_the_host_has_a_hosts_powers(ada, ben, kind, fields):
    await gather_in_room(ada, ben, seats=3)
    assert (await ben.refused(kind, **fields))["code"] == "not_allowed"


async def test_when_the_host_leaves_the_next_racer_is_host(ada, ben, cy):
    await gather_in_room(ada, ben, cy)
    await ada.send("leave")
    await ada.expect("left")
    await ben.expect("room", host=ben.player)
    await ben.send("start")
    assert players(await cy.expect("room", phase="racing")) == [ben.player, cy.player]


async def test_a_host_may_only_watch(ada, ben):
    code = (await ada.ask("create", role="spectator"))["code"]
    assert (await ada.refused("start"))["code"] == "not_allowed"
    await ben.ask("join", room=code, role="racer")
    await ada.send("start")
    await ada.expect("board", player=ben.player)
    assert (ada.room["host"], players(ada.room)) == (ada.player, [ben.player])


async def test_switching_role_in_the_countdown_leaves_exactly_one(serve, guest):
    server = await serve(countdown=60_000)
    ada, ben = await guest(server), await guest(server)
    code = await gather_in_room(ada, ben)
    await ada.send("start")
    await ada.expect("room", phase="countdown")
    room = await ben.ask("join", room=code, role="spectator")
    assert (room["phase"], players(room), room["spectators"]) == ("lobby", [ada.player], 1)
    await ada.expect("room", phase="lobby")
    await ada.send("start")
    await ada.expect("room", phase="countdown")
    assert (await ben.refused("join", room=code, role="racer"))["code"] == "room_full"
    room = await ben.ask("join", room=code, role="spectator")
    assert (room["phase"], players(room), room["spectators"]) == ("countdown", [ada.player], 1)


async def test_a_watching_tab_is_closed_when_its_player_takes_a_seat(guest, server, ada, ben):
    code = (await ada.ask("create"))["code"]
    await ben.ask("join", room=code, role="spectator")
    await (await guest(server, token=ben.token)).ask("join", room=code, role="racer")
    assert await ben.close_code() == 4001


async def test_disconnecting_clears_ready_and_in_time_frees_the_seat(serve, guest):
    server = await serve(seat_kept=500)
    ada, ben = await guest(server), await guest(server)
    await gather_in_room(ada, ben)
    await ada.ask("ready", ready=True)
    await ben.expect("room", where=lambda room: room["seats"][0]["ready"])
    await ada.close()
    await ben.expect("room", where=lambda room: not room["seats"][0]["ready"])
    assert players(await ben.expect("room", host=ben.player)) == [ben.player]


async def test_a_race_never_starts_on_the_ready_of_someone_who_has_gone(store, ada, ben):
    code = (await ada.ask("create"))["code"]
    await ada.ask("ready", ready=True)
    await ada.close()
    await until_vacated(store, code)
    await ben.ask("join", room=code)
    room = await ben.ask("ready", ready=True)
    assert (room["phase"], room["host"]) == ("lobby", ada.player)


async def test_a_request_that_changes_nothing_is_still_answered(ada):
    await ada.ask("create")
    await ada.ask("ready", ready=False)
    assert len(ada.all("room")) == 2


async def test_a_removed_player_stays_out(ada, ben):
    code = await gather_in_room(ada, ben)
    assert players(await ada.ask("remove", player=ben.player)) == [ada.player]
    await ben.expect("left", reason="removed")
    for role in ("racer", "spectator"):
        assert (await ben.refused("join", room=code, role=role))["code"] == "not_allowed"


async def test_a_spectator_stays_through_a_rematch_and_may_take_a_free_seat(ada, ben, cy):
    code = await start_race(ada, ben)
    await cy.ask("join", room=code, role="spectator")
    await ben.ask("leave")
    await ada.send("rematch")
    assert players(await cy.expect("room", phase="lobby")) == [ada.player]
    await cy.ask("join", room=code, role="racer")
    await begin(cy)


async def test_renaming_shows_in_the_lobby_and_lasts(guest, server, ada, ben):
    await gather_in_room(ada, ben)
    await ben.send("rename", name="  Ben \n Two ")
    await ada.expect("room", where=lambda room: room["seats"][-1]["name"] == "Ben Two")
    assert (await guest(server, token=ben.token)).name == "Ben Two"


async def test_moving_to_a_new_room_is_answered_with_that_room_alone(ada, ben):
    old = await start_race(ada, ben)
    await ada.sync()
    seen = len(ada.received)
    await ada.ask("create")
    assert [m["code"] != old for m in ada.received[seen:] if m["type"] == "room"] == [True]


async def test_leaving_at_the_instant_of_the_start_is_stopping(proxy, serve, guest):
    server = await serve(redis_url=proxy.url)
    ada, cy = await guest(server), await guest(server)
    await gather_in_room(ada, cy)
    proxy.holding = '"phase":"racing"'
    await ada.ask("start")
    await until(proxy.held.is_set)
    await cy.send("leave")
    # By the time it has answered Ada twice, the server has begun on Cy's request.
    await ada.sync()
    await ada.sync()
    proxy.release()
    await cy.expect("left")
    await ada.expect("room", phase="racing", where=lambda now: now["seats"][1]["left"])
    assert ada.seat(cy)["status"] == "stopped"
