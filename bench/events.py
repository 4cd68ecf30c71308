"""A league on two server processes, with as many spectators as entrants, at two sizes.

Every round runs to its clock, so all its heats end at one moment. Racers move at a person's pace,
and spectators watch the featured heat, as their page does. One process here plays all of them.
"""

import argparse
import asyncio
import gc
import resource
import time
from collections import deque
from contextlib import AsyncExitStack
from typing import Any, NamedTuple

import psutil

from bench.rig import server_on
from bench.speed.racers import Racer, Tally, frames_of, keep_pace
from bench.speed.wire import Envelope, Message, Socket
from tests.setup.processes import Command
from tests.support.stores import Store
from tests.support.vectors import winning_game

SEED, WIN = winning_game()
ENVELOPE = Envelope()
ROUNDS = 3
MOVE_SECONDS = 1.4
CARDS_MS, STANDINGS_MS, COST_RATIO = 250, 2000, 1.5


class Person(Socket):
    received = 0
    heard_at = 0.0
    """When the message that was last awaited came, in Unix milliseconds."""

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        super().data_received(data)

    def _heard(self, kind: str, fields: Message) -> None:
        self.heard_at = time.time() * 1000
        super()._heard(kind, fields)

    async def ask(self, kind: str, answer: str, /, **fields: Any) -> Message:
        awaited = self.expect(answer)
        self.send(kind, **fields)
        return await awaited


class Measured(NamedTuple):
    cards_ms: list[int]
    standings_ms: list[int]
    """For each round, until the last person had them."""
    cpu_ms: float
    kilobytes: float
    """For each entrant, with their spectator. The CPU is the servers' and the store's."""


async def arrive(server: Command, faults: list[str]) -> Person:
    person = Person(ENVELOPE, faults)
    await person.connect(server.port, "/ws", "upgraded")
    await person.ask("hello", "welcome", ahead=True)
    return person


async def watch(spectator: Person, number: int) -> None:
    while not (heat := (await spectator.expect("event_progress", round=number))["featured"]):
        pass
    await spectator.ask("join", "room", room=heat, role="spectator")


async def play_round(
    organiser: Person, entrants: list[Person], spectators: list[Person], number: int, tally: Tally
) -> tuple[int, int]:
    boards = [entrant.expect("board") for entrant in entrants]
    watching = asyncio.gather(*(watch(spectator, number) for spectator in spectators))
    begun = organiser.expect("event", phase="round", round=number)
    organiser.send("start_event")
    event, races = await begun, [board["race"] for board in await asyncio.gather(*boards)]
    cards_ms = max(entrant.heard_at for entrant in entrants) - event["starts_at"]
    await watching
    racers = deque(
        Racer(entrant, race, frames_of(ENVELOPE, tuple(WIN), len(race), len(WIN) - 1), tally)
        for entrant, race in zip(entrants, races, strict=True)
    )
    now, seconds = time.monotonic(), event["ends_at"] / 1000 - time.time() - 1
    moves = min(int(seconds / MOVE_SECONDS), len(WIN) - 1) * len(racers)
    await keep_pace(racers, (now + seconds * n / moves for n in range(moves)), tally)
    everyone, phase = [*entrants, *spectators], "over" if number == ROUNDS else "break"
    shown = await asyncio.gather(*(each.expect("event", phase=phase) for each in everyone))
    if not all(view["you"]["rounds"][-1] for view in shown[: len(entrants)]):
        tally.faults.append("an entrant was not placed")
    return round(cards_ms), round(max(each.heard_at for each in everyone) - event["ends_at"])


async def measure(count: int, seconds: int, pause: float) -> Measured:
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(Store(durable=True))
        flags = ("--max-per-address", "0", "--deal-pool", "1")
        servers = [await stack.enter_async_context(server_on(store.url, *flags)) for _ in range(2)]
        processes = [psutil.Process(each.process.pid) for each in (store, *servers)]
        while len(await store.redis.keys("rr1:deals:*")) < 3:
            await asyncio.sleep(0.5)  # The servers are still searching for quick match's deals.
        cpu, tally = -sum(sum(each.cpu_times()[:2]) for each in processes), Tally([])
        organiser = await arrive(servers[0], tally.faults)
        settings = {"rounds": ROUNDS, "seconds": seconds, "break_seconds": None}
        settings |= {"seeds": [SEED] * ROUNDS}  # type: ignore[dict-item]
        code = (await organiser.ask("create_event", "event", settings=settings))["code"]
        people = [await arrive(servers[n % 2], tally.faults) for n in range(2 * count)]
        entrants, spectators = people[:count], people[count:]
        for role, some in (("racer", entrants), ("spectator", spectators)):
            await asyncio.gather(
                *(p.ask("join_event", "event", event=code, role=role) for p in some)
            )
        gc.freeze()
        rounds = []
        for number in range(1, ROUNDS + 1):
            await asyncio.sleep(pause)
            async with asyncio.timeout(seconds + 60):
                rounds.append(await play_round(organiser, entrants, spectators, number, tally))
        cpu += sum(sum(each.cpu_times()[:2]) for each in processes)
        for person in (organiser, *people):
            person.leave()
    if tally.faults or tally.acked != tally.sent:
        raise SystemExit(
            f"{tally.acked} of {tally.sent} moves were acknowledged: {tally.faults[:3]}"
        )
    cards, standings = map(list, zip(*rounds, strict=True))
    return Measured(
        cards, standings, cpu * 1000 / count, sum(p.received for p in people) / count / 1000
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--seconds", type=int, default=60, help="of each round")
    parser.add_argument("--pause", type=float, default=5, help="the seconds before each round")
    options, runs = parser.parse_args(), []
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    for count in options.entrants:
        runs.append(run := asyncio.run(measure(count, options.seconds, options.pause)))
        times = f"cards in {run.cards_ms} ms, standings in {run.standings_ms} ms"
        print(
            f"{count} entrants: {times}; each {run.cpu_ms:.1f} ms of CPU and {run.kilobytes:.0f} kB"
        )
    first, last = runs[0], runs[-1]
    targets = {
        "cards, ms": (max(last.cards_ms), CARDS_MS),
        "standings, ms": (max(last.standings_ms), STANDINGS_MS),
        "CPU, ratio": (round(last.cpu_ms / first.cpu_ms, 2), COST_RATIO),
        "bytes, ratio": (round(last.kilobytes / first.kilobytes, 2), COST_RATIO),
    }
    for name, (figure, most) in targets.items():
        print(f"{name}: {figure}, against at most {most}: {'met' if figure <= most else 'missed'}")
    raise SystemExit(any(figure > most for figure, most in targets.values()))


if __name__ == "__main__":
    main()
