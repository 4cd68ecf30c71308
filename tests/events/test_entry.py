"""Entering, leaving and coming back; bad settings, wrong codes and limits."""

import asyncio
import time

import msgpack
import pytest

from rainbow_race.modes.events import storage
from tests.events.steps import SEED, Crowd, dealt, latest, line_to, run_to
from tests.support.servers import fetch
from tests.support.waiting import until

DAY = 86_400_000


async def test_an_event_has_its_defaults_and_its_organiser_is_not_entered(server, guest):
    ada = await guest(server)
    await ada.send("create_event")
    made = await ada.expect("event", phase="entry", round=0, entrants=0, table=[], you=None)
    assert made["organiser"] == ada.player
    assert made["settings"].pop("name")
    assert made["settings"] == {
        **{"format": "league", "rounds": 3, "seconds": 300, "break_seconds": 30},
        **{"starts_at": None, "variant": "rainbow", "difficulty": "easy", "undo": True},
        **{"public": False, "boards": "hidden", "made_up_names": False},
    }
    await ada.send("configure_event", settings={"name": "  Year\n7 ", "format": " KNOCKOUT"})
    changed = (await ada.expect("event"))["settings"]
    assert (changed["name"], changed["format"]) == ("Year 7", "knockout")


async def test_a_bad_setting_is_named_and_stores_nothing(server, guest, store):
    ada = await guest(server)
    now = await ada.now()
    bad = {
        "name": ["x" * 61, 7],
        "format": ["swiss", None],
        "rounds": [0, 11, "3", 2.5, True],
        "seconds": [9, 3601],
        "break_seconds": [4, 601],
        "starts_at": [now - 60_000, now + 31 * DAY, now // 1000, "tomorrow"],
        "boards": ["open"],
        "made_up_names": ["yes"],
        "seeds": ["abc", ["a", "b"], ["a", None, "c"]],
    }
    cases = [(name, {name: value}) for name, values in bad.items() for value in values]
    cases.append(("rounds", {"format": "knockout", "rounds": 1}))
    for name, settings in cases:
        error = await ada.refused("create_event", settings=settings)
        assert (error["code"], error["reason"]) == ("bad_message", "bad_setting")
        assert f"setting {name} " in error["message"]
    for seed in (" ", "x" * 65, 5):
        error = await ada.refused("create_event", settings={"rounds": 1, "seeds": [seed]})
        assert error["reason"] == "bad_seed"
    assert not await store.redis.keys("rr1:event*") + await store.redis.keys("rr1:index:event*")


async def test_entering_twice_on_one_connection_takes_no_new_claim(event, store):
    crowd = await event(1)
    [ada], claims = crowd.entrants, storage.key(crowd.code, "claims")
    held = await store.redis.hget(claims, ada.player)
    await ada.ask("join_event", event=crowd.code, role="racer")
    assert await store.redis.hget(claims, ada.player) == held is not None


async def test_a_code_is_read_however_it_is_typed(event, server, guest):
    crowd, ada = await event(), await guest(server)
    code = crowd.code
    link = f"https://example.org/race/e/{code.lower()}"
    for typed in (f" {code[:3].lower()}-{code[3:]} ", link, f"{link}/projector?x=1#y"):
        await ada.send("join_event", event=typed, role="racer")
        await ada.expect("event", code=code, entrants=1)
    error = await ada.refused("join", room=code.lower())
    assert (error["reason"], error["page"]) == ("other_page", f"e/{code}")
    room = await (await guest(server)).ask("create")
    for wrong in ("ACDEFG", "", "*", room["code"]):
        error = await ada.refused("join_event", event=wrong)
        assert (error["code"], error["message"][:8]) == ("no_such_room", "No event")
    assert (await fetch(server, f"/api/events/{code.lower()}")).json()["code"] == code
    for path in ("ACDEFG", "ACDEFG.csv", "x", f"{code}/more"):
        assert (await fetch(server, f"/api/events/{path}")).status == 404


async def test_a_school_shares_an_address_and_guessing_is_still_limited(serve, guest):
    server = await serve(per_address=20)
    crowd = Crowd(await guest(server), lambda *a, **k: guest(server, *a, **k))
    await crowd.create({"rounds": 10, "break_seconds": None, "seeds": [SEED] * 10})
    for _ in range(9):
        racer = await crowd.enter()
        for _ in range(2):
            assert (await racer.refused("join", room=crowd.code))["reason"] == "other_page"
    # Twelve heats, where this address may open ten rooms.
    for _ in range(6):
        await crowd.race(*[None] * 9)
    statuses = [(await fetch(server, "/api/events/ACDEFG")).status for _ in range(20)]
    assert (statuses[0], statuses[-1]) == (404, 429)


async def test_creating_needs_the_servers_password(serve, guest):
    ada = await guest(await serve(create_password="open sesame"))
    assert (await ada.refused("create_event"))["reason"] == "needs_password"
    await ada.send("create_event", password="open sesame")
    await ada.expect("event")


async def test_the_limit_on_entrants_holds_when_they_come_at_once(event, monkeypatch):
    monkeypatch.setattr("rainbow_race.modes.events.storage.MOST_ENTRANTS", 5)
    crowd = await event()
    guests = [await crowd.connect() for _ in range(12)]
    for each in guests:
        await each.send("join_event", event=crowd.code)
    await until(lambda: all(each.all("event") or each.all("error") for each in guests))
    reasons = [error["reason"] for each in guests for error in each.all("error")]
    assert reasons == ["event_full"] * 7


async def test_a_message_is_bounded_and_comes_once_a_second(event):
    crowd = await event(12)
    before = await crowd.organiser.expect("event", entrants=12)
    began, watcher = time.monotonic(), await crowd.join()
    for number in range(12, 60):
        await crowd.enter(f"Racer {number}")
    await watcher.expect("event", entrants=60)
    assert len(watcher.all("event")) <= 1 + time.monotonic() - began
    after = await crowd.organiser.expect("event", entrants=60)
    assert len(msgpack.packb(after)) == len(msgpack.packb(before))


async def test_an_entrant_comes_back_to_their_heat_on_any_process(event):
    crowd = await event(2)
    first = crowd.entrants[0]
    [room, _] = await crowd.start()
    await first.play(*line_to(3))
    for _ in range(2):
        again = await crowd.join(role="racer", token=first.token)
        assert latest(again)["heat"] == room["code"]
        await again.expect("room", code=room["code"])
        await again.expect("board", moves=line_to(3))
        assert await first.close_code() == 4001
        first = again


async def test_only_an_entrants_newest_connection_gets_the_heat(event):
    crowd = await event(2)
    old, other = crowd.entrants
    await crowd.join()
    new = await crowd.join(role="racer", token=old.token)
    projector = await crowd.join(token=old.token)
    await crowd.start([new, other])
    assert await old.close_code() == 4001
    await new.play("d")
    await projector.expect("event", phase="round", entrants=2)
    assert not old.all("room") + projector.all("room")


async def test_a_latecomer_and_someone_who_left_race_the_next_round(event, server):
    crowd = await event(4)
    ada, ben, cy, early = crowd.entrants
    await early.ask("leave")
    await crowd.race(3, 2, 1, racers=[ada, ben, cy])
    await ada.ask("leave")
    await crowd.start([ben, cy])
    late = await crowd.enter("Late")
    assert (latest(late)["you"]["rounds"], latest(late)["heat"]) == ([None], None)
    await ada.ask("join_event", event=crowd.code)
    await ben.play("d")
    await ben.ask("leave")
    await run_to(cy, 2)
    await crowd.round_over()
    await crowd.race(2, None, 4, racers=[ada, cy, late])
    assert await crowd.standings(server, "name", "points", "away") == [
        ("Racer 0", 4, False),
        ("Racer 1", 3, True),
        ("Racer 2", 3, False),
        ("Late", 2, False),
    ]


async def test_leaving_in_the_countdown_neither_calls_it_off_nor_holds_the_round(
    serve, guest, clock
):
    server = await serve(countdown=60_000)
    crowd = Crowd(await guest(server), lambda *a, **k: guest(server, *a, **k))
    await crowd.create({"rounds": 1, "seeds": [SEED]})
    leaver, stayer = await crowd.enter(), await crowd.enter()
    await crowd.organise("start_event")
    room = await leaver.expect("room", phase="countdown")
    await leaver.ask("leave")
    await stayer.skip_past(clock, room["starts_at"])
    await dealt(stayer)
    await run_to(stayer, 2)
    assert [row["points"] for row in (await crowd.round_over())["table"]] == [1, 0]


@pytest.mark.parametrize("over", [False, True])
async def test_a_heat_has_one_race_and_fixed_seats(event, over):
    crowd = await event(2)
    ada, stranger = crowd.entrants[0], await crowd.connect()
    await (crowd.race(2, 2) if over else crowd.start())
    for kind in ("ready", "rematch"):
        assert (await ada.refused(kind))["reason"] == "fixed_room"
    for kind in ("start", "add_bot", "caster", "new_links"):
        assert (await ada.refused(kind))["reason"] == "not_host"
    assert (await ada.refused("hint"))["reason"] == "no_hints"
    assert (await stranger.refused("join", room=ada.room["code"]))["code"] == "room_full"
    assert ada.seat()["status"] == ("stopped" if over else "racing")


async def test_an_entrant_who_goes_to_another_room_is_left_there(event):
    crowd = await event(3)
    gone, *others = crowd.entrants
    await gone.ask("create")
    await crowd.start(others)
    await gone.sync()
    assert {room["kind"] for room in gone.all("room")} == {"plain"}
    await gone.send("join_event", event=crowd.code)
    assert (await dealt(gone))["kind"] == "event"


async def test_everything_that_is_stored_expires(event, store):
    crowd = await event(2, rounds=1, public=True)
    await crowd.organise("rename_entrant", player=crowd.entrants[0].player, name="Ann")
    await crowd.race(2, 3)
    await until(lambda: crowd.entrants[0].room["seed"])

    async def is_at_rest():
        return not await store.redis.keys("rr1:index:event-*")

    await until(is_at_rest)
    keys = await store.redis.keys("rr1:event:*") + await store.redis.keys("rr1:link:*")
    kept = await asyncio.gather(*map(store.redis.pttl, keys))
    assert len(kept) > 6
    assert {round(ms / DAY) for ms in kept} == {30}
