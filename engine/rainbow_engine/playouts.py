"""Whole tries by the plain player, on a table that is changed in place.

It makes the very moves that `plain_move` would from the same random numbers, several times sooner.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from .cards import RANK
from .layout import packed_cards, takers
from .moves import DRAW, PILES, Move
from .plain_player import Lapses
from .position import Position

_RESERVE, _WASTE, _UP = 4, 5, 4
_MOVES = [
    [[Move(source, target, cards) for cards in range(52)] for target in (*PILES, "f")]
    for source in (*PILES, "r", "w")
]
_ORDERS = ((0, 1, 2, 3), (3, 2, 1, 0))

_Carry: TypeAlias = tuple[int, int, int]
"""A source, a target and a number of cards."""


class Playout(NamedTuple):
    moves: list[Move]
    score: int


def play_out(position: Position, lapses: Lapses, chance: Callable[[], float]) -> Playout:
    """One try, with no undo, until the plain player has nothing left to try."""
    table, (any_move, waste_build) = _Table(position), lapses
    stock, waste, wanted, carry_out = table.stock, table.waste, table.wanted, table.carry_out
    per_draw, redeals = position.variant.draw, position.redeals
    line: list[Move] = []
    idle = 0
    open_cards: set[int] | None = None
    """What the piles take, once they are known to offer no move of their own."""
    while True:
        if redeals is None:
            one_pass = -(-(len(stock) + len(waste)) // per_draw) + 1
            may_draw, careful = bool(stock or waste) and idle <= 2 * one_pass, idle >= one_pass
            careful = careful or not may_draw
        else:
            may_draw = bool(stock or (waste and redeals))
            careful = not may_draw
        order = _ORDERS[chance() < 0.5]
        if open_cards is None or (waste and (waste[-1] in open_cards or waste[-1] in wanted)):
            chosen, quiet = None, True
            for carry in table.candidates(order):
                builds = carry[0] == _WASTE and carry[1] != _UP
                if careful or chance() >= (waste_build if builds else any_move):
                    chosen = carry
                    break
                quiet = quiet and carry[0] == _WASTE
            if chosen:
                line.append(carry_out(*chosen))
                idle, open_cards = 0, None
                continue
            open_cards = table.open_cards() if quiet else None
        if not may_draw:
            return Playout(line, sum(card // 4 for card in wanted))
        line.append(DRAW)
        idle += 1
        if not stock:
            stock += reversed(waste)
            waste.clear()
            redeals = redeals and redeals - 1
            table.fill_spaces()
            open_cards = None
        elif per_draw == 1:
            waste.append(stock.pop())
        else:
            waste += reversed(stock[-per_draw:])
            del stock[-per_draw:]


class _Table:
    """Packed cards, as in `layout`. The top of every pile, the stock too, is its end."""

    def __init__(self, position: Position) -> None:
        self._variant = position.variant
        self._takes = takers(position.variant.builds_on_base_rank)
        pack = packed_cards(RANK[position.base]).__getitem__
        piles = (*position.tableau, position.reserve, position.waste)
        self._piles = [list(map(pack, pile)) for pile in piles]
        self._tableau = self._piles[:4]
        self.waste, self.stock = self._piles[_WASTE], list(map(pack, reversed(position.stock)))
        self.wanted = {count * 4 + suit for suit, count in enumerate(position.foundations)}

    def candidates(self, order: tuple[int, ...]) -> Iterator[_Carry]:
        """The moves worth making, in `plain_player`'s order."""
        piles, wanted, waste, takes = self._piles, self.wanted, self.waste, self._takes
        reserve, ready = piles[_RESERVE], False
        if reserve and reserve[-1] in wanted:
            yield _RESERVE, _UP, 1
        for index in order:
            if piles[index] and piles[index][-1] in wanted:
                ready = True
                yield index, _UP, 1
        if waste and waste[-1] in wanted:
            yield _WASTE, _UP, 1
        places, space = {}, None
        for index in order:
            if piles[index]:
                for card in takes[piles[index][-1]]:
                    places[card] = index
            elif space is None or index < space:
                space = index
        if reserve and reserve[-1] in places:
            yield _RESERVE, places[reserve[-1]], 1
        for index in order:
            if (pile := piles[index]) and places.get(pile[0], index) != index:
                yield index, places[pile[0]], len(pile)
        if self._variant.splits_piles and not ready:
            for index in order:
                if wanted.isdisjoint(pile := piles[index]):
                    continue
                for cut in range(1, len(pile)):
                    if pile[cut - 1] in wanted:
                        target = places.get(pile[cut], space)
                        if target is not None and target != index:
                            yield index, target, len(pile) - cut
        if waste and (target := places.get(waste[-1], space)) is not None:
            yield _WASTE, target, 1

    def open_cards(self) -> set[int] | None:
        """The cards that some pile takes; None if a space takes any."""
        if not all(self._tableau):
            return None
        return {card for pile in self._tableau for card in self._takes[pile[-1]]}

    def carry_out(self, source: int, target: int, cards: int) -> Move:
        pile = self._piles[source]
        if target == _UP:
            self.wanted.remove(card := pile.pop())
            self.wanted.add(card + 4)
        else:
            self._piles[target] += pile[-cards:]
            del pile[-cards:]
        if not pile:
            self.fill_spaces()
        return _MOVES[source][target][cards]

    def fill_spaces(self) -> None:
        reserve, stock = self._piles[_RESERVE], self.stock
        for pile in self._tableau:
            if not pile and (reserve or (stock and self._variant.stock_fills_spaces)):
                pile.append((reserve or stock).pop())


def obvious_moves(position: Position) -> list[Move]:
    """The card moves that the plain player would consider, best first."""
    table = _Table(position)
    carries = (carry for order in _ORDERS for carry in table.candidates(order))
    return [_MOVES[source][target][cards] for source, target, cards in dict.fromkeys(carries)]
