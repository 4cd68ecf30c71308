"""What one visitor's load does to someone else's waits, against the same server when it is quiet.

Run it from the checkout, as `python -m bench.fairness`. All of its traffic is on loopback, and
`X-Forwarded-For` gives the two sides their addresses.
"""

import argparse
import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from statistics import median, quantiles
from typing import TypeAlias

import psutil

from bench.rig import server_on
from rainbow_race.solving.dealer import TRICKY, USUAL
from rainbow_race.store.pools import Pool
from tests.setup.processes import Command
from tests.support.stored_rooms import fill_pool
from tests.support.stores import Store
from tests.support.waiting import until
from tests.support.wire import Guest, start_race

CROWD, ELSEWHERE = "192.0.2.1", "192.0.2.2"
POOL = 32
SAMPLES, MATCHES = 200, 6

Figures: TypeAlias = dict[str, float]


class Site:
    """A server, with the guests and tasks that end when it does."""

    def __init__(self, server: Command, stack: AsyncExitStack, other_address: str) -> None:
        self.server, self._stack, self.other_address = server, stack, other_address

    async def guest(self, address: str) -> Guest:
        guest = await Guest.connect(self.server, additional_headers={"X-Forwarded-For": address})
        self._stack.push_async_callback(guest.close)
        await guest.hello()
        return guest

    def keep_on(self, work: Callable[[Guest], Awaitable[None]], guest: Guest) -> None:
        async def repeat() -> None:
            while True:
                await work(guest)

        self._stack.callback(asyncio.create_task(repeat()).cancel)

    def cpu_seconds(self) -> float:
        server = psutil.Process(self.server.process.pid)
        return sum(sum(each.cpu_times()[:2]) for each in (server, *server.children()))


@asynccontextmanager
async def new_site(other_address: str) -> AsyncIterator[Site]:
    flags = ("--trusted-proxies", "127.0.0.1", "--deal-pool", str(POOL))
    async with Store(durable=True) as store:
        for pool in (USUAL, TRICKY, Pool(USUAL.variant, "medium")):
            await fill_pool(store, POOL if pool in (USUAL, TRICKY) else POOL // 8, pool)
        async with server_on(store.url, *flags) as server, AsyncExitStack() as stack:
            yield Site(server, stack, other_address)


async def timed(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return (time.perf_counter() - began) * 1000


async def acks(site: Site) -> Figures:
    racer, times = await site.guest(site.other_address), []
    await start_race(racer, seed="bench")
    began, cpu = time.perf_counter(), site.cpu_seconds()
    for move in ("d", "undo") * (SAMPLES // 2):
        times.append(await timed(racer.play(move)))
        await asyncio.sleep(0.05)
    share = (site.cpu_seconds() - cpu) / (time.perf_counter() - began)
    return {"ack, p95 ms": quantiles(times, n=20)[-1], "server's CPU, % of a core": 100 * share}


async def abandon_bots(site: Site) -> None:
    for _ in range(100):
        host = await site.guest(CROWD)
        await host.ask("create", role="spectator", settings={"seats": 8, "difficulty": "random"})
        for _ in range(8):
            await host.send("add_bot", level="expert")
        await host.send("start")
        await host.expect("room", phase="countdown")
        await host.close()
    await asyncio.sleep(10)


async def matches(site: Site) -> Figures:
    times = []
    for _ in range(MATCHES):
        first, second = [await site.guest(site.other_address) for _ in range(2)]
        await first.ask("seek")
        await second.send("seek")
        times.append(await timed(second.expect("room", phase="countdown")))
        await asyncio.sleep(3)
    return {"wait for a match, worst ms": max(times)}


async def start_and_stop(site: Site) -> None:
    async def race_briefly(racer: Guest) -> None:
        await racer.send("ready", ready=True)
        await until(lambda: racer.room["phase"] == "racing", patience=3600)
        await racer.send("stop", race=racer.room["race"])
        await until(lambda: racer.room["phase"] == "over")

    for difficulty in ("tricky", "medium") * 7:
        racer = await site.guest(CROWD)
        await racer.ask("create", settings={"seats": 1, "difficulty": difficulty})
        site.keep_on(race_briefly, racer)
    await asyncio.sleep(20)


async def hints(site: Site) -> Figures:
    racer, hint_times, move_times = await site.guest(site.other_address), [], []
    await start_race(racer, seed="bench")
    for move in ("d", "undo") * (SAMPLES // 4):
        await racer.send("hint")
        hint_times.append(await timed(racer.expect("hint")))
        await asyncio.sleep(0.1)
        await racer.send("hint")
        move_times.append(await timed(racer.play(move)))
        await racer.sync()
        # Whichever of the ack and the hint came first, both are now in.
        await racer.send("ping")
        await racer.expect("pong")
        await asyncio.sleep(0.2)
    return {"hint, median ms": median(hint_times), "move behind it, median ms": median(move_times)}


async def ask_for_hints(site: Site) -> None:
    async def ask(racer: Guest) -> None:
        await racer.send("hint")
        # No sooner than a connection may ask.
        await asyncio.gather(racer.expect("hint"), asyncio.sleep(0.05))

    crowd = [await site.guest(CROWD) for _ in range(190)]
    await asyncio.gather(*(start_race(racer, seed="bench") for racer in crowd))
    for racer in crowd:
        site.keep_on(ask, racer)
    await asyncio.sleep(2)


LOADS = {
    "bots": (abandon_bots, acks),
    "deals": (start_and_stop, matches),
    "hints": (ask_for_hints, hints),
}


async def main(names: list[str], other_address: str) -> None:
    print("| Load | Someone else's | Quiet | Loaded | Ratio |\n|---|---|---|---|---|")
    for name in names:
        load, measure = LOADS[name]
        async with new_site(other_address) as site:
            quiet = await measure(site)
            await load(site)
            loaded = await measure(site)
        for what, was in quiet.items():
            now = loaded[what]
            print(f"| `{name}` | {what} | {was:.1f} | {now:.1f} | {now / was:.2f} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=LOADS, default=list(LOADS))
    parser.add_argument("--same-address", action="store_true", help="as within one school")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.only, CROWD if arguments.same_address else ELSEWHERE))
