"""The load generator.

It plays either the racers or the spectators, so that reading a crowd never delays an ack's timing.
"""

import asyncio
import json
import math
import random
import sys
import time
from collections import deque
from collections.abc import Iterator
from itertools import count
from typing import Any

from .dialects import DIALECTS
from .plan import Load
from .racers import LEAST_GAP, MOST_MOVES, Racer, Tally, frames_of, hurry, keep_pace
from .wire import PING, Message, Socket, frame, number_in

ARRIVING_AT_ONCE = 16
PING_SECONDS = 0.01
DRAIN_SECONDS = 60


def say(**fields: Any) -> None:
    print(json.dumps(fields), flush=True)


async def hear() -> str:
    return await asyncio.to_thread(sys.stdin.readline)


def milliseconds(seconds: list[float]) -> dict[str, float]:
    ordered = sorted(seconds) or [0.0]
    shares = {"p50": 0.5, "p99": 0.99, "max": 1}
    return {name: 1e3 * ordered[math.ceil(at * len(ordered)) - 1] for name, at in shares.items()}


class Generator:
    def __init__(self, order: Message, tasks: asyncio.TaskGroup) -> None:
        self.load = Load(**order["load"])
        self.dialect = DIALECTS[order["server"]]()
        self.tally = Tally(self.dialect.faults)
        self._ports: list[int] = order["ports"]
        self._lines: list[tuple[str, list[str]]] = order["lines"]
        self._tasks = tasks
        self._door = asyncio.Semaphore(ARRIVING_AT_ONCE)
        self._chance = random.Random(0)
        self._numbers = count()
        self._races: list[tuple[str, str, list[Racer]]] = []
        self._rooms: list[list[Racer]] = []
        """Those who move, in each room that is there from the start."""
        self._onlookers: list[Socket] = []
        self._queue: deque[Racer] = deque()
        self._pings: list[float] = []
        self._ended = 0

    async def watch(self, code: str) -> None:
        async def arrive() -> Socket:
            async with self._door:
                return await self.dialect.join(self._ports[0], code, "spectator")

        sockets = await asyncio.gather(*(arrive() for _ in range(self.load.spectators)))
        say()
        while True:
            asked = json.loads(await hear())
            shown = (s.last_board and number_in(s.last_board, 0) for s in sockets)
            behind = sum(n not in asked["last"] for n in shown) if asked else None
            say(boards=sum(socket.boards for socket in sockets), behind=behind)

    async def race(self) -> None:
        load, tally = self.load, self.tally
        idle = await self.dialect.create(self._ports[0], self._lines[0][0]) if load.pinged else None
        arrivals = self._tasks.create_task(self._open_rooms())
        if idle:
            # Only now, or starting thousands of tasks here would pass for a stall of the server's.
            await asyncio.sleep(0)
            self._tasks.create_task(self._ping(idle[0]))
        await arrivals
        arrival_pings, self._pings = self._pings, []
        say(code=self._races[0][0])
        await hear()
        await self._take_places()

        began = time.monotonic()
        tally.timed_from = began + load.warm_up
        until = tally.timed_from + load.seconds
        playing = self._tasks.create_task(self._play(began, until))
        await asyncio.sleep(load.warm_up)
        self._pings.clear()
        say(**self._counts())
        await asyncio.sleep(until - time.monotonic())
        say(**self._counts())
        await playing
        while tally.acked < tally.sent and time.monotonic() < until + DRAIN_SECONDS:
            await asyncio.sleep(0.01)
        say(
            sent=tally.sent,
            acked=tally.acked,
            races=[(code, race, [r.sent for r in racers]) for code, race, racers in self._races],
            ack_ms=milliseconds(tally.latencies),
            late_ms=milliseconds(tally.lateness),
            stall_ms=milliseconds(self._pings)["max"] if idle else None,
            arrival_stall_ms=milliseconds(arrival_pings)["max"] if idle else None,
        )
        await hear()

    def _counts(self) -> Message:
        boards = sum(socket.boards for socket in self._onlookers)
        return {"acked": self.tally.acked, "ended": self._ended, "boards": boards}

    async def _open_rooms(self) -> None:
        self._rooms = await asyncio.gather(*(self._open_room() for _ in range(self.load.rooms)))

    async def _open_room(self) -> list[Racer]:
        load, number = self.load, next(self._numbers)
        seed, line = self._lines[number % len(self._lines)]
        port, other = (self._ports[(number + n) % len(self._ports)] for n in (0, load.apart))
        async with self._door:
            host, code = await self.dialect.create(port, seed)
            sockets = [host, await self.dialect.join(other, code, "racer")]
            if load.onlooker == "spectator":
                self._onlookers.append(await self.dialect.join(port, code, "spectator"))
        for socket in sockets:
            socket.send("ready", ready=True)
        boards = await asyncio.gather(*(socket.expect("board") for socket in sockets))
        race = boards[0]["race"]
        if load.onlooker == "stopped":
            self._onlookers.append(sockets.pop())
            self._onlookers[-1].send("stop", race=race)
        if load.churn:
            frames = frames_of(self.dialect, tuple(line), len(race), len(line))
        else:
            frames = frames_of(self.dialect, (*line[:-1], "restart"), len(race), self._most_moves())
        racers = [Racer(socket, race, frames, self.tally) for socket in sockets]
        self._races.append((code, race, racers))
        return racers

    def _most_moves(self) -> int:
        load = self.load
        pace = load.rate / load.movers or 1 / LEAST_GAP
        ahead = load.head_start + max(len(line) for _, line in self._lines)
        return min(ahead + math.ceil(pace * (load.warm_up + load.seconds)), MOST_MOVES)

    async def _take_places(self) -> None:
        goals = {}
        for number, room in enumerate(self._rooms):
            line = self._lines[number % len(self._lines)][1]
            along = self._chance.randrange(len(line)) if self.load.spread else 0
            goals |= dict.fromkeys(room, self.load.head_start + along)
        await hurry(goals)
        self._queue.extend(self._chance.sample(list(goals), len(goals)))
        if self.load.churn:
            for room in self._rooms:
                self._tasks.create_task(self._replace_when_won(room))

    async def _play(self, began: float, until: float) -> None:
        if not self.load.rate:
            await hurry({racer: racer.length for racer in self._queue}, until)
            return
        await keep_pace(self._queue, self._dues(began, until), self.tally)

    def _dues(self, due: float, until: float) -> Iterator[float]:
        """People do not move in step, so the gaps are random: the same ones for every server."""
        while (due := due + self._chance.expovariate(self.load.rate)) < until:
            yield due

    async def _replace_when_won(self, room: list[Racer]) -> None:
        won: asyncio.Queue[asyncio.Future[Message]] = asyncio.Queue()

        def note(racer: Racer) -> None:
            if all(each.acked == each.length for each in room):
                won.put_nowait(racer.socket.expect("room", phase="over"))

        while True:
            for racer in room:
                racer.after_ack = note
            await (await won.get())
            self._ended += 1
            for racer in room:
                racer.socket.leave()
            room = await self._open_room()
            for racer in room:
                self._queue.insert(self._chance.randint(0, len(self._queue)), racer)

    async def _ping(self, socket: Socket) -> None:
        """Every server answers a WebSocket ping on its event loop, so the wait shows a stall."""
        answered = asyncio.Event()
        socket.on_pong = answered.set
        while True:
            answered.clear()
            asked = time.monotonic()
            socket.transport.write(frame(b"", PING))
            await answered.wait()
            self._pings.append(time.monotonic() - asked)
            await asyncio.sleep(PING_SECONDS)
