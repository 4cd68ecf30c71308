"""Each racer's chance of winning, from playouts of their board at their own pace.

It looks at the face-down cards, so it is for spectators and reviews, never for a racer.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import prod
from random import Random
from statistics import median
from typing import NamedTuple, TypeAlias

from .form import Form, TimedMoves, form_of, forms_at
from .game import Game
from .position import Position
from .stuck import is_stuck
from .style import Style
from .tries import CARELESS, PLAIN, Try, planned_try, tries_from

PLAYOUTS = 32
FUTURES = 400
RESTART_MS = 3000
PLAN_WORKS = 0.75
PLAN_WORKS_UNFOUND = 0.4
"""How often a careful racer wins where the search does, and where only a playout does."""
CHART_POINTS = 40

_Ending: TypeAlias = tuple[int, float]
"""The cards short of 52 at a racer's best, and when they reached it. The lowest wins."""


class Chance(NamedTuple):
    win: float
    n: int
    stuck: bool
    this_try: float
    """The probability that this board is cleared without a restart."""
    moves_left: int | None


def chances(
    deal: Game, runs: Sequence[TimedMoves], now_ms: int, limit_ms: int, playouts: int = PLAYOUTS
) -> list[Chance]:
    """For each run, as things stood at `now_ms`. The rest is a draw; a lone racer must finish.

    The same call always gives the same answer. Raises MoveError.
    """
    return _chances([form_of(deal, moves, now_ms) for moves in runs], now_ms, limit_ms, playouts)


def over_time(
    deal: Game, runs: Sequence[TimedMoves], limit_ms: int, ended_ms: int
) -> list[tuple[int, list[float]]]:
    """The chances at even steps through a race that is over, up to its first finish or its end."""
    last = [form_of(deal, moves, ended_ms) for moves in runs]
    decided_ms = min((form.best_ms for form in last if form.game.won), default=ended_ms)
    playouts = max(PLAYOUTS // len(runs), 8)
    steps = {decided_ms * step // CHART_POINTS for step in range(CHART_POINTS)}
    times = sorted(steps - {decided_ms})
    points = [
        (ms, [round(each.win, 3) for each in _chances(forms, ms, limit_ms, playouts)])
        for ms, *forms in zip(times, *(forms_at(deal, moves, times) for moves in runs), strict=True)
    ]
    result = _wins([[(52 - form.best, form.best_ms)] for form in last])
    return [*points, *((ms, result) for ms in sorted({decided_ms, ended_ms}))]


def _chances(forms: Sequence[Form], now_ms: int, limit_ms: int, playouts: int) -> list[Chance]:
    prospects = [_Prospects(form, playouts) for form in forms]
    endings = [sorted(each.endings(now_ms, limit_ms)) for each in prospects]
    return [
        Chance(win, each.form.n, each.stuck, each.this_try, each.moves_left)
        for win, each in zip(_wins(endings), prospects, strict=True)
    ]


class _Tries:
    """How a try from one position may go, for one racer."""

    def __init__(self, position: Position, style: Style, playouts: int) -> None:
        lapses = CARELESS if style.careless > style.plain else PLAIN
        self._played = tries_from(position, playouts, lapses)
        won = [each for each in self._played if each.score == 52]
        planned = planned_try(position) if style.careful > 0.05 else None
        # The search's line is not shortened, so a playout's is the better guide to the length.
        self._wins = won or ([planned] if planned else [])
        self._plan_works = PLAN_WORKS if planned else PLAN_WORKS_UNFOUND if won else 0
        by_plan = style.careful * self._plan_works
        self.win = by_plan + (1 - by_plan) * len(won) / playouts
        self.moves = round(median(each.moves for each in self._wins)) if self._wins else None

    def pick(self, rng: Random, careful: bool) -> Try:
        by_plan = careful and rng.random() < self._plan_works
        return rng.choice(self._wins if by_plan else self._played)


class _Prospects:
    """How one racer's present try, and any later ones, may go."""

    def __init__(self, form: Form, playouts: int) -> None:
        self.form, game = form, form.game
        self.stuck = not form.done and is_stuck(game)
        self._now = self._later = None
        if not form.done and not self.stuck:
            self._now = _Tries(game.position, form.style, playouts)
        if not form.done and game.allows_undo:
            self._later = _Tries(game.start, form.style, 2 * PLAYOUTS)
        self.this_try = self._now.win if self._now else float(game.won)
        self.moves_left = self._now.moves if self._now else None

    def endings(self, now_ms: int, limit_ms: int) -> list[_Ending]:
        # Every racer gets the same luck, so that equal boards give equal chances.
        rng = Random(0)
        return [self._ending(rng, now_ms, limit_ms) for _ in range(FUTURES)]

    def _ending(self, rng: Random, now_ms: int, limit_ms: int) -> _Ending:
        form = self.form
        best, best_ms = form.best, float(form.best_ms)
        if form.done or rng.random() < form.gone:
            return 52 - best, best_ms
        pace = form.pace_ms * rng.lognormvariate(0, form.pace_spread)
        careful, score, ms = rng.random() < form.style.careful, form.game.score, float(now_ms)
        attempt = self._now.pick(rng, careful) if self._now else Try(score, 0, 0)
        while ms < limit_ms:
            length = attempt.effort * pace
            played = min((limit_ms - ms) / length, 1) if length else 1
            # Most cards go up late in a try.
            reached = score + int((attempt.score - score) * played**2)
            ms += length * played
            if reached > best:
                best, best_ms = reached, ms
            if best == 52 or not self._later:
                break
            attempt, score, ms = self._later.pick(rng, careful), 1, ms + RESTART_MS
        return 52 - best, best_ms


def _wins(endings: Sequence[Sequence[_Ending]]) -> list[float]:
    """How often each racer's ending beats all the others'. Each list is sorted."""
    most_short = 0 if len(endings) == 1 else 50

    def beats(ending: _Ending, other: Sequence[_Ending]) -> float:
        return 1 - (bisect_left(other, ending) + bisect_right(other, ending)) / (2 * len(other))

    wins = [
        sum(
            prod(beats(ending, other) for other in endings if other is not own)
            for ending in own
            if ending[0] <= most_short
        )
        / len(own)
        for own in endings
    ]
    return [win / max(sum(wins), 1) for win in wins]
