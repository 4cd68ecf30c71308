"""The store's memory for a record: as JSON, which release 0.1 stored, and packed.

Races are played on a real server. The racers make the moves of the `steady` bot at its pace, for
which the server's clock is advanced.
"""

import argparse
import asyncio
from statistics import mean
from timeit import timeit

from rainbow_engine import Game
from rainbow_engine.players import STOP, Bot
from rainbow_race.clock import Clock
from rainbow_race.store import keys, packing
from rainbow_race.web.server import Server
from scripts.needs import program
from tests.support.servers import fetch, running_server
from tests.support.stored_rooms import secret_deal
from tests.support.stores import Store
from tests.support.wire import Guest, start_race

from .simulated import Line, Pace, moments, timed

KINDS = {"alone": 1, "two racers": 2, "eight racers": 8}
UNHURRIED = {"moves_per_second": 10_000, "move_burst": 10_000, "keepalive": 10**9}


async def play(server: Server, store: Store, clock: Clock, seats: int) -> str:
    """Returns the race's id."""
    racers = [await Guest.connect(server) for _ in range(seats)]
    for racer in racers:
        await racer.hello()
    seed, _ = await secret_deal(store, await start_race(*racers))
    deal, race = Game.deal("rainbow", seed), racers[0].room["race"]
    now = server.app.store.now
    runs = [timed(Line(Bot("steady", r.player), deal), Pace("steady", r.player)) for r in racers]
    *_, planned = moments(deal, runs)
    for seat, ms, move, _ in planned.history():
        racer = racers[seat]
        clock.advance(max(racer.room["starts_at"] + ms - now(), 0))
        # The clock also runs by itself, so a move in the last second could come too late.
        if now() + 1000 > racer.room["ends_at"]:
            break
        racer.n += 1
        step = {} if move == STOP else {"n": racer.n, "move": move}
        await racer.ask("move" if step else "stop", race=race, **step)
    clock.advance(600_000)
    while (await fetch(server, f"/api/races/{race}")).status != 200:
        await asyncio.sleep(0.05)
    for racer in racers:
        await racer.close()
    return race


async def measure(name: str, races: int) -> None:
    clock = Clock()
    async with (
        Store(program=program(name)) as store,
        running_server(clock=clock, redis_url=store.url, **UNHURRIED) as server,
    ):
        print(f"{name}: means of {races} races, in bytes")
        for kind, seats in KINDS.items():
            sizes = []
            for _ in range(races):
                key = keys.record(race := await play(server, store, clock, seats))
                stored, packed = await store.redis.get(key), await store.redis.memory_usage(key)
                served = (await fetch(server, f"/api/races/{race}")).body
                assert packing.unpack(stored).encode() == served
                await store.redis.set(key, served, keepttl=True)
                seconds = timeit(lambda: packing.unpack(stored), number=20) / 20  # noqa: B023
                sizes.append((await store.redis.memory_usage(key), packed, seconds))
            as_json, packed, seconds = map(mean, zip(*sizes, strict=True))
            print(
                f"  {kind:13} JSON {as_json:6.0f}  packed {packed:5.0f}  {packed / as_json:.0%}, "
                f"at worst {max(new / old for old, new, _ in sizes):.0%}; "
                f"unpacked in {seconds * 1000:.2f} ms",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=10, help="of each kind")
    parser.add_argument(
        "--store", choices=["valkey-server", "redis-server"], default="valkey-server"
    )
    arguments = parser.parse_args()
    asyncio.run(measure(arguments.store, arguments.races))


if __name__ == "__main__":
    main()
