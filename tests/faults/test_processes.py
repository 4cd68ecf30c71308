"""A server process dies without warning."""

import asyncio

from rainbow_race.store import keys
from tests.faults.nodes import Node
from tests.support.servers import fetch
from tests.support.vectors import winning_game
from tests.support.waiting import until
from tests.support.wire import start_race

SEED, WIN = winning_game()


async def test_racers_resume_with_every_acknowledged_move_after_kill_9(store, serve, guest):
    survivor = await serve()
    async with Node(redis_url=store.url, lease=1500) as doomed:
        ada, ben = await guest(doomed), await guest(survivor)
        code = await start_race(ada, ben, seed=SEED)
        await ada.play(*WIN[:40])
    await until(lambda: not ben.seat(ada)["connected"])
    again = await guest(survivor, token=ada.token)
    await again.ask("join", room=code, role="racer")
    await again.expect("board", moves=WIN[:40])
    again.n = 40
    await again.play(*WIN[40:])
    await ben.expect("room", winner=ada.player)


async def test_abandoned_rooms_leave_the_listing_and_their_keys_expire(store, serve, guest, clock):
    timings = {"lease": 4000, "room_kept": 6000}
    survivor = await serve(**timings)

    async def listed():
        return (await fetch(survivor, "/api/rooms")).json()["rooms"]

    async def all_gone():
        left = await store.redis.keys("rr1:{*") or await store.redis.exists(keys.ROOMS, keys.TIMERS)
        return not left and not await listed()

    async with Node(redis_url=store.url, **timings) as doomed:
        hosts = await asyncio.gather(*(guest(doomed) for _ in range(100)))
        settings = {"public": True, "difficulty": "random"}
        await asyncio.gather(*(host.ask("create", settings=settings) for host in hosts[10:]))
        await asyncio.gather(*(start_race(host, seconds=10, **settings) for host in hosts[:10]))
        assert len(await listed()) == 100
    # Past the end of the races. The keys still expire in real time.
    clock.advance(10_000)
    await until(all_gone, patience=40)
