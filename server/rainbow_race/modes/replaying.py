"""For modes in which a seat replays a run from a record."""

from ..live.hooks import Strategy
from ..rooms.bot_rules import Plan
from ..rooms.record import Record
from ..rooms.room import STOP, Room, Seat
from ..rooms.state import State
from ..solving.fair_queue import Visitor
from ..store import records
from .base import Mode


class Replaying(Mode):
    async def strategy(self, room: Room, seat: Seat, visitor: Visitor) -> Strategy:
        steps = await self._run_of(seat)

        async def next_step(state: State, index: int) -> tuple[int, str]:
            assert state.race
            return steps[min(state.race.runs[index].n, len(steps) - 1)]

        return next_step

    async def rest_of_run(
        self, state: State, index: int, visitor: Visitor, until_ms: int | None
    ) -> Plan:
        assert state.race
        return (await self._run_of(state.room.seats[index]))[state.race.runs[index].n :]

    async def _run_of(self, seat: Seat) -> Plan:
        assert seat.ghost
        record = await records.record(self.store, seat.ghost.race, sealed_too=True)
        return steps_of(record, seat.ghost.racer) if record else [(0, STOP)]


def steps_of(record: Record, racer: int) -> list[tuple[int, str]]:
    """The run's steps with their times. They end in a stop, which a finisher never reaches."""
    moves = record.racers[racer].moves
    return moves if moves and moves[-1][1] == STOP else [*moves, (record.ended_ms, STOP)]
