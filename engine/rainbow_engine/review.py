"""A verdict on every attempt in a race, within a fixed amount of search."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple, TypeAlias

from .analysis import Bisection, settle
from .attempts import Line, Played, lines_of
from .foresight import Foresight, foresight
from .game import Game
from .moves import read_move
from .proofs import Proofs
from .solver import Verdict
from .steps import moves_of, shorten

Outcome: TypeAlias = Literal["won", "winnable", "lost", "undecided"]

STATES = 300_000
MOST_LINES = 160
MOST_EXPLAINED = 24
_FORESIGHT_STATES = (300, 1200, 4800, 19_200)


class Mistake(NamedTuple):
    move: int
    """Its number. The game is proven winnable before it, and lost after it."""
    better: str
    """A move after which the game is proven winnable."""
    line: list[str] | None
    """A win that starts with the better move. It and `foresight` are None past MOST_EXPLAINED."""
    foresight: Foresight | None


class Judged(NamedTuple):
    attempt: int
    undone: bool
    first: int
    last: int
    outcome: Outcome
    """Of the position in which the line ends."""
    winnable_after: int | None
    """The number of the last move that is proven to leave a win. 0 is the deal."""
    lost_after: int | None
    """The same, of the first that is proven to leave none."""
    mistake: Mistake | None


def review(
    game_at_deal: Game,
    runs: Sequence[Sequence[str]],
    deal: Verdict = "unknown",
    *,
    states: int = STATES,
) -> list[list[Judged]]:
    """For each racer, their attempts, and the undone lines that held a mistake of their own.

    `deal` is what is known of the deal already. About `states` states are searched in all, and
    lines past the race's MOST_LINES are left out. Raises MoveError for a bad move.
    """
    lines = [lines_of(game_at_deal, moves) for moves in runs]
    chosen = [(racer, Bisection(game_at_deal.position, line)) for racer, line in _by_worth(lines)]
    for _, each in chosen:
        if deal == "winnable":
            each.winnable = 0
        elif deal == "unwinnable":
            each.lost = 0

    proofs = Proofs(0)
    final = [each for racer, each in chosen if each.line is lines[racer][-1]]
    for bisections in (final, [each for _, each in chosen]):
        proofs.states += states // 3
        settle(bisections, proofs)
    chosen = _without_repeats(chosen)
    proofs.states += states // 3
    mistakes = iter(_explain([each.mistake for _, each in chosen if each.mistake], proofs))

    judged: list[list[Judged]] = [[] for _ in runs]
    for racer, each in chosen:
        judged[racer].append(_judged(each, next(mistakes) if each.mistake else None))
    return [sorted(own, key=lambda line: (line.last, not line.undone)) for own in judged]


def _by_worth(lines: list[list[Line]]) -> list[tuple[int, Line]]:
    """The racers take turns: each one's last attempt, their others, then what they undid."""
    ranked = [
        own[-1:] + sorted(own[:-1], key=lambda line: (line.undone, line.first - line.last))
        for own in lines
    ]
    turns = (pair for turn in zip_longest(*ranked) for pair in enumerate(turn))
    return [(racer, line) for racer, line in turns if line][:MOST_LINES]


def _without_repeats(chosen: list[tuple[int, Bisection]]) -> list[tuple[int, Bisection]]:
    """An undone line is worth telling of only for a mistake that no other line has."""
    told: set[tuple[int, int]] = set()
    kept = []
    for racer, each in chosen:
        mistake = (racer, each.mistake.number) if each.mistake else None
        if not each.line.undone or (mistake and mistake not in told):
            kept.append((racer, each))
        if mistake:
            told.add(mistake)
    return kept


def _explain(played: list[Played], proofs: Proofs) -> list[Mistake]:
    mistakes = []
    for index, (number, _, game, _) in enumerate(played):
        position = game.position
        steps = proofs.decide(position, proofs.states).steps
        if index < MOST_EXPLAINED:
            line = moves_of(position, shorten(position, steps, lambda: False))
            mistakes.append(Mistake(number, line[0], line, None))
        else:
            mistakes.append(Mistake(number, moves_of(position, steps[:1])[0], None, None))
    for states in _FORESIGHT_STATES:
        for index, (_, move, game, _) in enumerate(played[:MOST_EXPLAINED]):
            mistake = mistakes[index]
            if mistake.foresight is None or mistake.foresight.verdict == "undecided":
                better = [read_move(text) for text in mistake.line or []]
                found = foresight(game, move, better, proofs, states)
                mistakes[index] = mistake._replace(foresight=found)
    return mistakes


def _judged(bisection: Bisection, mistake: Mistake | None) -> Judged:
    attempt, first, last, played, undone = bisection.line
    at_deal = played[0].number - 1 if played else last
    numbers = dict(enumerate([at_deal, *(each.number for each in played)]))
    winnable, lost = numbers.get(bisection.winnable), numbers.get(bisection.lost)
    outcome: Outcome
    if played and played[-1].after.won:
        outcome = "won"
    elif bisection.winnable == len(played):
        outcome = "winnable"
    else:
        outcome = "undecided" if lost is None else "lost"
    return Judged(attempt, undone, first, last, outcome, winnable, lost, mistake)
