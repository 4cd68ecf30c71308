"""Reporting a name."""

import asyncio

from rainbow_race.moderation.reports import HOUR, KEPT, PER_ADDRESS, PER_PLAYER
from tests.events.steps import Crowd, latest
from tests.moderation.steps import act, look, report
from tests.social.test_names import everything_in
from tests.support.waiting import until


async def reports(operator):
    return [(row["name"], row["reporters"]) for row in (await look(operator))["reports"]]


async def test_each_reporter_counts_once_however_often_they_ask(arrive, operator):
    zog, ada, ben = await arrive("Zog"), await arrive("Ada"), await arrive("Ben")
    tabs = [ada, await arrive(token=ada.token), ben]
    await asyncio.gather(*(report(guest, player=zog.player) for guest in tabs))
    for _ in range(PER_PLAYER + 1):
        await report(ada, player=zog.player)
    await zog.ask("rename", name="Angel")
    assert await reports(operator) == [("Zog", 2)]


async def test_a_name_in_the_list_of_rooms_is_reported_by_its_room(arrive, operator):
    first, second, ada = await arrive("Zog"), await arrive("Zog"), await arrive("Ada")
    code = (await first.ask("create", settings={"public": True}))["code"]
    await second.ask("join", room=code)
    await report(ada, room=code, name="Zog (2)")
    assert [row["player"] for row in (await look(operator))["reports"]] == [second.player]
    for fields, reason in [
        ({"room": code, "name": "Nobody"}, "no_such_player"),
        ({"room": "AAAAAA", "name": "Zog"}, "unknown_code"),
        ({"event": code}, "unknown_code"),
        ({"player": "nobody"}, "no_such_player"),
        ({}, "no_such_player"),
    ]:
        assert (await ada.refused("report", **fields))["reason"] == reason


async def test_reports_are_limited_for_a_player_and_for_an_address(arrive, clock):
    others = [await arrive(address="192.0.2.7") for _ in range(PER_PLAYER + 1)]
    for _ in range(PER_ADDRESS // PER_PLAYER):
        eager = await arrive()
        for other in others[1:]:
            await report(eager, player=other.player)
        error = await eager.refused("report", player=others[0].player)
        assert error["reason"] == "too_many_reports"
    late = await arrive()
    error = await late.refused("report", player=others[0].player)
    assert 0 < error["wait_ms"] <= HOUR
    await report(others[1], player=others[0].player)
    clock.advance(HOUR)
    await report(late, player=others[0].player)


async def test_a_report_ends_when_dismissed_renamed_deleted_or_old(arrive, operator, store, clock):
    ada, named = await arrive("Ada"), [await arrive(n) for n in ("Zog", "Zug", "Zelda", "Zim")]
    for guest in named:
        await report(ada, player=guest.player)
    [first] = [row for row in (await look(operator))["reports"] if row["name"] == "Zog"]
    await act(operator, "dismiss", report=first["id"])
    await act(operator, "rename", player=named[1].player)
    await named[2].send("forget")
    await named[2].expect("forgotten")
    assert await reports(operator) == [("Zim", 1)]
    stored = await everything_in(store)
    assert ("Zelda" in stored, "192.0.2.1" in stored) == (False, False)
    clock.advance(KEPT)
    assert await reports(operator) == []


async def test_names_that_an_organiser_gave_are_laid_to_the_organiser(arrive, operator):
    crowd = Crowd(await arrive("Teacher"), arrive)
    await crowd.create({"name": "Zog Cup"})
    ada, ben = await crowd.enter("Ada"), await crowd.enter("Ben")
    await crowd.organise("rename_entrant", player=ada.player, name="Smelly")
    for player in (None, ada.player, ben.player):
        await report(ada, event=crowd.code, player=player)
    rows = (await look(operator))["reports"]
    authors = {row["name"]: row["author"]["name"] for row in rows}
    assert authors == {"Zog Cup": "Teacher", "Smelly": "Teacher", "Ben": "Ben"}
    await act(operator, "rename", event=crowd.code, name="Spring Cup")
    await act(operator, "rename", event=crowd.code, player=ada.player)
    await until(lambda: latest(ada)["settings"]["name"] == "Spring Cup")
    await until(lambda: latest(ada)["you"]["name"] == "Ada")
    assert await reports(operator) == [("Ben", 1)]
