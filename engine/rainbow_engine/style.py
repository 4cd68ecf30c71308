"""Whether a racer plays carelessly, plainly or with a plan, judged by the moves they pass over."""

from collections.abc import Iterable
from math import exp, log
from typing import NamedTuple

from .moves import DRAW, Move
from .playouts import obvious_moves
from .position import Position


class Style(NamedTuple):
    careless: float
    plain: float
    careful: float


PRIOR = Style(0.25, 0.5, 0.25)
# How often each style does so when it could. These were counted from the three bots' play.
OVERLOOKS = Style(0.11, 0.012, 0.04)
"""Draws, though a card can go up."""
PREFERS = Style(0.045, 0.013, 0.13)
"""Otherwise passes over the most obvious move."""
LEAVES_WASTE = Style(0.3, 0.1, 0.1)
"""Draws, though the waste's card fits on a pile."""


def style_of(decisions: Iterable[tuple[Position, Move]]) -> Style:
    """The probability of each style, by Bayes's rule."""
    weights = [log(share) for share in PRIOR]

    def note(rates: Style, happened: bool) -> None:
        for style, rate in enumerate(rates):
            weights[style] += log(rate if happened else 1 - rate)

    for position, move in decisions:
        if not (obvious := obvious_moves(position)):
            continue
        first = obvious[0]
        if first.source == "w" and first.target != "f":
            note(LEAVES_WASTE, move == DRAW)
            continue
        overlooked = first.target == "f" and move == DRAW
        if first.target == "f":
            note(OVERLOOKS, overlooked)
        if not overlooked:
            note(PREFERS, _kind(move) != _kind(first))
    shares = [exp(weight - max(weights)) for weight in weights]
    return Style(*(share / sum(shares) for share in shares))


def _kind(move: Move) -> tuple[str, bool]:
    """Which of two like piles is chosen says nothing."""
    return move.source[0], move.target == "f"
