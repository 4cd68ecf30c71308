"""The events that this process has open, each kept level with the store while anyone follows it."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ...protocol.errors import Refusal
from ...store.entries import NewerData
from ..base import Parts
from . import progress, storage
from .followers import Followers
from .heats import Heats
from .progress import ProgressFeed
from .replica import EventReplica
from .rounds import Rounds

log = logging.getLogger(__name__)

BEATS_PER_PULSE = 5
"""An event that has followers is read this often. That one small read stands in for notices."""


class LiveEvent:
    def __init__(self, code: str, parts: Parts, heats: Heats) -> None:
        self.replica = EventReplica(code, parts.store)
        self.feed = ProgressFeed(self.replica, parts.store.timings.delay)
        self.followers = Followers(self.replica, self.feed)
        self.rounds = Rounds(self.replica, parts.store, heats, parts.dealer, parts.outbox)
        self.holds = 0
        """Tasks at work on the event. It stays open while there are any."""


class OpenEvents:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._store = parts, parts.store
        self._heats = Heats(parts.store, parts.writer, parts.registry)
        self._events: dict[str, LiveEvent] = {}

    @contextmanager
    def open(self, code: str) -> Iterator[LiveEvent]:
        """The event, which may not be loaded yet. It is kept open at least this long."""
        if (live := self._events.get(code)) is None:
            live = self._events[code] = LiveEvent(code, self._parts, self._heats)
            self._parts.tasks.start(self._keep_level(live))
        live.holds += 1
        try:
            yield live
        finally:
            live.holds -= 1

    async def run(self) -> None:
        """See to the events that no process with followers has."""
        while True:
            await asyncio.sleep(self._store.timings.pulse / 1000)
            with suppress(Refusal):
                before = self._store.now() - self._store.timings.pulse // 2
                for code in await storage.overdue(self._store, before):
                    self._parts.tasks.start(self._advance(code))

    async def _advance(self, code: str) -> None:
        with self.open(code) as live, suppress(Refusal):
            try:
                if not live.rounds.busy:
                    await live.rounds.advance()
            except Refusal as refusal:
                if refusal.code == "no_such_room" and not live.replica.head:
                    group = self._store.layout.group_of(code)
                    await self._store.call("ZREM", storage.TIMERS, code, at=group)

    async def _keep_level(self, live: LiveEvent) -> None:
        pulse, shared_at = self._store.timings.pulse / 1000, 0.0
        while live.holds or live.followers.all:
            await asyncio.sleep(pulse / BEATS_PER_PULSE)
            if sharing := time.monotonic() >= shared_at + pulse:
                shared_at = time.monotonic()
            try:
                if live.followers.all:
                    await self._beat(live, sharing=sharing)
            except Refusal as refusal:
                if refusal.code == "no_such_room" or isinstance(refusal, NewerData):
                    # It is lost, or a newer release has written to it. Rejoining says which.
                    live.followers.dismiss(refusal.message)
            except Exception:
                log.exception("An event's update failed.")
        del self._events[live.replica.code]

    async def _beat(self, live: LiveEvent, *, sharing: bool) -> None:
        replica = live.replica
        if sharing and replica.plan:
            await progress.share(self._store, replica, self._parts.registry)
        await replica.sync()
        now = self._store.now()
        if replica.due is not None and replica.due <= now and not live.rounds.busy:
            self._parts.tasks.start(self._advance(replica.code))
        if sharing:
            live.feed.update(now)
        await live.followers.update()
