import asyncio

import pytest

from rainbow_race.config import Timings
from rainbow_race.modes.recorded import runs, seating
from rainbow_race.rooms.verify import read_record, verify
from rainbow_race.store import keys
from tests.server.test_secrets import cards_in
from tests.social.steps import give_rating, profile_of, stop
from tests.support.servers import fetch
from tests.support.stored_rooms import fill_match_pool
from tests.support.vectors import winning_game
from tests.support.waiting import until

SEED, WIN = winning_game()
HOUR, WEEK = 3_600_000, Timings().run_kept
LEASE = 2 * HOUR
"""Longer than these tests skip: a process whose lease has lapsed misses the notice of a result."""


@pytest.fixture
async def servers(two_servers, store):
    await fill_match_pool(store, 12)
    return await two_servers(lease=LEASE)


async def seek(racer):
    await racer.send("seek", recorded=True)
    countdown = await racer.expect("room", kind="recorded", phase="countdown")
    await racer.expect("board", race=countdown["race"])
    return countdown


async def finish(racer, clock, line, seconds=100):
    """Play the line, with its last move that long after the start, and stop."""
    await racer.play(*line[:-1])
    await racer.skip_past(clock, racer.room["starts_at"] + seconds * 1000)
    await racer.play(line[-1])
    if line != WIN:
        await stop(racer)
    return await racer.expect("room", phase="over")


async def make_run(racer, clock, line=WIN[:12], seconds=100):
    assert len((await seek(racer))["seats"]) == 1
    return await finish(racer, clock, line, seconds)


async def record_of(server, race):
    return await fetch(server, f"/api/races/{race}")


async def test_a_run_waits_sealed_and_an_hour_later_both_sides_are_rated(servers, guest, clock):
    here, there = servers
    ada = await guest(here, "Ada")
    run = await make_run(ada, clock, WIN, seconds=200)
    assert (run["seed"], run["solution"], run["seats"][0]["rating_change"]) == (None, None, None)
    assert run["revealed_at"] == run["starts_at"] + WEEK
    assert (await record_of(there, run["race"])).status == 404
    await ada.close()

    clock.advance(HOUR)
    ben = await guest(there, "Ben")
    assert (await ben.refused("challenge", race=run["race"]))["reason"] == "no_such_record"
    countdown = await seek(ben)
    assert [(s["name"], s["ghost"]) for s in countdown["seats"]] == [("Ben", False), ("Ada", True)]
    assert [seat["recorded"] for seat in countdown["seats"]] == [False, True]
    assert countdown["commitment"] == run["commitment"]
    await ben.expect("progress", player=countdown["seats"][1]["player"])
    assert (await record_of(there, run["race"])).status == 404
    assert {m["player"] for m in ben.all("board")} == {ben.player}
    over = await finish(ben, clock, WIN, seconds=150)
    won, lost = over["seats"]
    assert (over["winner"], over["seed"]) == (ben.player, SEED)
    assert won["rating_change"] == -lost["rating_change"] > 0
    assert lost["time_ms"] == run["seats"][0]["time_ms"]
    for race in (run["race"], over["race"]):
        verify(read_record((await record_of(here, race)).body))

    back = await guest(there, token=ada.token)
    result = {"race": over["race"], "run": run["race"], "result": "lost"}
    [welcome] = back.all("welcome")
    assert welcome["unseen"] == [result | {"rating_change": lost["rating_change"]}]
    assert welcome["rating"] == lost["rating"]
    profile = await profile_of(here, ada)
    assert (profile["races"], profile["rated_races"], profile["wins"]) == (1, 1, 0)
    assert [race["race"] for race in profile["recent"]] == [over["race"]]
    assert [time["race"] for time in profile["best_times"]] == [run["race"]]
    assert len((await seek(await guest(here)))["seats"]) == 1, "a run is raced once"


