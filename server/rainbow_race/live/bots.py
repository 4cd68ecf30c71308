"""Playing the seats that the server itself holds.

The next move follows from what is stored, so any process can make it, and the store takes it
only once. The process that made the last one goes first; the others stand by in case it has died.
"""

import asyncio
from collections.abc import Callable

from ..protocol.errors import Refusal
from ..rooms.room import STOP, Step
from .audience import Audience
from .hooks import Hooks, Strategy
from .replica import Replica

STAND_BY_MS = 800
POLL_MS = 200


async def play(
    replica: Replica, audience: Audience, mode: Hooks, now: Callable[[], int], player: str
) -> None:
    """Play until the bot is done, or another process is playing it and nobody here is watching."""
    room, leading, strategy = replica.state.room, True, None
    seat = room.seat(player)
    while seat and _is_racing(replica, player) and replica.state.room.setup == room.setup:
        if not leading and not audience:
            return
        try:
            strategy = strategy or await mode.strategy(room, seat)
            leading = await _step(replica, now, player, strategy, 0 if leading else STAND_BY_MS)
        except Refusal:
            await asyncio.sleep(STAND_BY_MS / 1000)


async def _step(
    replica: Replica, now: Callable[[], int], player: str, strategy: Strategy, hold_back: int
) -> bool:
    """Whether this process made the next step."""
    state = replica.state
    race, setup, seat = state.race, state.room.setup, state.index(player)
    if race is None or setup is None or seat is None or not state.is_racing(player):
        return False
    run, (ms, move) = race.runs[seat], strategy(race, seat)
    while replica.state.run_of(player) is run and _is_racing(replica, player):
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
