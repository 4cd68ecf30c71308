"""Changing a room: on request, and when its time comes. Any process may, and the store decides."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from ..protocol.errors import Refusal
from ..protocol.messages import RESTARTING, Refused
from ..rooms import aliases, bot_rules, host, lifecycle, lobby
from ..rooms.room import STOP, Deal, Room, Step
from ..rooms.state import State
from ..solving.dealer import Dealer
from ..store.client import ServerBusy, Store, StoreDown
from ..store.steps import StepWriter
from ..tasks import Tasks
from .attendance import Attendance
from .audience import Audience
from .bot_limits import BotLimits
from .hooks import Modes
from .replica import Replica
from .room_bots import RoomBots
from .writer import RoomWriter

TRIES = 40
RETRY_MS = 100
LONGEST_DEAL_RETRY_MS = 1_000


class LiveRoom:
    def __init__(
        self,
        code: str,
        store: Store,
        steps: StepWriter,
        writer: RoomWriter,
        dealer: Dealer,
        modes: Modes,
        tasks: Tasks,
        bot_limits: BotLimits,
    ) -> None:
        self.code = code
        self.audience = Audience(store.now)
        self.attendance = Attendance(self.audience)
        self.replica = Replica(code, store, steps, modes, self.audience, self.attendance)
        self.replica.on_change = self.schedule
        self.bots = RoomBots(self.replica, self.attendance, modes, bot_limits, tasks, store.now)
        self.holds = 0
        """Tasks at work on the room. It stays open while there are any."""
        self._store, self._writer, self._dealer = store, writer, dealer
        self._modes, self._tasks = modes, tasks
        self._changing = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at: int | None = None
        self._running_due = False
        self._pause_until = 0

    @property
    def state(self) -> State:
        return self.replica.state

    @property
    def is_idle(self) -> bool:
        return not (self.holds or self.audience or self.bots.are_busy)

    async def change(self, edit: Callable[[Room], Room]) -> None:
        """Store the room that `edit` makes of the present one. Raises Refusal.

        `edit` may be called more than once. Each time, `state` is that of the room it is given.
        """
        async with self._changing:
            deals: dict[object, Deal] = {}
            for _ in range(TRIES):
                await self.replica.sync()
                if await self._writer.deliver_owed(self.replica):
                    continue
                before = self.state
                room = lifecycle.limit_changes(before, edit(self._with_absences(before.room)))
                if before.room.setup and room.phase == "lobby":
                    room = before.rules.after_race(room, before.room.setup)
                room = lifecycle.after_result(before, room)
                if before.rules.configurable:
                    room = aliases.assign(room, before.room)
                room = await self._with_deal(before, room, deals)
                if room == before.room or await self._writer.write(self.replica, before, room):
                    return
        raise ServerBusy

    async def stop_run(self, seat: int, player: str) -> None:
        """Stop a racer who has not asked to, if they are racing. Raises Refusal."""
        for _ in range(TRIES):
            state, run = self.state, self.state.run_of(player)
            time_is_up = self.replica.read_at >= (state.ends_at() or 0)
            if run is None or time_is_up or not state.is_racing(player):
                return
            await self.replica.append(Step(seat, STOP), run.game, None)
        raise ServerBusy

    def refresh(self) -> None:
        """Catch up in the background."""
        self._tasks.start(self._catch_up())

    def close(self) -> None:
        self.replica.closed, self.replica.on_change = True, None
        self.bots.release()
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def run_due(self) -> None:
        """Do whatever is due."""
        self.audience.show_late()
        due, phase = self._change_due(), self.state.room.phase
        if due is not None and due <= self._store.now():
            try:
                if self.state.rules.rated:
                    await self.play_out()
                elif not self.bots.are_playing:
                    await self.bots.catch_up(self.change)
                else:
                    await self.bots.settled()
                # A race that has only now come to light must not end before its bots are seen to.
                await self.change(lambda r: self._next_phase_if_due(r) if r.phase == phase else r)
            except Refusal as refusal:
                if refusal.code != "not_allowed":
                    raise
                # The mode will not deal, and no request is waiting to be told so.
                await self.change(lobby.call_off_start)
                error = Refused(refusal.code, refusal.reason, refusal.message, about="rematch")
                for viewer in self.audience.racers.values():
                    viewer.send(error)
            if not self.audience:
                self.start_bots()

    def start_bots(self) -> None:
        if not self.replica.closed:
            self.bots.start(self.change)

    async def play_out(self) -> None:
        """If only bots are racing, end the race now as it would have ended. Raises Refusal."""
        await self.bots.play_out(self.change)

    def check_due(self) -> int | None:
        """When some process must next look at the room. Resting bots need no looking after."""
        if self.bots.may_play() or bot_rules.keep_people_waiting(self.state):
            return lifecycle.check_due(self.state, self._store.now())
        return lifecycle.phase_due(self.state)

    def schedule(self) -> None:
        """A timer that fires early does no harm, so it is only ever brought forward."""
        if self.attendance:
            self.start_bots()
        if self._running_due or self.replica.closed:
            return
        due = min(filter(None, (self._change_due(), self.audience.due())), default=None)
        if due is not None and (self._timer_at is None or due < self._timer_at):
            self._set_timer(due)

    def check_timer(self, now: int) -> None:
        """The timer runs on this machine's clock, and the store's may have jumped ahead of it."""
        if self._timer_at is not None and self._timer_at <= now:
            self._set_timer(self._timer_at)

    def _set_timer(self, due: int) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer_at, seconds = due, max(due - self._store.now(), 0) / 1000
        self._timer = asyncio.get_running_loop().call_later(seconds, self._timer_fired)

    def _timer_fired(self) -> None:
        self._timer = self._timer_at = None
        due = self._change_due()
        if due is not None and due <= self._store.now():
            self._running_due = True
            self._tasks.start(self._run_due_and_schedule())
        else:
            # This comes once for every move that spectators are shown late, so it takes no task.
            self.audience.show_late()
            self.schedule()

    async def _run_due_and_schedule(self) -> None:
        try:
            await self.run_due()
        except Refusal:
            self._pause_until = self._store.now() + RETRY_MS
        finally:
            self._running_due = False
            self.schedule()

    async def _catch_up(self) -> None:
        try:
            # If the store is down, the heartbeat comes back to the room.
            with suppress(StoreDown):
                if not self.replica.closed:
                    await self.replica.sync()
        except Refusal as refusal:
            # Lost with the store's data, or written by a newer release. Rejoining says which.
            self.audience.dismiss(RESTARTING, refusal.message)
            self.close()

    def _with_absences(self, room: Room) -> Room:
        # In an empty room nobody waits for a seat, so its players may take their time.
        if not self.attendance:
            return room
        present, store = self.attendance.everyone, self._store
        if returned := self._former_host_here(room):
            room = host.take_back(room, returned)
        return lifecycle.note_absence(room, present, store.now(), store.timings)

    def _former_host_here(self, room: Room) -> str | None:
        """One who never went, but looked absent while this process could not reach the store."""
        for player in room.former_hosts:
            if any(not viewer.changing for viewer in self.audience.watching.get(player, ())):
                return player
        return None

    async def _with_deal(self, before: State, room: Room, deals: dict[object, Deal]) -> Room:
        """Begin the countdown if all is set. After a race the lobby is stored, and seen, first."""
        self._dealer.expect(room.settings, room.custom_seed)
        if before.room.phase != "lobby" or not lifecycle.wants_deal(room):
            return room
        self.bots.check_limits(room)

        async def new_deal() -> Deal | None:
            # A change that is tried again must not use up another deal.
            wanted, visitors = (room.settings, room.custom_seed), [self.attendance.visitor(room)]
            if wanted not in deals and (deal := await self._dealer.deal(*wanted, visitors)):
                deals[wanted] = deal
            return deals.get(wanted)

        now = self._store.now()
        if lifecycle.may_deal(before, now):
            starts_at = now + self._store.timings.countdown
            if setup := await self._modes[room.kind].set_up(room, starts_at, new_deal):
                return lifecycle.count_down(room, setup)
        # Many rooms asking quickly would take the processor from the search for their deals.
        waited = now - before.at if room.dealing else 0
        self._pause_until = now + min(RETRY_MS + waited // 8, LONGEST_DEAL_RETRY_MS)
        return replace(room, dealing=True)

    def _next_phase_if_due(self, room: Room) -> Room:
        due = lifecycle.phase_due(self.state)
        return lifecycle.next_phase(room) if due is not None and due <= self._store.now() else room

    def _change_due(self) -> int | None:
        room, due = self.state.room, lifecycle.phase_due(self.state)
        if self.replica.owed and room.phase == "racing":
            # A race that was played out has ended before its time.
            due = self.replica.read_at
        elif due is None and self.audience:
            now, present, timings = self._store.now(), self.attendance.everyone, self._store.timings
            wanted = lifecycle.wants_deal(room) or self._former_host_here(room)
            due = now if wanted else lifecycle.absence_due(room, present, now, timings)
        return due and max(due, self._pause_until)
