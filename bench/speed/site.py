"""A whole site: guests who seek quick matches, are watched now and then, and play to the end."""

import asyncio
from typing import NamedTuple

from redis.asyncio import Redis

from rainbow_race.rooms.room import Room
from rainbow_race.store import entries, keys

from .generator import Generator
from .racers import Racer, frames_of, hurry
from .wire import Message

WATCHED_EVERY = 10
STOPS_AT = 0.85
"""How far along the winning line the second racer stops. The first plays all of it."""


class Match(NamedTuple):
    along: float
    """The share of its line that is played before the warm-up, if it has begun by then."""
    ports: list[int]
    racers: list[Racer]


class SiteGenerator(Generator):
    def __init__(self, order: Message, tasks: asyncio.TaskGroup) -> None:
        super().__init__(order, tasks)
        self._redis = Redis.from_url(order["redis_url"], decode_responses=True)
        self._reading = asyncio.Lock()
        self._matches: dict[str, Match] = {}
        self._firsts: dict[Racer, int] = {}
        """The racers who are there from the start, and their ports."""

    async def _open_rooms(self) -> None:
        ports = [self._ports[n % len(self._ports)] for n in range(2 * self.load.rooms)]
        self._firsts = dict(zip(await asyncio.gather(*map(self._seek, ports)), ports, strict=True))

    async def _take_places(self) -> None:
        goals = {}
        for match in self._matches.values():
            along = round(match.along * (min(racer.length for racer in match.racers) - 2))
            # A match is called off unless both soon move.
            goals |= dict.fromkeys(match.racers, 1 + along)
        await hurry(goals)
        self._queue.extend(self._chance.sample(list(goals), len(goals)))
        for racer, port in self._firsts.items():
            self._tasks.create_task(self._keep_racing(racer, port))

    def _counts(self) -> Message:
        apart = sum(len(set(match.ports)) > 1 for match in self._matches.values())
        return super()._counts() | {"begun": len(self._matches), "apart": apart}

    async def _keep_racing(self, racer: Racer, port: int) -> None:
        """When a race is over, a new guest takes the place of each of its racers."""
        while True:
            await self._until_over(racer)
            racer.socket.leave()
            racer = await self._seek(port)
            self._queue.insert(self._chance.randint(0, len(self._queue)), racer)

    async def _until_over(self, racer: Racer) -> None:
        over: asyncio.Future[asyncio.Future[Message]] = asyncio.Future()
        wins = racer is self._matches[racer.race].racers[0]

        def note(_: Racer) -> None:
            if racer.acked == racer.length:
                over.set_result(racer.socket.expect("room", phase="over"))
                if not wins:
                    racer.socket.send("stop", race=racer.race)

        racer.after_ack = note
        await (await over)
        self._ended += wins

    async def _seek(self, port: int) -> Racer:
        async with self._door:
            socket = await self.dialect.greet(port)
        socket.send("seek")
        code = (await socket.expect("room"))["code"]
        race = (await socket.expect("board"))["race"]
        line = await self._winning_line(code)
        if (match := self._matches.get(race)) is None:
            match = self._matches[race] = Match(self._chance.random(), [], [])
            self._races.append((code, race, match.racers))
            if not len(self._matches) % WATCHED_EVERY:
                self._tasks.create_task(self._watch_to_the_end(code))
        length = round(len(line) * (STOPS_AT if match.racers else 1))
        racer = Racer(socket, race, frames_of(self.dialect, line, len(race), length), self.tally)
        match.ports.append(port)
        match.racers.append(racer)
        return racer

    async def _winning_line(self, code: str) -> tuple[str, ...]:
        """No server tells it before the end, so it is read from the benchmark's own store."""
        async with self._reading:
            [(_, fields)] = await self._redis.xrange(keys.log(code), count=1)
        room = entries.decode(fields["entry"], entries.ENTRY)
        assert isinstance(room, Room)
        assert room.setup
        return tuple(room.setup.deal.line or ())

    async def _watch_to_the_end(self, code: str) -> None:
        socket = await self.dialect.join(self._chance.choice(self._ports), code, "spectator")
        await socket.expect("room", phase="over")
        socket.leave()
