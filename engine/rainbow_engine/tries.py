"""How a try at a deal may go from some position: a sample of playouts, with their lengths."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from . import rules
from .moves import DRAW
from .plain_player import Lapses, plain_move
from .position import Position

DRAW_EFFORT = 0.6
"""Turning a card takes this share of the time of moving one."""
LAPSES = Lapses(any_move=0.02, waste_build=0.12)


class Try(NamedTuple):
    score: int
    moves: int
    effort: float
    """Its length in card moves. A lost try ends at its last card move: the racer is then stuck."""


@lru_cache(maxsize=2048)
def tries_from(position: Position, count: int) -> tuple[Try, ...]:
    """The same position always gives the same tries."""
    return tuple(_play(position, Random(number)) for number in range(count))


def _play(position: Position, rng: Random) -> Try:
    moves = draws = idle = 0
    while move := plain_move(position, idle, LAPSES, rng.random):
        if not position.stock and rules.can_finish(position):
            return Try(52, moves + draws + 1, moves + (draws + 1) * DRAW_EFFORT)
        position = rules.play(position, move)
        if move is DRAW:
            idle, draws = idle + 1, draws + 1
        else:
            idle, moves = 0, moves + 1
    draws -= idle
    return Try(position.score, moves + draws, moves + draws * DRAW_EFFORT)
