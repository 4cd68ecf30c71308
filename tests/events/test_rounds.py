"""A league and a knockout, from the entry to the last standings."""

import asyncio
from collections import Counter

from rainbow_race.rooms.verify import read_record, verify
from tests.events.steps import dealt, latest, line_to, run_to
from tests.support.servers import fetch
from tests.support.waiting import until


async def test_a_league_is_placed_across_its_heats(event, server):
    crowd = await event(9, rounds=2)
    rooms = await crowd.start()
    assert sorted(Counter(room["code"] for room in rooms).values()) == [4, 5]
    assert len({(r["kind"], r["starts_at"], r["commitment"], r["part_of"]) for r in rooms}) == 1
    assert (rooms[0]["kind"], rooms[0]["part_of"]) == ("event", crowd.code)
    for racer, score in zip(crowd.entrants, (52, 52, 4, 4, 9, 1, 1, None, 2), strict=True):
        await run_to(racer, score)
    assert (await crowd.round_over())["phase"] == "break"
    rows = await crowd.standings(server)
    assert [(r["name"][-1], r["place"], r["points"]) for r in rows] == [
        *[("0", 1, 8), ("1", 2, 7), ("4", 3, 6), ("2", 4, 5), ("3", 5, 4), ("8", 6, 3)],
        *[("5", 7, 1), ("6", 7, 1), ("7", 9, 0)],
    ]
    assert rows[-1]["rounds"] == [None]
    won = rows[0]["rounds"][0]
    record = read_record((await fetch(server, f"/api/races/{won['race']}")).body)
    assert verify(record).runs[won["racer"]].ms == won["time_ms"]
    third = await crowd.entrants[4].expect("event", phase="break")
    assert (third["you"], third["behind"], third["table"]) == (rows[2], 1, rows)

    second = await crowd.start()
    leaders = {second[number]["code"] for number in (0, 1, 4, 2)}
    assert len(leaders) == 1
    for racer, score in zip(crowd.entrants, (2, 3, *[None] * 7), strict=True):
        await run_to(racer, score)
    assert (await crowd.round_over())["phase"] == "over"
    # Level on points, so the last round decides.
    top = await crowd.standings(server, "name", "place", "points", "previous_place")
    assert top[:2] == [("Racer 1", 1, 9, 2), ("Racer 0", 2, 9, 1)]


async def test_a_knockout_narrows_to_two_and_a_latecomer_watches(event, server):
    crowd = await event(8, format="knockout")
    a, b, c, d, e, *_ = crowd.entrants
    assert (await crowd.organiser.expect("event", entrants=8))["through"] == 4
    # The last place that goes through is shared, and goes to the earlier entry.
    after = await crowd.race(2, 3, 4, 1, 1, 1, None, None)
    assert (after["racers"], after["through"]) == (4, 2)
    assert [row["out"] for row in after["table"]] == [False] * 4 + [True] * 4
    late = await crowd.enter("Late")
    assert latest(late)["you"] is None
    # Now the tie goes to the better first round.
    await crowd.race(1, 1, None, 2, racers=[a, b, c, d])
    assert (await crowd.race(2, 3, racers=[b, d]))["phase"] == "over"
    places = await crowd.standings(server, "name", "place")
    expected = [(3, 1), (1, 2), (0, 3), (2, 4), (4, 5), (5, 5), (6, 7), (7, 7)]
    assert places == [(f"Racer {number}", place) for number, place in expected]
    await late.expect("event", phase="over")
    assert not late.all("room")
    assert len({room["code"] for room in e.all("room")}) == 1


async def test_a_knockout_is_over_once_only_one_has_moved(event):
    crowd = await event(3, format="knockout")
    over = await crowd.race(None, 2, None)
    assert (over["phase"], over["table"][0]["name"]) == ("over", "Racer 1")


