"""Telling racers that they are stuck. It goes by the cards that they have seen, and no others."""

import asyncio
import time
from contextlib import suppress

from rainbow_engine import Game
from rainbow_engine.rules import goes_up
from rainbow_engine.stuck import may_be_stuck

from ..protocol.errors import Refusal
from ..protocol.messages import Stuck
from ..solving.process import SearchProcess
from ..tasks import Tasks
from .audience import Viewer
from .replica import Replica

PAUSE_SECONDS = 0.6
"""A racer who is moving faster than this is not wondering what to do."""
LONGEST_WAIT_SECONDS = 5.0
"""Unless they are only turning the stock over and over."""


def needs_search(game: Game) -> bool:
    """False if the racer is plainly not stuck, as when drawing will turn a card that goes up.

    A search costs several times what a move does, and at a person's pace every move is a pause.
    """
    if not may_be_stuck(game):
        return False
    at = game.position
    to_come = at.stock if at.redeals == 0 else at.stock + at.waste
    return at.variant.draw > 1 or not any(goes_up(at, card) for card in to_come)


class StuckChecks:
    def __init__(self, process: SearchProcess, tasks: Tasks) -> None:
        self._process, self._tasks = process, tasks
        self._checking: set[Viewer] = set()
        self.moved: dict[Viewer, Replica] = {}
        """Racers who may have become stuck. Adding to this is all that a move pays for."""
        self._waiting: dict[Viewer, tuple[Replica, float, float]] = {}
        """For each racer who may be stuck: their room, since when, and their latest move's time."""

    async def run(self) -> None:
        while True:
            await asyncio.sleep(PAUSE_SECONDS / 3)
            self._take_moved(time.monotonic())
            self._check_those_due(time.monotonic())

    def _take_moved(self, now: float) -> None:
        moved, self.moved = self.moved, {}
        for viewer, replica in moved.items():
            earlier = self._waiting.get(viewer)
            self._waiting[viewer] = (replica, earlier[1] if earlier else now, now)

    def _check_those_due(self, now: float) -> None:
        for viewer, (replica, since, latest) in list(self._waiting.items()):
            due = min(latest + PAUSE_SECONDS, since + LONGEST_WAIT_SECONDS)
            if due <= now and viewer not in self._checking:
                del self._waiting[viewer]
                if (run := replica.state.run_of(viewer.player)) and needs_search(run.game):
                    self._checking.add(viewer)
                    self._tasks.start(self._check(replica, viewer))

    async def _check(self, replica: Replica, viewer: Viewer) -> None:
        try:
            with suppress(Refusal):
                await self._tell_if_stuck(replica, viewer)
        finally:
            self._checking.discard(viewer)

    async def _tell_if_stuck(self, replica: Replica, viewer: Viewer) -> None:
        state, player = replica.state, viewer.player
        run, seat, setup = state.run_of(player), state.index(player), state.room.setup
        if not (viewer.present and run and setup and state.is_racing(player)) or seat is None:
            return
        job = (viewer.visitor, "stuck", state, seat)
        stuck = may_be_stuck(run.game) and await self._process.ask_about(*job)
        # If they have moved meanwhile, that move is checked in its turn.
        if stuck and viewer.present and replica.state.run_of(player) is run:
            viewer.send(Stuck(setup.id, run.n))
