"""What a racer's moves so far say of them: where they stand, how fast they play, and how well."""

from collections.abc import Iterable, Iterator, Sequence
from math import exp, sqrt
from typing import NamedTuple, TypeAlias

from .game import Game
from .moves import DRAW, Move, read_move
from .players import STOP
from .position import Position
from .style import Style, style_of
from .tries import DRAW_EFFORT

TimedMoves: TypeAlias = Sequence[tuple[int, str]]
"""Each move with its time since the start. The last may be `stop`."""

USUAL_PACE_MS = 1800
USUAL_VARIANCE = 0.4
"""Of a pause, as a share of the usual one."""
PRIOR_MOVES = 2
"""The usual pace and variance count for this many of a racer's own moves."""
MOVES_TO_COME = 60
LONGEST_THOUGHT_MS = 15_000
"""A longer pause says more about whether a racer is there than about their pace."""
WALKING_AWAY_MS = 40_000
MOVES_JUDGED = 250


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
    style: Style


def form_of(deal: Game, moves: TimedMoves, now_ms: int) -> Form:
    """Moves after `now_ms` are left out. Raises MoveError."""
    return next(forms_at(deal, moves, [now_ms]))


def forms_at(deal: Game, moves: TimedMoves, times: Iterable[int]) -> Iterator[Form]:
    """The form at each of these rising times, with every move played once."""
    game, best, best_ms, latest, n = deal, deal.score, 0, 0, 0
    paces: list[float] = []
    decisions: list[tuple[Position, Move]] = []
    for now_ms in times:
        while n < len(moves) and moves[n][0] <= now_ms and moves[n][1] != STOP:
            ms, move = moves[n]
            if (made := read_move(move)).target or made == DRAW:
                decisions.append((game.position, made))
            game, n = game.play(move), n + 1
            if game.score > best:
                best, best_ms = game.score, ms
            if n > 1 and move != "restart":
                effort = DRAW_EFFORT if move == "d" else 1
                paces.append(min(ms - latest, LONGEST_THOUGHT_MS) / effort)
            latest = ms
        stopped = n < len(moves) and moves[n][0] <= now_ms
        gone = 0.95 * (1 - exp(-max(now_ms - latest - LONGEST_THOUGHT_MS, 0) / WALKING_AWAY_MS))
        done, style = stopped or game.won or game.lost, style_of(decisions[-MOVES_JUDGED:])
        yield Form(game, n, done, best, best_ms, *_pace(paces), gone, style)


def _pace(paces: list[float]) -> tuple[float, float]:
    """The mean, and how far the mean of the moves to come may stray from it."""
    count = len(paces) + PRIOR_MOVES
    pace = (sum(paces) + PRIOR_MOVES * USUAL_PACE_MS) / count
    squares = sum((each / pace - 1) ** 2 for each in paces) + PRIOR_MOVES * USUAL_VARIANCE
    return pace, sqrt(squares / count * (1 / count + 1 / MOVES_TO_COME))
