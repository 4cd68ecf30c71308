"""This process's copy of one room's log: kept level with the store, and shown to its audience."""

import asyncio
from collections.abc import Callable
from itertools import pairwise
from typing import Literal, TypeAlias

from msgspec import Struct

from rainbow_engine import Game

from ..protocol.errors import Refusal
from ..rooms import lifecycle
from ..rooms.codes import no_such_room
from ..rooms.result import Result
from ..rooms.room import Entry, Room, Step
from ..rooms.state import State, fold_room, fold_step, status_after, time_of
from ..rooms.views import Delay
from ..store import entries, keys, rooms
from ..store.client import Store, StoreDown
from ..store.steps import StepWriter
from .attendance import Attendance
from .audience import Audience, Viewer
from .hooks import Modes
from .names import Names

Verdict: TypeAlias = Literal["stored", "ahead", "stale", "late", "taken"] | Refusal
"""What became of a step. `ahead` is stored too, but after entries that are not yet seen here."""


class Replica:
    state: State
    """Exists once `loaded`, which it is from the first `sync` on."""

    def __init__(
        self,
        code: str,
        store: Store,
        steps: StepWriter,
        modes: Modes,
        audience: Audience,
        attendance: Attendance,
    ) -> None:
        self.code = code
        self.loaded = self.closed = False
        self.on_change: Callable[[], None] | None = None
        """Called when something may have become due, or due sooner."""
        self.read_at = 0
        """Everything stored before this time is in `state`."""
        self.owed: Result | None = None
        self.steps_in_flight = 0
        self.names = Names(store)
        self._group, self._keys = store.layout.group_of(code), keys.of_room(code)
        self._store, self._steps, self._modes = store, steps, modes
        self._audience, self._attendance = audience, attendance
        self._reading = asyncio.Lock()
        self._reads_begun = self._last_read_done = 0
        self._deadline = 0
        self._trim_points: list[str] = []

    async def sync(self, claimant: Viewer | None = None) -> None:
        """Catch up with all that was stored before this call. Raises Refusal.

        A `claimant` becomes the newest connection to its player's seat.
        """
        begun = self._reads_begun
        async with self._reading:
            if self._attendance.withdrawn:
                raise StoreDown
            if claimant is None and self._last_read_done > begun:
                return
            self._reads_begun = number = self._reads_begun + 1
            cursor = self.state.entry if self.loaded else None
            found = await self._read(cursor, claimant.player if claimant else "")
            if claimant:
                claimant.claim = found.claims[claimant.player]
            while cursor and found.entries and found.entries[0][0] == cursor:
                # Entries taken in while the page was on its way no longer follow, and so pass.
                for (previous, _), (entry_id, entry) in pairwise(found.entries):
                    if previous == self.state.entry:
                        self.apply(previous, entry_id, entry)
                cursor = found.entries[-1][0]
                if cursor == found.last:
                    break
                found = await self._read(cursor)
            else:
                found = await self._refold(None if cursor else found)
            self.read_at, self.owed, self._last_read_done = found.at, found.owed, number
            self._audience.set_claims(found.claims)
            self._attendance.set_others(found.presence, found.presence_mark)
            self._changed()

    async def withdraw(self) -> None:
        """Tell the store that this process has nobody in the room."""
        async with self._reading:
            self._attendance.set_reported(None)
            await rooms.withdraw(self._store, self.code)

    def apply(self, previous: str, entry_id: str, entry: Entry, played: Game | None = None) -> bool:
        """Take in an entry known to be stored. False if that must wait for a `sync`."""
        if not self.loaded or previous != self.state.entry:
            return False
        if type(entry) is Room and not self.names.cover(entry):
            return False
        self.state = state = self._fold(self.state, entry_id, entry, played)
        if not self._audience.show_move(state):
            self._audience.show(state)
            self._changed()
        elif state.race and state.race.done and state.racing_bots():
            self._changed()  # The bots may be left alone, and playing them out may have failed.
        return True

    def submit(
        self, step: Step, game: Game, claim: int | None, then: Callable[[Verdict], None]
    ) -> None:
        """Store a step that was checked against the present state, show it, and call `then`."""
        state, timer = self.state, None
        assert state.race
        if status_after(game, step.move) != "racing":
            # This may end the race, and this process may die before it has seen to that.
            timer = self._store.now()
        elif claim is None:
            timer = lifecycle.check_due(state, self._store.now())
        self.steps_in_flight += 1
        previous, pending = state.race.runs[step.seat].entry, _PendingStep(self, step, game, then)
        self._steps.add(
            pending, state.room, self._group, self._keys, claim, previous, self._deadline, timer
        )

    async def append(self, step: Step, game: Game, claim: int | None) -> bool:
        """`submit`, awaited, and then caught up. Whether it was stored. Raises Refusal."""
        answer: asyncio.Future[Verdict] = asyncio.get_running_loop().create_future()
        self.submit(step, game, claim, lambda v: None if answer.done() else answer.set_result(v))
        verdict = await answer
        if isinstance(verdict, Refusal):
            raise verdict.copy()
        if verdict != "stored":
            await self.sync()
        return verdict in ("stored", "ahead")

    def first_needed(self) -> str | None:
        """The oldest entry that any process still needs, delayed spectators' included."""
        horizon, points = self._store.now() - self._store.timings.delay, self._trim_points
        while len(points) > 1 and time_of(points[1]) < horizon:
            del points[0]
        return points[0] if points else None

    def _changed(self) -> None:
        # A move that does not pass through here brings the race's end no nearer.
        self._deadline = self.state.open_until(self.read_at)
        if self.on_change:
            self.on_change()

    async def _read(self, cursor: str | None, claimant: str = "") -> rooms.Snapshot:
        report, self._attendance.listed = self._attendance.report(), True
        found = await rooms.read(self._store, self.code, cursor, report, claimant)
        if found is None or not (found.entries or cursor):
            self._attendance.listed = found is not None
            raise no_such_room()
        self._attendance.set_reported(report)
        present = [self.state.room] if self.loaded else []
        await self.names.read([*present, *(entry for _, entry in found.entries)])
        self._audience.set_names(self.names.known)
        return found

    async def _refold(self, found: rooms.Snapshot | None) -> rooms.Snapshot:
        """Read the log from its start: at first, and when it no longer holds what was followed."""
        found = found or await self._read(None)
        self._trim_points.clear()
        state = self._fold(None, *found.entries[0])
        delay = Delay(state)
        while True:
            for entry_id, entry in found.entries[1:]:
                state = self._fold(state, entry_id, entry)
                delay.add(state)
            if state.entry == found.last:
                break
            found = await self._read(state.entry)
            if not found.entries or found.entries[0][0] != state.entry:
                return await self._refold(None)
        self.state, self.loaded = state, True
        self._audience.reset(state, delay)
        return found

    def _fold(
        self, state: State | None, entry_id: str, entry: Entry, played: Game | None = None
    ) -> State:
        try:
            if isinstance(entry, Step):
                return fold_step(state, entry_id, entry, played)
            if entry.phase in ("lobby", "countdown"):
                self._trim_points.append(entry_id)
            return fold_room(state, entry_id, entry, self._modes)
        except (ValueError, LookupError):
            raise entries.NewerData from None


class _PendingStep(Struct, gc=False):
    replica: Replica
    step: Step
    game: Game
    then: Callable[[Verdict], None]

    def stored(self, previous: str, entry_id: str) -> None:
        self.replica.steps_in_flight -= 1
        shown = self.replica.apply(previous, entry_id, self.step, self.game)
        self.then("stored" if shown else "ahead")

    def refused(self, why: str | Refusal) -> None:
        self.replica.steps_in_flight -= 1
        self.then(why)  # type: ignore[arg-type]
