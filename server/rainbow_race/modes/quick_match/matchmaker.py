"""Pairing the seekers on this process. The queue itself is in the store."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from ...live.hooks import new_race_id
from ...live.writer import RoomWriter, blank_room
from ...protocol.errors import Refusal
from ...rooms import lifecycle
from ...rooms.room import RaceSetup
from ...solving.dealer import Dealer
from ...solving.fair_queue import Visitor
from ...store.client import Store, StoreFull
from . import queue
from .pairing import FALLBACK, KIND, SETTINGS, Ticket, pairs

POLL_SECONDS = 0.2

Settled: TypeAlias = str | Refusal | None
"""What became of a ticket: a room's code, a refusal, or None if a newer ticket replaced it."""


class Seeker(NamedTuple):
    address: str
    settled: Callable[[Settled], None]


class Matchmaker:
    def __init__(self, store: Store, writer: RoomWriter, dealer: Dealer) -> None:
        self._store, self._writer, self._dealer = store, writer, dealer
        dealer.keep_for_matches(SETTINGS)
        dealer.keep_for_matches(FALLBACK)
        self._waiting: dict[Ticket, Seeker] = {}
        self._joining: dict[Ticket, str] = {}
        """The addresses of tickets that a poll can find in the store before they are followed."""
        self._wanted = asyncio.Event()
        self._polling = asyncio.Lock()

    async def join(self, ticket: Ticket, address: str, instead_of: queue.Place) -> bool:
        self._joining[ticket] = address
        try:
            return await queue.join(self._store, ticket, instead_of)
        finally:
            del self._joining[ticket]

    def follow(self, ticket: Ticket, seeker: Seeker) -> None:
        self._waiting[ticket] = seeker
        self._wanted.set()

    async def withdraw(self, ticket: Ticket) -> str | None:
        """Returns the code of a room, if the ticket was paired first."""
        self._waiting.pop(ticket, None)
        # A poll on its way would put the ticket back.
        async with self._polling:
            return await queue.withdraw(self._store, ticket)

    async def run(self) -> None:
        while True:
            if not self._waiting:
                self._wanted.clear()
                await self._wanted.wait()
            with suppress(Refusal):
                if await self._round():
                    continue
            await asyncio.sleep(POLL_SECONDS)

    async def _round(self) -> bool:
        """Whether a pair was made."""
        async with self._polling:
            mine = list(self._waiting)
            places, waiting = await queue.poll(self._store, mine)
        for ticket, place in zip(mine, places, strict=True):
            ours = place.is_for(ticket)
            if (place.room or not ours) and (seeker := self._waiting.pop(ticket, None)):
                seeker.settled(place.room if ours else None)
        # Every process sees the same pairs, and leaves each to the process of its longer waiter.
        found = [p for p in pairs(waiting, self._store.now()) if p[0] in self._waiting]
        return any([await self._pair(pair) for pair in found])

    def _visitor(self, ticket: Ticket) -> Visitor:
        """A seeker's address is known only to their own process."""
        seeker = self._waiting.get(ticket)
        address = seeker.address if seeker else self._joining.get(ticket, "")
        return Visitor(address, ticket.seat.player)

    async def _pair(self, pair: tuple[Ticket, Ticket]) -> bool:
        readable = all(ticket.knows_tricky for ticket in pair)
        visitors = [self._visitor(ticket) for ticket in pair]
        for settings in (SETTINGS, FALLBACK) if readable else (FALLBACK,):
            if deal := await self._dealer.deal(settings, None, visitors, match=True):
                break
        else:
            return False
        room = replace(blank_room(KIND), settings=settings, seats=tuple(t.seat for t in pair))
        now = self._store.now()
        setup = RaceSetup(new_race_id(), deal, now + self._store.timings.countdown)
        try:
            transaction = queue.pairing(pair, room, now)
            return await self._writer.create(lifecycle.count_down(room, setup), transaction)
        except StoreFull:
            for ticket in pair:
                if seeker := self._waiting.pop(ticket, None):
                    seeker.settled(StoreFull())
            return False
