"""Playing the seats that the server itself holds.

The next move follows from what is stored, so any process can make it, and the store takes it
only once. The process that made the last one goes first; the others stand by in case it has died.
"""

import asyncio
from collections.abc import Callable
from functools import partial

from ..protocol.errors import Refusal
from ..rooms.room import STOP, Step
from ..solving.fair_queue import Visitor
from .hooks import Hooks, Strategy
from .replica import Replica

STAND_BY_MS = 800
POLL_MS = 200


async def play(
    replica: Replica,
    mode: Hooks,
    now: Callable[[], int],
    player: str,
    visitor: Visitor,
    goes_on: Callable[[bool], bool],
) -> None:
    """Play until the bot is done, or `goes_on`, told whether this process leads, says no."""
    room, leading, strategy = replica.state.room, True, None
    seat = room.seat(player)
    while seat and _is_racing(replica, player) and replica.state.room.setup == room.setup:
        if not goes_on(leading):
            return
        try:
            strategy = strategy or await mode.strategy(room, seat, visitor)
            hold_back, wanted = 0 if leading else STAND_BY_MS, partial(goes_on, leading)
            leading = await _step(replica, now, player, strategy, hold_back, wanted)
        except Refusal:
            await asyncio.sleep(STAND_BY_MS / 1000)


async def _step(
    replica: Replica,
    now: Callable[[], int],
    player: str,
    strategy: Strategy,
    hold_back: int,
    wanted: Callable[[], bool],
) -> bool:
    """Whether this process made the next step."""
    state = replica.state
    race, setup, seat = state.race, state.room.setup, state.index(player)
    if race is None or setup is None or seat is None or not state.is_racing(player):
        return False
    run, (ms, move) = race.runs[seat], await strategy(state, seat)
    while replica.state.run_of(player) is run and _is_racing(replica, player) and wanted():
        if (wait := setup.starts_at + ms + hold_back - now()) > 0:
            await asyncio.sleep(min(wait, POLL_MS) / 1000)
            continue
        game = run.game if move == STOP else run.game.play(move)
        if await replica.append(Step(seat, move), game, None):
            return True
        await asyncio.sleep(POLL_MS / 1000)
    return False


def _is_racing(replica: Replica, player: str) -> bool:
    return not replica.closed and replica.state.is_racing(player)
