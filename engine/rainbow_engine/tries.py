"""How a try at a deal may go from some position: a sample of playouts, with their lengths."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from .moves import DRAW, Move
from .plain_player import Lapses
from .playouts import play_out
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
    chance = Random(0).random
    return tuple(_measured(*play_out(position, LAPSES, chance)) for _ in range(count))


def _measured(moves: list[Move], score: int) -> Try:
    end = len(moves)
    if score == 52:
        # The table sends the last cards up in one step.
        while end > 1 and moves[end - 2].target == "f" and moves[end - 2].source != "r":
            end -= 1
    else:
        while end and moves[end - 1] is DRAW:
            end -= 1
    draws = moves[:end].count(DRAW)
    return Try(score, end, end - draws + draws * DRAW_EFFORT)