async def test_whoever_made_the_run_is_told_at_once_until_they_dismiss_it(servers, guest, clock):
    here, there = servers
    ada, ben = await guest(here), await guest(there)
    other_tab = await guest(there, token=ada.token)
    await make_run(ada, clock, WIN[:60])
    await seek(ben)
    over = await finish(ben, clock, WIN[:2], seconds=1)
    for tab in (ada, other_tab):
        [result] = (await tab.expect("welcome"))["unseen"]
        assert (result["race"], result["result"]) == (over["race"], "won")
    await until(lambda: ada.room["seed"] == SEED)
    assert (await profile_of(here, ada))["wins"] == 1
    for _ in range(2):
        await ada.send("dismiss", race=over["race"])
        assert (await ada.expect("welcome"))["unseen"] == []
    assert (await other_tab.expect("welcome"))["unseen"] == []


async def test_the_opponent_of_a_finished_run_keeps_the_whole_clock(servers, guest, clock):
    ada, ben = await guest(servers[0]), await guest(servers[1])
    run = await make_run(ada, clock, WIN, seconds=1)
    await seek(ben)
    await ben.skip_past(clock, ben.room["starts_at"] + 30_000)
    await ben.expect("room", outcome="finished")
    assert ben.room["settings"] == run["settings"] | {"seats": 2}
    assert (ben.room["ends_at"], ben.room["ends_by"]) == (ben.room["clock_ends_at"], "clock")
    over = await finish(ben, clock, WIN, seconds=590)
    assert [(s["status"], s["place"]) for s in over["seats"]] == [("finished", 2), ("finished", 1)]


@pytest.mark.parametrize("how", ["leave the countdown", "leave", "hang up", "forget"])
async def test_walking_away_loses_even_to_a_run_that_never_scored(
    two_servers, store, guest, clock, how
):
    await fill_match_pool(store, 1)
    here, there = await two_servers(countdown=60_000, lease=LEASE)
    ada, ben = await guest(here), await guest(there)
    await ada.skip_past(clock, (await ada.ask("seek", recorded=True))["starts_at"])
    await ada.expect("board")
    await finish(ada, clock, ["d"])
    room = await ben.ask("seek", recorded=True)
    if how == "leave the countdown":
        await ben.ask("leave")
    await ben.skip_past(clock, room["starts_at"])
    if how == "hang up":
        await ben.expect("board")
        await ben.close()
        clock.advance(600_000)
    elif how != "leave the countdown":
        await ben.expect("board")
        await ben.send(how)
    [result] = (await ada.expect("welcome"))["unseen"]
    assert result["result"] == "won"
    assert verify(read_record((await record_of(here, result["race"])).body)).runs[0].n == 0
    if how != "forget":
        await until(lambda: _rating_is_below_1500(there, ben))


async def _rating_is_below_1500(server, racer):
    return ((await profile_of(server, racer))["rating"] or 1500) < 1500


async def test_the_nearest_run_is_taken_and_never_ones_own(servers, store, guest, clock):
    here, there = servers
    low, high, seeker = await guest(here, "Low"), await guest(here, "High"), await guest(there)
    for player, rating in ((low, 1300), (high, 1700), (seeker, 1650)):
        await give_rating(store, player, rating)
    for player in (low, high):
        await seek(player)
    for player in (low, high):
        await finish(player, clock, WIN[:12])
    assert (await seek(high))["seats"][1]["name"] == "Low"
    assert [(s["name"], s["rating"]) for s in (await seek(seeker))["seats"]][1] == ("High", 1700)


async def test_a_player_has_three_runs_waiting_at_most(servers, guest, clock):
    ada, ben = await guest(servers[0]), await guest(servers[1])
    for _ in range(runs.MOST_WAITING):
        await make_run(ada, clock)
    assert (await ada.refused("seek", recorded=True))["reason"] == "too_many_runs"
    await seek(ben)
    await make_run(ada, clock)


