"""When a room's bots play, rest, catch up, or are played out to the end.

With nobody connected they rest, and cost nothing. When someone returns, or time is up, the steps
that they would have made are worked out and stored with their times, so resting changes no result.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeAlias

from ..protocol.errors import Refusal
from ..rooms import bot_rules
from ..rooms.bot_rules import Plan
from ..rooms.room import STOP, Room
from ..rooms.state import State
from ..solving.fair_queue import Visitor
from ..tasks import Tasks
from . import bots
from .attendance import Attendance
from .bot_limits import BotLimits
from .hooks import Modes
from .replica import Replica

Change: TypeAlias = Callable[[Callable[[Room], Room]], Awaitable[None]]
"""The room's own `change`. Keeping it here would make a reference cycle."""


class RoomBots:
    def __init__(
        self,
        replica: Replica,
        attendance: Attendance,
        modes: Modes,
        limits: BotLimits,
        tasks: Tasks,
        now: Callable[[], int],
    ) -> None:
        self._replica, self._attendance, self._modes = replica, attendance, modes
        self._limits, self._tasks, self._now = limits, tasks, now
        self._playing: set[str] = set()
        self._counted: tuple[Visitor, int] | None = None
        self._working_out = asyncio.Lock()
        self._playing_out = False

    @property
    def are_playing(self) -> bool:
        """Whether this process is playing any."""
        return bool(self._playing)

    @property
    def are_busy(self) -> bool:
        """Whether the room must stay open for them."""
        return self.are_playing or self._playing_out or self._working_out.locked()

    def may_play(self) -> bool:
        return not bot_rules.may_rest(self._replica.state, self._attendance.everyone, self._now())

    def check_limits(self, room: Room) -> None:
        """Raises Refusal if this lobby's bots would be too many."""
        self._limits.check(self._attendance.visitor(room), bot_rules.number_in(room))

    def start(self, change: Change) -> None:
        """Play whichever bots should be playing. It may be called at any time."""
        state = self._replica.state
        racing = state.racing_bots()
        if not racing and state.room.phase != "countdown":
            self.release()
            return
        if self.may_play() and self._count():
            waking = not self._playing
            for player in set(racing) - self._playing:
                self._playing.add(player)
                self._tasks.start(self._play(player, change, waking))
        if not self._playing_out and bot_rules.keep_people_waiting(state):
            self._playing_out = True
            self._tasks.start(self._try_to_play_out(change))

    def release(self) -> None:
        """They no longer count towards anyone's limit."""
        if self._counted:
            self._limits.add(self._counted[0], -self._counted[1])
            self._counted = None

    async def catch_up(self, change: Change) -> None:
        """If they have been resting, store the steps that they have missed. Raises Refusal."""
        async with self._working_out:
            began, now = self._replica.state, self._now()
            if began.room.setup and bot_rules.have_rested(began, now) and self._result_matters():
                plans = await self._plans(began, now - began.room.setup.starts_at)
                await change(lambda r: bot_rules.catch_up(self._replica.state, r, began, plans))

    async def settled(self) -> None:
        """Wait until no steps are being worked out."""
        if self._playing:
            # Bots that were started in this turn of the loop have yet to take the lock.
            await asyncio.sleep(0)
        async with self._working_out:
            pass

    async def play_out(self, change: Change) -> None:
        """If only bots are racing, end the race now as it would have ended. Raises Refusal."""
        async with self._working_out:
            began, now = self._replica.state, self._now()
            if not (began.race and bot_rules.may_play_out(began, now)):
                return
            plans: dict[int, Plan] = {seat: [(0, STOP)] for seat in bot_rules.racing_seats(began)}
            if self._result_matters():
                plans = await self._plans(began, None)
            await change(lambda r: bot_rules.play_out(self._replica.state, r, began, plans, now))

    def _result_matters(self) -> bool:
        return bot_rules.result_matters(self._replica.state, self._attendance.everyone)

    def _count(self) -> bool:
        """Count them towards a visitor's limit. False if they are over it, and so must rest."""
        if self._counted is None:
            room = self._replica.state.room
            visitor, number = self._attendance.visitor(room), bot_rules.number_in(room)
            if not (number and self._limits.allows(visitor, number)):
                return False
            self._limits.add(visitor, number)
            self._counted = visitor, number
        return True

    async def _plans(self, began: State, until_ms: int | None) -> dict[int, Plan]:
        mode, visitor = self._modes[began.room.kind], self._attendance.visitor(began.room)
        plans: dict[int, Plan] = {}
        for seat in bot_rules.racing_seats(began):
            plan = await mode.rest_of_run(began, seat, visitor, until_ms)
            plans[seat] = [step for step in plan if until_ms is None or step[0] <= until_ms]
        return plans

    async def _play(self, player: str, change: Change, waking: bool) -> None:
        replica, attendance = self._replica, self._attendance

        def goes_on(leading: bool) -> bool:
            if attendance:
                return True
            # If it has fallen behind, the process of whoever has returned is catching it up.
            left_behind = attendance.others and bot_rules.have_rested(replica.state, self._now())
            return leading and self.may_play() and not left_behind

        try:
            if waking:
                with suppress(Refusal):
                    await self.catch_up(change)
            mode, room = self._modes[replica.state.room.kind], replica.state.room
            visitor = self._counted[0] if self._counted else attendance.visitor(room)
            await bots.play(replica, mode, self._now, player, visitor, goes_on)
        finally:
            self._playing.discard(player)
            if not self._playing and replica.state.room.phase != "countdown":
                self.release()

    async def _try_to_play_out(self, change: Change) -> None:
        # If it fails, a bot's next step or the room's timer brings another try.
        try:
            with suppress(Refusal):
                await self.play_out(change)
        finally:
            self._playing_out = False
