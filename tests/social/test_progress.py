"""Streaks, the archive, best times, the rating chart and the ladder."""

import json

from rainbow_race.config import Timings
from rainbow_race.modes.daily import streaks
from rainbow_race.store import keys
from tests.social.steps import profile_of, quick_match, stop
from tests.social.test_daily import begin_try, tables
from tests.support.servers import fetch
from tests.support.stored_rooms import fill_match_pool, fill_pool, secret_deal
from tests.support.vectors import winning_game
from tests.support.wire import begin, start_race

SEED, WIN = winning_game()
DAY = Timings().day


async def next_noon(racer, clock):
    await racer.skip_past(clock, (await racer.now() // DAY + 1) * DAY + DAY // 2)


async def play_daily(racer, *moves):
    room = await begin_try(racer)
    await racer.play(*moves)
    await stop(racer)
    await racer.expect("room", phase="over")
    return room


async def test_a_streak_grows_once_a_day_and_ends_with_a_missed_day(
    two_servers, store, guest, clock
):
    await fill_pool(store, 8)
    here, there = await two_servers()
    ada, seen = await guest(here), []
    for tries in (["d"], ["d", "d"], ["d"], [], [None], ["d"]):
        await next_noon(ada, clock)
        ada = await guest(here, token=ada.token)
        for move in tries:
            await play_daily(ada, *filter(None, [move]))
        seen.append(tuple((await tables(there, ada))["streak"].values()))
    assert seen == [(1, 1), (2, 2), (3, 3), (3, 3), (0, 3), (1, 3)]
    await ada.send("forget")
    await ada.expect("forgotten")
    assert not await store.redis.exists(streaks.key(ada.player))


async def test_the_archive_has_a_days_seed_only_once_it_is_revealed(
    two_servers, store, guest, clock
):
    here, there = await two_servers()
    ada = await guest(here)
    await next_noon(ada, clock)
    ada = await guest(here, token=ada.token)
    room = await play_daily(ada, "d")
    seed, _ = await secret_deal(store, room["code"])
    await ada.skip_past(clock, room["revealed_at"] - 60_000)
    assert (await fetch(there, "/api/daily/archive")).json() == {"days": []}
    clock.advance(30 * DAY)
    days = (await fetch(there, "/api/daily/archive")).json()["days"]
    assert days == [{"date": room["date"], "seed": seed}]


async def test_a_best_time_names_the_one_that_it_beat(two_servers, store, guest, clock):
    await fill_pool(store, 3)
    here, _ = await two_servers()
    ada, rooms, latest = await guest(here), [], []
    for seconds in (200, 300, 100):
        await start_race(ada)
        clock.advance(seconds * 1000)
        await ada.play(*WIN)
        rooms.append(await ada.expect("room", phase="over"))
        latest.append(tuple((await profile_of(here, ada))["latest_best"].values()))
    first = (rooms[0]["race"], None)
    assert latest == [first, first, (rooms[2]["race"], rooms[0]["seats"][0]["time_ms"])]


async def test_a_bot_is_beaten_only_by_placing_above_it_on_an_unknown_deal(
    two_servers, store, guest
):
    await fill_pool(store, 3)
    here, _ = await two_servers()
    ada = await guest(here)
    for level, settings, line in (
        ("expert", {"seed": SEED}, WIN),
        ("steady", {}, ["d"]),
        ("casual", {}, WIN),
    ):
        await ada.ask("create", settings=settings)
        await ada.ask("add_bot", level=level)
        await begin(ada)
        await ada.play(*line)
        await stop(ada)
        await ada.send("skip", race=ada.room["race"])
        await ada.expect("room", phase="over")
    assert (await profile_of(here, ada))["bots_beaten"] == ["casual"]


async def test_the_rating_history_goes_on_from_an_older_profiles_recent_races(
    two_servers, store, guest, clock
):
    await fill_match_pool(store, 2)
    here, there = await two_servers()
    ada, ben, history = await guest(here), await guest(there), []
    for _ in range(2):
        await quick_match(ada, ben)
        clock.advance(10_000)
        await ada.play(*WIN[:12])
        await ben.play("d")
        for racer in (ada, ben):
            await stop(racer)
        over = await ada.expect("room", phase="over")
        history.append([over["starts_at"], ada.seat()["rating"]])
        assert (await profile_of(there, ada))["ratings"] == history
        more = json.loads(await store.redis.hget(keys.player(ada.player), "more"))
        del more["ratings"]
        await store.redis.hset(keys.player(ada.player), "more", json.dumps(more))
        assert (await profile_of(there, ada))["ratings"] == history
    assert 1500 < history[0][1] < history[1][1]