async def test_no_result_shortens_anyones_time(event, clock, server):
    crowd = await event(3, rounds=1)
    winner, slow, _ = crowd.entrants
    [room, *_] = await crowd.start()
    await run_to(winner, 52)
    await slow.skip_past(clock, room["starts_at"] + 200_000)
    await slow.play(*line_to(3))
    assert (slow.room["ends_at"], slow.room["ends_by"]) == (room["clock_ends_at"], "clock")
    await slow.skip_past(clock, room["clock_ends_at"])
    await crowd.round_over()
    assert await crowd.standings(server, "points") == [(2,), (1,), (0,)]
    verify(read_record((await fetch(server, f"/api/races/{room['race']}")).body))


async def test_a_scheduled_event_runs_with_nobody_organising(event, clock, server, guest):
    at = await (await guest(server)).now() + 3_600_000
    crowd = await event(2, rounds=2, starts_at=at, break_seconds=300, public=True, name="Friday")
    await event(name="Private")
    [listed] = (await fetch(server, "/api/events")).json()["events"]
    assert (listed["code"], listed["next_at"], listed["entrants"]) == (crowd.code, at, 2)
    await crowd.organiser.ask("leave")
    first = crowd.entrants[0]
    for number in (1, 2):
        assert latest(first)["round"] == number - 1
        await first.skip_past(clock, latest(first)["next_at"])
        for racer in crowd.entrants:
            await dealt(racer)
        for racer in crowd.entrants:
            await run_to(racer, 2)
        await first.expect("event", round=number, where=lambda e: e["phase"] != "round")
    assert latest(first)["phase"] == "over"
    assert (await fetch(server, "/api/events")).json() == {"events": []}


async def test_a_scheduled_event_waits_for_its_second_entrant(event, clock, server, guest):
    at = await (await guest(server)).now() + 60_000
    crowd = await event(1, starts_at=at)
    await crowd.organiser.skip_past(clock, at + 5_000)
    assert (await crowd.organise("close_entry", closed=False))["phase"] == "entry"
    await crowd.enter("Second")
    await asyncio.gather(*map(dealt, crowd.entrants))


async def test_an_event_that_nobody_follows_still_ends(event, clock, server, guest):
    crowd = await event(2, rounds=1)
    [room, _] = await crowd.start()
    await crowd.entrants[1].play("d")
    for each in (crowd.organiser, *crowd.entrants):
        await each.close()
    await (await guest(server)).skip_past(clock, room["ends_at"])

    async def is_over():
        return (await fetch(server, f"/api/events/{crowd.code}")).json()["phase"] == "over"

    await until(is_over)
    assert await crowd.standings(server, "name", "points") == [("Racer 1", 1), ("Racer 0", 0)]


async def test_proven_deals_differ_from_round_to_round(event):
    crowd = await event(2, rounds=2, seeds=None)
    for _ in range(2):
        await crowd.race(None, None)
    rooms = crowd.entrants[0].all("room")
    assert len({room["commitment"] for room in rooms}) == 2
    assert not any(room["custom"] for room in rooms)


async def test_the_fields_progress_reaches_racers_and_spectators(event):
    crowd = await event(10, format="knockout", rounds=2)
    watcher, rooms = await crowd.join(), await crowd.start()
    await run_to(crowd.entrants[0], 52)
    await crowd.entrants[1].play(*line_to(9))
    await crowd.entrants[2].play(*line_to(2))
    shown = await watcher.expect("event_progress", field=3, line=9, where=_bests([52, 9, 2]))
    assert (shown["finished"], shown["done"], shown["place"]) == (1, 1, None)
    assert shown["spread"] == [1, 0, 1, *[0] * 10, 1]
    assert shown["featured"] in (rooms[1]["code"], rooms[0]["code"])
    await crowd.entrants[1].expect("event_progress", place=2, going_through=True)
    await crowd.entrants[2].expect("event_progress", place=3, going_through=False)


def _bests(bests):
    return lambda progress: [leader["best"] for leader in progress["leaders"]] == bests
