"""A host can keep one name, or every name, off the room's screens."""

from rainbow_race.rooms.lifecycle import MOST_CHANGES
from rainbow_race.rooms.names import MADE_UP_NAMES
from tests.support.servers import fetch
from tests.support.waiting import until
from tests.support.wire import begin, gather_in_room, start_race


async def stop_all(*racers):
    for racer in racers:
        await racer.ask("stop", race=racer.room["race"])
    await until(lambda: all(racer.room["phase"] == "over" for racer in racers))
    return racers[0].room["race"]


async def recorded_names(server, race):
    return [racer["name"] for racer in (await fetch(server, f"/api/races/{race}")).json()["racers"]]


async def test_a_name_hidden_mid_race_is_gone_from_the_room_its_listing_and_its_record(
    server, ada, ben, cy
):
    code = await start_race(ada, ben, seed="names", public=True)
    await cy.ask("join", room=code, role="spectator")
    await ada.ask("hide_name", player=ben.player)
    alias = ada.seat(ben)["name"]
    assert alias in MADE_UP_NAMES
    assert [seat["alias"] for seat in ada.room["seats"]] == [False, True]
    await until(lambda: ben.seat()["name"] == cy.seat(ben)["name"] == alias)
    await ben.play("d")
    await ben.ask("rename", name="Ben again")
    [listed] = (await fetch(server, "/api/rooms")).json()["rooms"]
    assert [seat["name"] for seat in listed["seats"]] == ["Ada", alias]
    race = await stop_all(ada, ben)
    assert await recorded_names(server, race) == ["Ada", alias]
    assert "Ben again" not in str(ada.received + cy.received)
    assert (await cy.ask("challenge", race=race, racer=1))["seats"][1]["name"] == alias


async def test_it_stays_hidden_when_its_owner_comes_back_until_the_host_shows_it(ada, ben):
    code = await gather_in_room(ada, ben)
    await ada.ask("hide_name", player=ben.player)
    alias = ada.seat(ben)["name"]
    await ben.ask("leave")
    await ben.ask("join", room=code)
    await ada.ask("hide_name", player=ben.player)
    assert ada.seat(ben)["name"] == alias
    await ada.ask("hide_name", player=ben.player, hidden=False)
    assert (ada.seat(ben)["name"], ada.seat(ben)["alias"]) == ("Ben", False)


async def test_delayed_spectators_lose_the_name_at_once(ada, ben, cy):
    code = await start_race(ada, ben, seed="names", boards="delayed")
    await cy.ask("join", room=code, role="spectator")
    await ben.play("d")
    await ben.ask("stop", race=ben.room["race"])
    await ada.ask("hide_name", player=ben.player)
    await until(lambda: cy.seat(ben)["name"] == ada.seat(ben)["name"] != "Ben")
    assert cy.seat(ben)["status"] == "racing"


async def test_hiding_a_name_after_the_race_reaches_its_record(server, ada, ben):
    await start_race(ada, ben, seed="names")
    race = await stop_all(ada, ben)
    await ben.ask("leave")
    assert (await ada.ask("hide_name", player=ben.player))["phase"] == "over"
    assert await recorded_names(server, race) == ["Ada", ada.seat(ben)["name"]]
    await ada.ask("hide_name", player=ben.player, hidden=False)
    assert await recorded_names(server, race) == ["Ada", "Ben"]


async def test_made_up_names_cover_newcomers_and_spectators_and_differ(server, guest, ada, ben):
    code = await gather_in_room(ada, seats=8)
    await ada.ask("add_bot")
    assert (await ada.ask("make_up_names"))["made_up_names"]
    own, seen = ada.seat()["name"], len(ada.received)
    for number in range(6):
        await (await guest(server, f"Pupil {number}")).ask("join", room=code)
    await ben.ask("join", room=code, role="spectator")
    await ada.send("spectators")
    [watcher] = (await ada.expect("spectators"))["spectators"]
    names = {seat["name"] for seat in ada.room["seats"] if not seat["bot"]} | {watcher["name"]}
    assert len(names) == 8
    assert names <= set(MADE_UP_NAMES)
    assert (ada.seat()["name"], ada.room["seats"][1]["name"]) == (own, "Steady Bot")
    assert "Pupil" not in str(ada.received[seen:])
    await ada.ask("make_up_names", on=False)
    assert ada.room["seats"][2]["name"] == "Pupil 0"


async def test_changing_names_leaves_everyone_ready(ada, ben):
    await gather_in_room(ada, ben)
    await ben.ask("ready")
    await ada.ask("make_up_names")
    assert ada.seat(ben)["ready"]


async def test_only_a_host_may_and_only_for_someone_who_is_there(ada, ben, cy):
    await gather_in_room(ada, ben)
    assert (await ben.refused("hide_name", player=ada.player))["reason"] == "not_host"
    assert (await ben.refused("make_up_names"))["reason"] == "not_host"
    assert (await ada.refused("hide_name", player=cy.player))["reason"] == "no_such_person"
    await cy.ask("daily")
    assert (await cy.refused("make_up_names"))["reason"] == "fixed_room"


async def test_a_host_cannot_grow_a_races_log_without_end(monkeypatch, ada):
    monkeypatch.setattr("rainbow_race.rooms.lifecycle.MOST_CHANGES", most := MOST_CHANGES // 40)
    await gather_in_room(ada, seed="names")
    await begin(ada)
    for turn in range(2 * most + 2):
        await ada.send("make_up_names", on=turn % 2 == 0)
    assert (await ada.expect("error"))["reason"] == "too_many_changes"
