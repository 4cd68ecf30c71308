"""What a racer's moves so far say of them: where they stand, and how fast they play."""

from collections.abc import Sequence
from math import exp, sqrt
from typing import NamedTuple, TypeAlias

from .game import Game
from .players import STOP
from .tries import DRAW_EFFORT

TimedMoves: TypeAlias = Sequence[tuple[int, str]]
"""Each move with its time since the start. The last may be `stop`."""

USUAL_PACE_MS = 1800
PRIOR_EFFORT = 3
"""The usual pace counts for this many of a racer's own moves."""
LONGEST_THOUGHT_MS = 15_000
"""A longer pause says more about whether a racer is there than about their pace."""


class Form(NamedTuple):
    game: Game
    n: int
    done: bool
    best: int
    best_ms: int
    pace_ms: float
    """For one card move."""
    pace_spread: float
    """The standard deviation of the logarithm of the pace still to come."""
    gone: float
    """The probability that they have walked away."""


def form_of(deal: Game, moves: TimedMoves, now_ms: int) -> Form:
    """Moves after `now_ms` are left out. Raises MoveError."""
    game, best, best_ms, latest, n, stopped = deal, deal.score, 0, 0, 0, False
    effort, spent = float(PRIOR_EFFORT), float(PRIOR_EFFORT * USUAL_PACE_MS)
    for ms, move in moves:
        if ms > now_ms:
            break
        if stopped := move == STOP:
            break
        game, n = game.play(move), n + 1
        if game.score > best:
            best, best_ms = game.score, ms
        if n > 1 and move != "restart":
            effort += DRAW_EFFORT if move == "d" else 1
            spent += min(ms - latest, LONGEST_THOUGHT_MS)
        latest = ms
    pace, silence = spent / effort, now_ms - latest
    spread = sqrt(0.08**2 + 0.7 / effort)
    gone = 0.95 * (1 - exp(-max(silence - LONGEST_THOUGHT_MS, 0) / 40_000))
    return Form(game, n, stopped or game.won or game.lost, best, best_ms, pace, spread, gone)
