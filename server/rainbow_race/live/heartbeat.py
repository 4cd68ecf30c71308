"""Once a second: renew this process's leases, see to overdue rooms, and check those it has open."""

import asyncio
import logging
from contextlib import suppress

from ..metrics import Metrics
from ..protocol.errors import Refusal
from ..rooms import listing
from ..store import directory, entries, rooms
from ..store.client import Store, StoreDown
from ..tasks import Tasks
from .registry import Registry
from .room import LiveRoom

log = logging.getLogger(__name__)

ROOMS_PER_CHECK = 250
OVERDUE_PER_BEAT = 200
PROBE_SECONDS = 0.25
SPECTATORS_PER_RECOUNT = 200
"""Each this many spectators add a beat to the wait between two announcements of their number."""


class Heartbeat:
    def __init__(self, store: Store, registry: Registry, metrics: Metrics, tasks: Tasks) -> None:
        self._store, self._registry, self._metrics, self._tasks = store, registry, metrics, tasks
        self._living: dict[str, frozenset[str]] = {}
        self._unreadable: set[str] = set()
        self._beats = 0

    async def run(self) -> None:
        while True:
            store = self._store
            await asyncio.sleep(PROBE_SECONDS if store.down else store.timings.pulse / 1000)
            try:
                with suppress(Refusal):
                    await self._beat()
            except Exception:
                log.exception("A heartbeat failed.")

    async def _beat(self) -> None:
        self._beats += 1
        here = list(self._registry.rooms.values())
        public = {
            room.code: listing.rank(room.state.room)
            for room in here
            if room.replica.loaded and room.state.room.settings.public
            if listing.is_attended(room.state, room.attendance.everyone)
        }
        # Rooms that cannot be read stay overdue, and must not crowd the others out.
        most = OVERDUE_PER_BEAT + len(self._unreadable)
        self._living, overdue, count = await directory.heartbeat(self._store, public, most)
        self._metrics.rooms.set(count)
        self._unreadable.intersection_update(overdue)
        for code in overdue:
            if code not in self._unreadable:
                self._tasks.start(self._run_overdue(code))
        for start in range(0, len(here), ROOMS_PER_CHECK):
            some = here[start : start + ROOMS_PER_CHECK]
            before = [room.replica.loaded and room.replica.state for room in some]
            marks, now = await rooms.marks(self._store, [r.code for r in some]), self._store.now()
            for room, state in zip(some, before, strict=True):
                if room.is_idle:
                    self._registry.recount(room)
                elif room.replica.loaded and room.code in marks:
                    last, mark = marks[room.code]
                    # A room that is taking in a step learns from that whether it is level.
                    busy = room.replica.steps_in_flight or room.replica.state is not state
                    self._check(room, None if busy else last, mark, now)

    def _check(self, room: LiveRoom, last: str | None, mark: str, now: int) -> None:
        replica, attendance = room.replica, room.attendance
        living = self._living.get(self._store.layout.group_of(room.code))
        if (
            last not in (None, replica.state.entry)
            or mark != attendance.mark
            or attendance.unreported
            or (living is not None and not living.issuperset(attendance.others))
            or replica.read_at < now - self._store.timings.room_kept // 4
        ):
            room.refresh()
        room.check_timer(now)
        every = 1 + attendance.everyone.spectators // SPECTATORS_PER_RECOUNT
        if room.audience.miscounted and not self._beats % every:
            room.audience.set_presence(attendance.everyone, recount=True)

    async def _run_overdue(self, code: str) -> None:
        with self._registry.open(code) as room, suppress(StoreDown):
            try:
                await room.replica.sync()
                room.start_bots()
                await room.run_due()
                await directory.reset_timer(self._store, code, room.state.entry, room.check_due())
            except entries.NewerData:
                self._unreadable.add(code)
                log.warning("A room needs a newer release.", extra={"room": code})
            except Refusal as refusal:
                if refusal.code == "no_such_room":
                    await directory.reset_timer(self._store, code, None, None)
