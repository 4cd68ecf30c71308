"""How a try at a deal may go from some position: a sample of playouts, with their lengths."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from .moves import DRAW, Move, read_move
from .plain_player import Lapses
from .playouts import Player
from .position import Position
from .solver import decide
from .steps import moves_of

DRAW_EFFORT = 0.6
"""Turning a card takes this share of the time of moving one."""
PLAIN = Lapses(any_move=0.01, waste_build=0.1)
CARELESS = Lapses(any_move=0.12, waste_build=0.3)
PLAN_STATES = 400


class Try(NamedTuple):
    score: int
    moves: int
    effort: float
    """Its length in card moves. A lost try ends at its last progress."""


@lru_cache(maxsize=2048)
def tries_from(position: Position, count: int, lapses: Lapses) -> tuple[Try, ...]:
    """The same position always gives the same tries."""
    player = Player(position, lapses, Random(0).random)
    return tuple(_measured(player.play(), player.line) for _ in range(count))


@lru_cache(maxsize=2048)
def planned_try(position: Position) -> Try | None:
    """A win that a short search finds, as a racer who thinks ahead might."""
    verdict, steps, _ = decide(position, PLAN_STATES)
    if verdict != "winnable":
        return None
    return _measured(52, [read_move(move) for move in moves_of(position, steps)])


def _measured(score: int, moves: list[Move]) -> Try:
    end = len(moves)
    if score == 52:
        # The table sends the last cards up in one step.
        while end > 1 and moves[end - 2].target == "f" and moves[end - 2].source != "r":
            end -= 1
    else:
        while end and moves[end - 1].target != "f" and moves[end - 1].source != "r":
            end -= 1
    draws = moves[:end].count(DRAW)
    return Try(score, end, end - draws + draws * DRAW_EFFORT)
