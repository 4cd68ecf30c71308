"""Whole tries by the plain player.

It makes the very moves that `plain_move` would from the same random numbers, many times sooner.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, NamedTuple, final

from .moves import DRAW, PILES, Move
from .plain_player import Lapses
from .playout_table import RESERVE, UP, WASTE, PlayoutTable
from .position import Position

if TYPE_CHECKING:
    from mypy_extensions import i64

_MOVES: Final = [
    Move(source, target, cards)
    for source in (*PILES, "r", "w")
    for target in (*PILES, "f")
    for cards in range(52)
]


class Playout(NamedTuple):
    moves: list[Move]
    score: int


def play_out(position: Position, lapses: Lapses, chance: Callable[[], float]) -> Playout:
    """One try, with no undo, until the plain player has nothing left to try."""
    player = Player(position, lapses, chance)
    score = player.play()
    return Playout(player.line, score)


@final
class Player(PlayoutTable):
    """Makes any number of tries from one position."""

    def __init__(self, position: Position, lapses: Lapses, chance: Callable[[], float]) -> None:
        super().__init__(position)
        self._chance = chance
        self._any_move, self._waste_build = lapses.any_move, lapses.waste_build
        self._per_draw: i64 = position.variant.draw
        self._endless = position.redeals is None
        self._redeals: i64 = position.redeals or 0
        self._dealt_score: i64 = sum(position.foundations)
        self._score: i64 = 0
        self._careful = False
        self._card_moves: i64 = 0
        self.line: list[Move] = []
        """The moves of the latest try."""
        self.useful_moves: i64 = 0
        self.useful_draws: i64 = 0
        """Its card moves and its draws, until the last card went up or left the reserve."""

    def play(self) -> i64:
        """Make one try, and return its score."""
        self.reset()
        self.line = line = []
        self._score = self._dealt_score
        self._card_moves = self.useful_moves = self.useful_draws = 0
        chance, talon, redeals, draw = self._chance, self.talon, self._redeals, DRAW
        idle: i64 = 0
        while True:
            if self._endless:
                cards = self.turned + self.end - self.next
                one_pass = (cards + self._per_draw - 1) // self._per_draw + 1
                may_draw = cards > 0 and idle <= 2 * one_pass
                self._careful = idle >= one_pass or not may_draw
            else:
                may_draw = self.next < self.end or (self.turned > 0 and redeals > 0)
                self._careful = not may_draw
            backwards = chance() < 0.5
            worth_a_look = not self.quiet or (
                self.turned > 0 and self.playable >> talon[self.turned - 1] & 1 == 1
            )
            if worth_a_look and self.look(backwards):
                idle = 0
                continue
            if not may_draw:
                return self._score
            line.append(draw)
            idle += 1
            if self.next == self.end:
                self.turned, self.next, self.end = 0, 0, self.turned
                redeals -= 1
                self.settle()
                continue
            stop = self.next + self._per_draw
            while self.next < stop and self.next < self.end:
                talon[self.turned] = talon[self.next]
                self.turned += 1
                self.next += 1

    def consider(self, source: i64, target: i64, cards: i64) -> bool:
        lapse = self._waste_build if source == WASTE and target != UP else self._any_move
        if not self._careful and self._chance() < lapse:
            return False
        self.carry_out(source, target, cards)
        self.line.append(_move(source, target, cards))
        self._card_moves += 1
        if target == UP:
            self._score += 1
        if target == UP or source == RESERVE:
            self.useful_moves = self._card_moves
            self.useful_draws = len(self.line) - self._card_moves
        return True


@final
class _Onlooker(PlayoutTable):
    """Notes every move, and makes none."""

    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self.noted: list[Move] = []

    def consider(self, source: i64, target: i64, cards: i64) -> bool:
        if (move := _move(source, target, cards)) not in self.noted:
            self.noted.append(move)
        return False


def obvious_moves(position: Position) -> list[Move]:
    """The card moves that the plain player would consider, best first."""
    onlooker = _Onlooker(position)
    onlooker.reset()
    onlooker.look(backwards=False)
    onlooker.look(backwards=True)
    return onlooker.noted


def _move(source: i64, target: i64, cards: i64) -> Move:
    return _MOVES[(source * 5 + target) * 52 + cards]
