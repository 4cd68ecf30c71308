"""Rooms come and go: a server's memory over time, and the keys that remain.

Run it from the checkout, as `python -m bench.churn`.
"""

import argparse
import asyncio
from collections import Counter
from collections.abc import Iterator

import psutil

from bench.rig import guest_of, server_on
from rainbow_race.config import Timings
from tests.setup.processes import Command
from tests.support.stores import Store
from tests.support.wire import begin, gather_in_room

SAMPLES = 10


async def visit(server: Command, number: int) -> None:
    """Two new players open a room. Every other pair races a little; all leave and hang up."""
    async with guest_of(server) as host, guest_of(server) as friend:
        await gather_in_room(host, friend, difficulty="random", public=number % 3 == 0)
        if number % 2:
            await begin(host, friend)
            await host.play("d", "undo", "d")
        await friend.ask("leave")
        await host.ask("leave")


async def keep_visiting(server: Command, numbers: Iterator[int]) -> None:
    for number in numbers:
        await visit(server, number)


async def census(store: Store) -> Counter[tuple[str, str]]:
    found: Counter[tuple[str, str]] = Counter()
    async for key in store.redis.scan_iter(count=1000):
        kind = "room" if "{" in key else key.split(":")[1]
        if await store.redis.pttl(key) == -1:
            found[kind, f"never expires; {await store.redis.memory_usage(key)} bytes"] += 1
        else:
            found[kind, "expires"] += 1
    return found


async def main(rooms: int, at_once: int) -> None:
    async with Store(durable=True) as store, server_on(store.url, "--max-per-address", "0") as one:
        process = psutil.Process(one.process.pid)

        def report(when: str) -> None:
            memory = process.memory_info().rss / 2**20
            print(f"{when}: {memory:.1f} MiB resident, {process.num_fds()} open files", flush=True)

        report("0 rooms")
        for sample in range(SAMPLES):
            end = rooms * (sample + 1) // SAMPLES
            numbers = iter(range(rooms * sample // SAMPLES, end))
            await asyncio.gather(*(keep_visiting(one, numbers) for _ in range(at_once)))
            report(f"{end} rooms")
        timings = Timings()
        await asyncio.sleep((timings.deserted_room_kept + 3 * timings.pulse) / 1000)
        report("once deserted rooms have expired")
        for (kind, lifetime), count in sorted((await census(store)).items()):
            print(f"{count} {kind} keys: {lifetime}")
        print(f"The store uses {(await store.redis.info())['used_memory'] / 2**20:.1f} MiB.")
        print(f"The server logged {len(one.errors.splitlines())} lines.\n{one.errors}", end="")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=10_000)
    parser.add_argument("--at-once", type=int, default=250)
    arguments = parser.parse_args()
    asyncio.run(main(arguments.rooms, arguments.at_once))
