"""A table that is changed in place, and the moves that the plain player sees on it.

Cards are packed as in `search_table`. A set of cards is an integer with a bit for each, so that
mypyc turns nearly all of this into machine arithmetic. It would make an object of `a if b else 0`,
so those are written as statements.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from .cards import RANK
from .position import Position
from .search_table import pack, packed_cards

if TYPE_CHECKING:
    from mypy_extensions import i64

RESERVE: Final = 4
WASTE: Final = 5
UP: Final = 4
"""The sources and the target that follow the four piles."""
_NOWHERE: Final = -1
_RED_SUITS: Final = 0b0110
_BLACK_SUITS: Final = 0b1001


@final
class _Pile:
    """`top`, `bottom`, `held` and `takes` are sets, which `PlayoutTable` keeps up to date."""

    def __init__(self, number: i64, dealt: bytes) -> None:
        self.number = number
        self.dealt = dealt
        self.cards = bytearray(52)
        self.size: i64 = 0
        self.top: i64 = 0
        self.bottom: i64 = 0
        self.held: i64 = 0
        self.takes: i64 = 0


class PlayoutTable:
    """The waste is `talon[:turned]` and the stock is `talon[next:end]`."""

    def __init__(self, position: Position) -> None:
        variant, packed = position.variant, packed_cards(RANK[position.base])
        self._splits_piles = variant.splits_piles
        self._stock_fills_spaces = variant.stock_fills_spaces
        self._builds_on_base_rank = variant.builds_on_base_rank
        self._piles = [_Pile(n, pack(pile, packed)) for n, pile in enumerate(position.tableau)]
        self._piles_backwards = self._piles[::-1]
        self._reserve = pack(position.reserve, packed)
        self._dealt_talon = pack(position.waste + position.stock, packed)
        self._dealt_waste: i64 = len(position.waste)
        self._dealt_wanted: i64 = 0
        for suit, count in enumerate(position.foundations):
            self._dealt_wanted |= 1 << (count * 4 + suit)
        self._in_reserve: i64 = 0
        self._reserve_top: i64 = 0
        self._wanted: i64 = 0
        self._tops: i64 = 0
        self._bottoms: i64 = 0
        self._held: i64 = 0
        self._taken: i64 = 0
        self._space: i64 = _NOWHERE
        self.talon = bytearray()
        self.turned: i64 = 0
        self.next: i64 = 0
        self.end: i64 = 0
        self.playable: i64 = 0
        """The cards that have somewhere to go if the waste shows them."""
        self.quiet = False
        """Whether the reserve and the piles are sure to offer no move."""

    def reset(self) -> None:
        """Lay the position out, for a first try or another."""
        self._in_reserve, self._wanted = len(self._reserve), self._dealt_wanted
        self.talon, self.end = bytearray(self._dealt_talon), len(self._dealt_talon)
        self.turned = self.next = self._dealt_waste
        for pile in self._piles:
            self._cut(pile, 0)
            for index in range(len(pile.dealt)):
                self._put(pile, pile.dealt[index])
        self.settle()

    def consider(self, source: i64, target: i64, cards: i64) -> bool:
        """Hear of a move worth making. True ends the look."""
        raise NotImplementedError

    def look(self, backwards: bool) -> bool:
        """Offer moves to `consider`, in `plain_player`'s order, until it takes one."""
        piles = self._piles_backwards if backwards else self._piles
        wanted, taken, reserve = self._wanted, self._taken, self._reserve_top
        waste: i64 = 0
        if self.turned:
            waste = _set_of(self.talon[self.turned - 1])
        if reserve & wanted and self.consider(RESERVE, UP, 1):
            return True
        if self._tops & wanted:
            for pile in piles:
                if pile.top & wanted and self.consider(pile.number, UP, 1):
                    return True
        if waste & wanted and self.consider(WASTE, UP, 1):
            return True
        if reserve & taken and self.consider(RESERVE, self._place(reserve, piles), 1):
            return True
        if self._bottoms & taken:
            for pile in piles:
                if pile.bottom & taken and self._consider_run(pile, 0, piles):
                    return True
        if self._splits_piles and self._held & wanted and not self._tops & wanted:
            for pile in piles:
                if pile.held & wanted and self._consider_splits(pile, piles):
                    return True
        if waste & taken or (waste != 0 and self._space != _NOWHERE):
            return self.consider(WASTE, self._place(waste, piles), 1)
        return False

    def _consider_splits(self, pile: _Pile, piles: list[_Pile]) -> bool:
        for cut in range(1, pile.size):
            if _set_of(pile.cards[cut - 1]) & self._wanted and self._consider_run(pile, cut, piles):
                return True
        return False

    def _consider_run(self, pile: _Pile, cut: i64, piles: list[_Pile]) -> bool:
        target = self._place(_set_of(pile.cards[cut]), piles)
        if target == _NOWHERE or target == pile.number:
            return False
        return self.consider(pile.number, target, pile.size - cut)

    def _place(self, card: i64, piles: list[_Pile]) -> i64:
        """The last of the piles to take a set's one card, or else the first space."""
        place = self._space
        if card & self._taken:
            for pile in piles:
                if pile.takes & card:
                    place = pile.number
        return place

    def carry_out(self, source: i64, target: i64, cards: i64) -> None:
        if source == RESERVE:
            self._in_reserve -= 1
            self._send(self._reserve[self._in_reserve], target)
        elif source == WASTE:
            self.turned -= 1
            self._send(self.talon[self.turned], target)
        else:
            pile = self._piles[source]
            for index in range(pile.size - cards, pile.size):
                self._send(pile.cards[index], target)
            self._cut(pile, pile.size - cards)
        self.settle()

    def _send(self, card: i64, target: i64) -> None:
        if target == UP:
            self._wanted ^= 0b10001 << card
        else:
            self._put(self._piles[target], card)

    def _put(self, pile: _Pile, card: i64) -> None:
        pile.cards[pile.size] = card
        pile.top, pile.takes = 1 << card, self._built_on(card)
        pile.held |= pile.top
        pile.bottom = pile.bottom or pile.top
        pile.size += 1

    def _cut(self, pile: _Pile, size: i64) -> None:
        if size:
            for index in range(size, pile.size):
                pile.held ^= _set_of(pile.cards[index])
            card: i64 = pile.cards[size - 1]
            pile.top, pile.takes = 1 << card, self._built_on(card)
        else:
            pile.top = pile.bottom = pile.held = pile.takes = 0
        pile.size = size

    def _built_on(self, card: i64) -> i64:
        suits: i64 = _BLACK_SUITS if _RED_SUITS >> (card & 3) & 1 else _RED_SUITS
        if card >= 4:
            return suits << ((card & ~3) - 4)
        if self._builds_on_base_rank:
            return suits << 48
        return 0

    def settle(self) -> None:
        """Fill the spaces, and sum the piles up."""
        tops: i64 = 0
        bottoms: i64 = 0
        held: i64 = 0
        taken: i64 = 0
        self._space = _NOWHERE
        for pile in self._piles:
            if not pile.size:
                self._fill(pile)
            tops |= pile.top
            bottoms |= pile.bottom
            held |= pile.held
            taken |= pile.takes
        self._tops, self._bottoms, self._held, self._taken = tops, bottoms, held, taken
        self.playable = self._wanted | taken
        if self._space != _NOWHERE:
            self.playable = ~0
        self._reserve_top = 0
        if self._in_reserve:
            self._reserve_top = _set_of(self._reserve[self._in_reserve - 1])
        self.quiet = not (self._reserve_top & self.playable | held & self._wanted | bottoms & taken)

    def _fill(self, pile: _Pile) -> None:
        if self._in_reserve:
            self._in_reserve -= 1
            self._put(pile, self._reserve[self._in_reserve])
        elif self._stock_fills_spaces and self.next < self.end:
            self._put(pile, self.talon[self.next])
            self.next += 1
        elif self._space == _NOWHERE:
            self._space = pile.number


def _set_of(card: i64) -> i64:
    return 1 << card
