"""A racer's moves, split into the lines of play that they tried."""

from collections.abc import Sequence
from typing import NamedTuple

from .game import Game
from .moves import RESTART, UNDO, Move, read_move
from .position import Position

LEAST_UNDONE = 3
"""Taking back fewer moves than this is a look ahead or a slip of the finger."""


class Played(NamedTuple):
    number: int
    """From 1 among all of the racer's moves, `undo` and `restart` included."""
    move: Move
    before: Game
    """It knows which cards the racer had seen when they chose the move."""
    after: Position


class Line(NamedTuple):
    """Moves that lead from the deal, with none among them taken back."""

    attempt: int
    """From 1. An attempt is a stretch between restarts that has a move in it."""
    first: int
    last: int
    """The numbers of the attempt's first and last moves; or of the moves that were undone."""
    played: Sequence[Played]
    undone: bool = False


def lines_of(game_at_deal: Game, moves: Sequence[str]) -> list[Line]:
    """Where each attempt ended, and each line that was undone, in order. Raises MoveError."""
    lines: list[Line] = []
    kept: list[Played] = []
    undone: list[Played] = []
    game, attempt, first = game_at_deal, 1, 1
    for number, move in enumerate([*map(read_move, moves), RESTART], start=1):
        before, game = game, game.play(move) if number <= len(moves) else game
        if move == UNDO:
            undone.append(kept.pop())
            continue
        if len(undone) >= LEAST_UNDONE:
            played = kept + undone[::-1]
            lines.append(Line(attempt, undone[-1].number, undone[0].number, played, undone=True))
        undone = []
        if move != RESTART:
            kept.append(Played(number, move, before, game.position))
            continue
        if first < number:
            lines.append(Line(attempt, first, number - 1, kept))
            attempt += 1
        kept, first = [], number + 1
    return lines
