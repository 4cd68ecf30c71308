"""Telling racers that they are stuck. It goes by the cards that they have seen, and no others."""

import asyncio
import time
from contextlib import suppress

from rainbow_engine import Game, rules

from ..protocol.errors import Refusal
from ..protocol.messages import Stuck
from ..solving.process import SearchProcess
from .audience import Viewer
from .replica import Replica

PAUSE_SECONDS = 0.5
"""A racer who is moving faster than this is not wondering what to do."""
LONGEST_WAIT_SECONDS = 5.0
"""Unless they are only turning the stock over and over."""


class StuckChecks:
    def __init__(self, process: SearchProcess) -> None:
        self._process = process
        self.moved: dict[Viewer, Replica] = {}
        """Racers to look at. Adding to this is all that a move pays for."""
        self._waiting: dict[Viewer, tuple[Replica, float, float]] = {}
        """For each racer who may be stuck: their room, since when, and their latest move's time."""

    async def run(self) -> None:
        while True:
            await asyncio.sleep(PAUSE_SECONDS / 2)
            self._sort_out_moved(time.monotonic())
            await self._check_those_due(time.monotonic())

    def _sort_out_moved(self, now: float) -> None:
        moved, self.moved = self.moved, {}
        for viewer, replica in moved.items():
            run, earlier = replica.state.run_of(viewer.player), self._waiting.pop(viewer, None)
            if run and not _plainly_not_stuck(run.game):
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
        stuck = await self._process.ask_about("stuck", state, player)
        # If they have moved meanwhile, that move is checked in its turn.
        if stuck and viewer.present and replica.state.run_of(player) is run:
            viewer.send(Stuck(setup.id, run.n))


def _plainly_not_stuck(game: Game) -> bool:
    if game.unseen_stock:
        return True
    at = game.position
    for pile in (at.waste, at.reserve, *at.tableau):  # noqa: SIM110 - a generator costs more
        if pile and rules.goes_up(at, pile[-1]):
            return True
    return False
