"""How long records last, and what keeps them longer."""

import pytest

from rainbow_race.config import Timings
from rainbow_race.players.expiry import RECHECK_MS
from rainbow_race.store import keys, packing
from tests.events.steps import SEED, Crowd
from tests.social.steps import stop
from tests.social.test_recorded import make_run
from tests.support.servers import fetch
from tests.support.stored_rooms import fill_match_pool, solution_in
from tests.support.waiting import until
from tests.support.wire import start_race

DAY, YEAR = Timings().day, Timings().player_kept


@pytest.fixture
def start(serve, store):
    async def one(days=None):
        unhurried = {"moves_per_second": 10_000, "move_burst": 10_000, "keepalive": 10**12}
        return await serve(redis_url=store.url, deal_pool=1, keep_records=days, **unhurried)

    return one


@pytest.fixture
def lasts(store):
    """Wait until a key has this many days left: None for no expiry, and 0 once it is gone."""

    async def wait(key, days):
        async def is_so():
            left = await store.redis.pttl(key)
            return {-1: None, -2: 0}.get(left, round(left / DAY)) == days

        await until(is_so)

    return wait


async def brief_race(*racers):
    await start_race(*racers, seed=SEED)
    for racer in racers:
        await stop(racer)
    return (await racers[0].expect("room", phase="over"))["race"]


async def win_in(seconds, store, clock, racer, *others):
    line = await solution_in(store, await start_race(racer, *others))
    clock.advance(seconds * 1000)
    await racer.play(*line)
    for other in others:
        await stop(other)
    return (await racer.expect("room", phase="over"))["race"]


async def test_a_change_reaches_stored_records_and_servers_that_were_not_told(
    start, guest, clock, lasts, caplog
):
    ada = await guest(await start())
    old = keys.record(await brief_race(ada))
    await lasts(old, 30)
    clock.advance(10 * DAY)

    await start(90)
    await lasts(old, 80)
    await lasts(keys.record(await brief_race(ada)), 90)
    await start(0)
    await lasts(old, None)
    await lasts(keys.record(await brief_race(await guest(await start()))), None)
    assert not [line for line in caplog.messages if "less long" in line]

    await start(5)
    await lasts(old, 1)
    await lasts(keys.races_of(ada.player), 6)
    assert [line for line in caplog.messages if "less long" in line]
    await start(20)
    await lasts(old, 10)


async def test_a_best_time_is_kept_until_it_is_beaten(start, store, guest, clock, lasts):
    ada = await guest(await start(7))
    kept = (YEAR + RECHECK_MS) // DAY
    best = await win_in(200, store, clock, ada)
    await lasts(keys.record(best), kept)
    slower = await win_in(400, store, clock, ada)
    clock.advance(2 * DAY)
    faster = await win_in(1, store, clock, ada)
    await lasts(keys.record(faster), kept)
    await lasts(keys.record(best), 5)
    await lasts(keys.record(slower), 7)


async def test_a_best_time_goes_with_its_player_and_its_opponent_can_still_be_forgotten(
    start, store, guest, clock, lasts
):
    server = await start()
    ada, ben = await guest(server, "Ada"), await guest(server, "Ben Secret")
    record = keys.record(await win_in(1, store, clock, ada, ben))
    await lasts(keys.races_of(ben.player), (YEAR + RECHECK_MS) // DAY + 1)
    clock.advance(100 * DAY)
    await brief_race(ben)
    await ben.send("forget")
    await ben.expect("forgotten")
    assert "Ben Secret" not in packing.unpack(await store.redis.get(record))
    await ada.send("forget")
    await lasts(record, 0)
    assert await store.redis.zcard(keys.BEST_RECORDS) == 0


async def test_a_best_time_goes_once_its_player_has_expired(start, store, guest, clock, lasts):
    ada = await guest(await start())
    record = keys.record(await win_in(1, store, clock, ada))
    await lasts(record, (YEAR + RECHECK_MS) // DAY)
    await store.redis.delete(keys.player(ada.player))
    clock.advance(RECHECK_MS + DAY)
    await lasts(record, 0)


async def test_the_best_times_of_a_store_that_never_kept_them_are_found(
    start, store, guest, clock, lasts
):
    ada = await guest(await start())
    record = keys.record(await win_in(1, store, clock, ada))
    await lasts(record, kept := (YEAR + RECHECK_MS) // DAY)
    await store.redis.set(record, packing.unpack(await store.redis.get(record)), px=30 * DAY)
    await store.redis.delete(keys.BEST_RECORDS, keys.RETENTION)
    await lasts(record, kept)


async def test_a_run_waits_its_week_however_briefly_records_last(start, store, guest, clock, lasts):
    await fill_match_pool(store, 1)
    run = await make_run(await guest(await start(1)), clock)
    await lasts(keys.record(run["race"]), 8)


async def test_standings_follow_and_an_event_that_is_not_over_stays(start, store, guest, lasts):
    server = await start(2)
    crowd = Crowd(await guest(server), lambda *name: guest(server, *name))
    await crowd.create({"rounds": 1, "seeds": [SEED]})
    ada, _ = await crowd.enter("Ada"), await crowd.enter("Ben")
    await crowd.organise("rename_entrant", player=ada.player, name="Ada Secret")
    parts = await store.redis.keys(f"*{crowd.code}*")
    await lasts(parts[0], 30)
    await crowd.race(2, 3)
    for days in (2, 400):
        await start(days)
        for part in parts:
            await lasts(part, days)
    await lasts(f"{keys.PREFIX}renamed-in:{ada.player}", 430)
    assert (await fetch(server, f"/api/events/{crowd.code}")).json()["phase"] == "over"
