"""How hard a deal is, by how often the plain player wins it."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from .game import Game
from .moves import Move
from .plain_player import Lapses
from .playouts import Player, play_out
from .position import Position
from .solver import solve
from .tricky import tricky_solution

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]

DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")
KINDS = (*DIFFICULTIES, "tricky")
"""What `deal_for` finds. `tricky` is no grade: such a deal has a grade as well, or none."""
LAPSES = Lapses(any_move=0.02, waste_build=0.15)
SOLVER_STATES = 4000

_CHECKPOINTS: dict[int, dict[Difficulty, range]] = {
    2: {"easy": range(1, 3), "medium": range(3), "hard": range(1)},
    4: {"easy": range(2, 5), "medium": range(4), "hard": range(1)},
    12: {"easy": range(8, 13), "medium": range(1, 7), "hard": range(1)},
    24: {"easy": range(16, 25), "medium": range(4, 12), "hard": range(2)},
    40: {"easy": range(28, 41), "medium": range(7, 17), "hard": range(2)},
    80: {"medium": range(16, 31)},
}
"""After so many tries, the wins that keep each grade open. A grade is given at its last check,
where chance alone seldom brings a deal from beyond its bounds (10% and 50%)."""


class Graded(NamedTuple):
    difficulty: Difficulty
    solution: list[str]


def playout(position: Position, rng: Random) -> list[Move] | None:
    """One try by the plain player, with no undo: the winning moves, or None."""
    moves, score = play_out(position, LAPSES, rng.random)
    return moves if score == 52 else None


def grade(variant: str, seed: str) -> Graded | None:
    """None if the deal is not proven winnable, or lies too near a boundary between grades."""
    return _grade(variant, seed, DIFFICULTIES)


def deal_for(variant: str, difficulty: str, seeds: Iterable[str]) -> tuple[str, list[str]] | None:
    """The first seed that is `tricky`, or that `grade` gives this difficulty, and its solution.

    Raises ValueError for an unknown variant or difficulty.
    """
    if difficulty not in KINDS:
        choices = "easy, medium or hard, or tricky"
        raise ValueError(f"There is no grade {difficulty[:32]!r}. Choose {choices}.")
    wanted = [known for known in DIFFICULTIES if known == difficulty]
    for seed in seeds:
        if difficulty == "tricky":
            if solution := tricky_solution(Game.deal(variant, seed)):
                return seed, solution
        elif graded := _grade(variant, seed, wanted):
            return seed, graded.solution
    return None


def _grade(variant: str, seed: str, wanted: Sequence[Difficulty]) -> Graded | None:
    start = Game.deal(variant, seed).position
    player = Player(start, LAPSES, Random(f"grade:{start.reserve}{start.stock}").random)
    wins: list[list[Move]] = []
    tried = 0
    for tries, bands in _CHECKPOINTS.items():
        wins += [player.line for _ in range(tries - tried) if player.play() == 52]
        tried = tries
        wanted = [difficulty for difficulty in wanted if len(wins) in bands[difficulty]]
        if not wanted:
            return None
        if not any(wanted[0] in later for more, later in _CHECKPOINTS.items() if more > tries):
            break
    if wins:
        return Graded(wanted[0], [str(move) for move in min(wins, key=len)])
    solution = solve(start, states=SOLVER_STATES)
    return Graded(wanted[0], solution.moves) if solution.verdict == "winnable" else None