async def test_many_at_once_take_a_run_once_and_a_second_tap_leads_to_the_same_room(
    servers, guest, clock
):
    await make_run(await guest(servers[0]), clock)
    seekers = [await guest(servers[n % 2]) for n in range(5)]
    rooms = await asyncio.gather(*(each.ask("seek", recorded=True) for each in seekers))
    assert sorted(len(room["seats"]) for room in rooms) == [1, 1, 1, 1, 2]
    for seeker, room in zip(seekers, rooms, strict=True):
        assert (await seeker.ask("seek", recorded=True))["code"] == room["code"]
    ada = await guest(servers[0])
    tabs = [ada, await guest(servers[1], token=ada.token)]
    for tab in tabs:
        await tab.send("seek", recorded=True)
    await until(lambda: all(tab.room or tab.socket.close_code for tab in tabs))
    assert len({tab.room["code"] for tab in tabs if tab.room}) == 1


async def test_asking_for_a_recording_leaves_the_live_queue(servers, guest):
    ada, ben, cy = [await guest(servers[0]) for _ in range(3)]
    await ada.send("seek")
    await ada.expect("seeking")
    await seek(ada)
    for live in (ben, cy):
        await live.send("seek")
    room = await ben.expect("room", kind="match")
    assert {seat["player"] for seat in room["seats"]} == {ben.player, cy.player}


async def test_after_a_week_a_run_is_revealed_and_unrated(servers, guest, clock):
    here, there = servers
    ada = await guest(here)
    races = [(await make_run(ada, clock))["race"] for _ in range(runs.MOST_WAITING)]
    clock.advance(WEEK)
    assert (await record_of(there, races[-1])).json()["seed"] == SEED
    assert len((await seek(await guest(there)))["seats"]) == 1
    assert (await profile_of(here, ada))["rating"] is None
    assert len((await seek(await guest(here, token=ada.token)))["seats"]) == 1


async def test_a_run_with_no_move_or_a_deleted_player_does_not_wait(servers, store, guest, clock):
    here, there = servers
    idle, gone = await guest(here), await guest(here)
    await seek(idle)
    await stop(idle)
    over = await idle.expect("room", phase="over")
    assert (await record_of(here, over["race"])).status == 200
    await make_run(gone, clock)
    await gone.send("forget")
    await gone.expect("forgotten")
    assert not await store.redis.exists(runs.pool(bots=False), runs.key(gone.player))
    assert len((await seek(await guest(there)))["seats"]) == 1


async def test_with_no_deal_ready_a_seek_waits_for_one_unless_it_is_for_now(
    serve, store, guest, monkeypatch
):
    monkeypatch.setattr(seating, "DEAL_TRIES", 100_000)
    for pool in await store.redis.keys(keys.deals("*", "*")):
        await store.redis.delete(pool)
    ada = await guest(await serve(deal_pool=0))
    assert (await ada.refused("seek", recorded=True, at_once=True))["reason"] == "no_deal_ready"
    await ada.send("seek", recorded=True)
    await fill_match_pool(store, 1)
    await ada.expect("room", kind="recorded")


async def test_a_bot_takes_no_persons_run(servers, guest, clock):
    await make_run(await guest(servers[0]), clock)
    assert len((await seek(await guest(servers[1], bot=True)))["seats"]) == 1


async def test_nobody_else_sees_a_card_or_gets_a_seat(servers, guest, clock):
    here, there = servers
    ada, ben, cy = await guest(here), await guest(here), await guest(there)
    code = (await seek(ada))["code"]
    await cy.ask("join", room=code, role="spectator")
    for request in ("hint", "caster", "rematch"):
        assert (await ada.refused(request))["code"] == "not_allowed"
    await finish(ada, clock, WIN[:12])
    await cy.expect("room", phase="over")
    assert (await cy.refused("join", room=code, role="racer"))["reason"] == "no_seat_free"
    code = (await seek(ben))["code"]
    await cy.ask("join", room=code, role="spectator")
    await ben.play(*WIN[:20])
    await cy.sync()
    assert not cards_in(cy.received)
    assert SEED not in str([*ada.received, *ben.received, *cy.received])
    assert (await ada.refused("join", room=code, role="racer"))["reason"] == "no_seat_free"
