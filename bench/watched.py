"""How fresh the chances are, and what they cost, when many races are watched on one process."""

import argparse
import asyncio
from contextlib import AsyncExitStack
from statistics import quantiles
from time import monotonic

import psutil

from bench.rig import guest_of, server_on
from rainbow_engine import Game
from rainbow_engine.players import STOP, Bot
from tests.support.wire import Guest, start_race

CHANCES_NICENESS = "8"
"""The last argument of the child process that works the chances out."""


async def race(racer: Guest, seed: str, until: float, made: dict[int, float]) -> None:
    """Play as the steady bot, and note when each move was acknowledged."""
    game, bot = Game.deal("rainbow", seed), Bot("steady", racer.player)
    moves: list[str] = []
    while monotonic() < until and (move := bot.choose(game, moves)) != STOP:
        await asyncio.sleep(bot.pause_ms(move, len(moves) + 1) / 1000)
        await racer.play(move)
        game, made[racer.n] = game.play(move), monotonic()
        moves.append(move)


async def delays_in(guests: list[Guest], seed: str, seconds: float) -> list[float]:
    """For each of one racer's moves, the time until the spectator had chances that include it."""
    first, second, watcher = guests
    await watcher.ask("join", room=await start_race(first, second, seed=seed), role="spectator")
    made: dict[int, float] = {}
    until, delays = monotonic() + seconds, []
    racing = asyncio.gather(race(first, seed, until, made), race(second, seed, until, {}))
    while made or not racing.done():
        outlook = (await watcher.expect("chances"))["outlooks"][first.player]
        delays += [monotonic() - made.pop(n) for n in list(made) if n <= outlook["n"]]
    await racing
    return delays


async def measure(races: int, seconds: float) -> None:
    flags = ("--max-per-address", "0", "--deal-pool", "1")
    async with server_on(None, *flags) as server, AsyncExitStack() as stack:
        rooms = [
            [await stack.enter_async_context(guest_of(server)) for _ in range(3)]
            for _ in range(races)
        ]
        began = monotonic()
        each = [delays_in(room, f"bench-watched-{n}", seconds) for n, room in enumerate(rooms)]
        delays = [delay for room in await asyncio.gather(*each) for delay in room]
        children = psutil.Process(server.process.pid).children()
        cpu = sum(sum(c.cpu_times()[:2]) for c in children if c.cmdline()[-1] == CHANCES_NICENESS)
        middle, share = quantiles(delays)[1], cpu / (monotonic() - began)
    late = f"median {middle:.1f} s, most {max(delays):.1f} s"
    print(f"{races} watched races, {len(delays)} moves: {late}; {share:.0%} of a core", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, nargs="+", default=[1, 10, 40, 100])
    parser.add_argument("--seconds", type=float, default=40)
    options = parser.parse_args()
    for races in options.races:
        asyncio.run(measure(races, options.seconds))


if __name__ == "__main__":
    main()
