"""Telling racers that they are stuck. It goes by the cards that they have seen, and no others."""

import asyncio
import time
from contextlib import suppress

from rainbow_engine.stuck import may_be_stuck

from ..protocol.errors import Refusal
from ..protocol.messages import Stuck
from ..solving.process import SearchProcess
from .audience import Viewer
from .replica import Replica

PAUSE_SECONDS = 0.6
"""A racer who is moving faster than this is not wondering what to do."""
LONGEST_WAIT_SECONDS = 5.0
"""Unless they are only turning the stock over and over."""


class StuckChecks:
    def __init__(self, process: SearchProcess) -> None:
        self._process = process
        self.moved: dict[Viewer, Replica] = {}
        """Racers who may have become stuck. Adding to this is all that a move pays for."""
        self._waiting: dict[Viewer, tuple[Replica, float, float]] = {}
        """For each racer who may be stuck: their room, since when, and their latest move's time."""

    async def run(self) -> None:
        while True:
            await asyncio.sleep(PAUSE_SECONDS / 3)
            self._take_moved(time.monotonic())
            await self._check_those_due(time.monotonic())

    def _take_moved(self, now: float) -> None:
        moved, self.moved = self.moved, {}
        for viewer, replica in moved.items():
            earlier = self._waiting.get(viewer)
            self._waiting[viewer] = (replica, earlier[1] if earlier else now, now)

    async def _check_those_due(self, now: float) -> None:
        for viewer, (replica, since, latest) in list(self._waiting.items()):
            if min(latest + PAUSE_SECONDS, since + LONGEST_WAIT_SECONDS) <= now:
                del self._waiting[viewer]
                with suppress(Refusal):
                    await self._check(replica, viewer)

    async def _check(self, replica: Replica, viewer: Viewer) -> None:
        state, player = replica.state, viewer.player
        run, setup = state.run_of(player), state.room.setup
        if not viewer.present or run is None or setup is None or not state.is_racing(player):
            return
        stuck = may_be_stuck(run.game) and await self._process.ask_about("stuck", state, player)
        # If they have moved meanwhile, that move is checked in its turn.
        if stuck and viewer.present and replica.state.run_of(player) is run:
            viewer.send(Stuck(setup.id, run.n))
