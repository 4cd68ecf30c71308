"""A position packed for searching, and the steps that are worth trying from it.

A packed card is `4 * rank + suit`, with ranks counted from the base. A step is one card move with
the draws that lead up to it. Every step uses something up, so no line of steps can cycle.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TypeAlias

from .cards import DECK, RANK, SUIT, Card
from .position import Position

UNSEEN = 56
"""Stands in for a face-down card. It fits nowhere and takes nothing."""
UP, SPACE, REDEAL = 57, 58, 59
RING = 26
"""The shortest run whose bottom card fits on its own top card."""

Layout: TypeAlias = tuple[bytes, tuple[bytes, ...], int, bytes, int, int]
"""The card each foundation wants, the piles (sorted), the reserve's size, the talon (the waste,
then the stock), the waste's size, and the redeals left (0 where there is no limit)."""

Step: TypeAlias = tuple[int, int, int]
"""A card; the card it goes on, or UP, SPACE or REDEAL; and the draws that come first. A card that
goes UP from under others first sends them to its twin, or failing that to a space."""

Stops: TypeAlias = dict[int, tuple[int, int]]
"""For each size of waste that drawing reaches: the redeals then left, and the draws it takes."""

SINGLE = [bytes([card]) for card in range(UNSEEN + 1)]
_OPPOSITE = ((1, 2), (0, 3), (0, 3), (1, 2))


@cache
def packed_cards(base_rank: int) -> dict[Card, int]:
    return {card: (RANK[card] - base_rank) % 13 * 4 + SUIT[card] for card in DECK}


@cache
def takers(builds_on_base_rank: bool) -> list[bytes]:
    """For each card, the two that may be built on it."""
    takes = [
        bytes((card // 4 - 1) % 13 * 4 + suit for suit in _OPPOSITE[card % 4])
        if card >= 4 or builds_on_base_rank
        else b""
        for card in range(52)
    ]
    return takes + [b""] * (UNSEEN + 1 - 52)


@cache
def _stops(size: int, turned: int, redeals: int, draw: int, endless: bool) -> tuple[Stops, int]:
    stops: Stops = {}
    reached = draws = 0
    while not reached & (bit := stop_bit(turned, redeals)):
        reached |= bit
        stops.setdefault(turned, (redeals, draws))
        draws += 1
        if turned < size:
            turned = min(turned + draw, size)
        elif size and (endless or redeals):
            turned, redeals = 0, max(redeals - 1, 0)
    return stops, reached


def stop_bit(turned: int, redeals: int) -> int:
    return 1 << (redeals * 52 + turned)


@lru_cache(maxsize=8192)
def _safe_cards(wanted: bytes, builds_on_base_rank: bool) -> bytes:
    """The wanted cards that the tableau has no use for.

    Whatever could be built on one is either up already, or could go up itself and is as useless.
    In the Rainbows that chain runs on past the base rank, so low cards are seldom safe.
    """
    takes = takers(builds_on_base_rank)

    def useless(card: int) -> bool:
        return all(
            lower < wanted[lower % 4] or (lower == wanted[lower % 4] and useless(lower))
            for lower in takes[card]
        )

    return bytes(card for card in wanted if card < 52 and useless(card))


class Table:
    """What stays fixed while one position is searched.

    `unseen` counts the reserve's bottom cards and the stock's last cards to pack as UNSEEN. With
    `any_split`, part of a pile may move for no reason, and lines of steps can then cycle.
    """

    def __init__(
        self, position: Position, unseen: tuple[int, int] = (0, 0), *, any_split: bool = False
    ) -> None:
        self.variant = position.variant
        self.any_split = any_split and self.variant.splits_piles
        self.takes = takers(self.variant.builds_on_base_rank)
        pack = packed_cards(RANK[position.base]).__getitem__
        in_reserve, in_stock = unseen
        self._unseen_reserve = in_reserve
        self.reserve = SINGLE[UNSEEN] * in_reserve + bytes(map(pack, position.reserve[in_reserve:]))
        known = position.waste + position.stock[: len(position.stock) - in_stock]
        self.start: Layout = (
            bytes(count * 4 + suit for suit, count in enumerate(position.foundations)),
            tuple(sorted(bytes(map(pack, pile)) for pile in position.tableau)),
            len(position.reserve),
            bytes(map(pack, known)) + SINGLE[UNSEEN] * in_stock,
            len(position.waste),
            position.redeals or 0,
        )

    def stops(self, layout: Layout) -> tuple[Stops, int]:
        """Where drawing can lead with the piles left as they are, and those stops' bits."""
        _, piles, _, talon, turned, redeals = layout
        variant = self.variant
        if variant.stock_fills_spaces and not piles[0]:
            return {turned: (redeals, 0)}, stop_bit(turned, redeals)
        return _stops(len(talon), turned, redeals, variant.draw, variant.redeals is None)

    def turns_reserve_card(self, layout: Layout) -> bool:
        """Whether an unseen card of the reserve is face up in this layout."""
        return bool(self._unseen_reserve) and layout[2] <= self._unseen_reserve

    def safe_step(self, layout: Layout) -> tuple[Step, Layout] | None:
        """A card whose going up cannot spoil a win, so that nothing else need be tried."""
        wanted, piles, reserve, talon, turned, redeals = layout
        safe = _safe_cards(wanted, self.variant.builds_on_base_rank)
        if not safe:
            return None
        # Where the stock fills spaces, even a useless card is worth something: it holds a space
        # until a better card is next in the stock.
        holds_spaces = self.variant.stock_fills_spaces
        for index, pile in enumerate(piles):
            if len(pile) > holds_spaces and (card := pile[-1]) in safe:
                rest = list(piles)
                rest[index] = pile[:-1]
                after = self._fill_spaces(
                    _after_up(wanted, card), rest, reserve, talon, turned, redeals
                )
                return (card, UP, 0), after
        if holds_spaces:
            return None
        if reserve and (card := self.reserve[reserve - 1]) in safe:
            after = (_after_up(wanted, card), piles, reserve - 1, talon, turned, redeals)
            return (card, UP, 0), after
        # Drawing by threes, a card that leaves the waste changes which others can be reached.
        if turned and self.variant.draw == 1 and (card := talon[turned - 1]) in safe:
            talon = talon[: turned - 1] + talon[turned:]
            after = (_after_up(wanted, card), piles, reserve, talon, turned - 1, redeals)
            return (card, UP, 0), after
        return None

    def steps(self, layout: Layout) -> Iterator[tuple[Step, Layout]]:
        wanted, piles, reserve, talon, turned, redeals = layout
        stops = self.stops(layout)[0]
        places = [
            (card, i) for i, pile in enumerate(piles) if pile for card in self.takes[pile[-1]]
        ]

        for card, onto, raised, rest in self._tableau_moves(wanted, piles, places):
            if self.variant.stock_fills_spaces and not reserve and not all(rest):
                # The stock's next card fills the space, so it matters when the move is made.
                for stop, (left, draws) in stops.items():
                    after = self._fill_spaces(raised, rest.copy(), 0, talon, stop, left)
                    yield (card, onto, draws), after
            else:
                yield (
                    (card, onto, 0),
                    self._fill_spaces(raised, rest, reserve, talon, turned, redeals),
                )

        top = self.reserve[reserve - 1] if reserve else UNSEEN
        if not piles[0]:
            places += [(talon[stop - 1], 0) for stop in stops if stop]
            if self.variant.stock_fills_spaces and talon and redeals:
                after = self._fill_spaces(wanted, list(piles), 0, talon, 0, redeals - 1)
                yield (UNSEEN, REDEAL, 1), after
        for card, index in [(card, UP) for card in wanted] + places:
            if card == top != UNSEEN:
                draws, source = 0, (reserve - 1, talon, turned, redeals)
            elif card != UNSEEN and (stop := talon.find(card) + 1) and stop in stops:
                left, draws = stops[stop]
                source = (reserve, talon[: stop - 1] + talon[stop:], stop - 1, left)
            else:
                continue
            if index == UP:
                yield (card, UP, draws), (_after_up(wanted, card), piles, *source)
            else:
                under, rest = piles[index], list(piles)
                rest[index] += SINGLE[card]
                rest.sort()
                yield (card, under[-1] if under else SPACE, draws), (wanted, tuple(rest), *source)

    def _tableau_moves(
        self, wanted: bytes, piles: tuple[bytes, ...], places: list[tuple[int, int]]
    ) -> Iterator[tuple[int, int, bytes, list[bytes]]]:
        """Part of a pile moves only to send up the card beneath, in the same step.

        Any other split swaps one open card for its twin, or for a space, and can wait until the
        card is wanted (after Blake and Gent). That fails only once a pile is as long as RING.
        """
        splits = self.variant.splits_piles
        space = not piles[0] and self.variant.space_takes_tableau
        for source, pile in enumerate(piles):
            if not pile:
                continue
            if pile[-1] in wanted:
                rest = list(piles)
                rest[source] = pile[:-1]
                yield pile[-1], UP, _after_up(wanted, pile[-1]), rest
            runs = [
                (pile.index(card), target)
                for card, target in places
                if card in pile and target != source
            ]
            if space:
                placed = () if self.any_split else [cut for cut, _ in runs]
                runs += [(cut, 0) for cut in range(1, len(pile)) if cut not in placed]
            for cut, target in runs:
                frees = cut and pile[cut - 1] in wanted
                if cut and not (splits and (frees or self.any_split)):
                    continue
                under, rest = piles[target], list(piles)
                rest[target] += pile[cut:]
                if frees and not self.any_split:
                    rest[source] = pile[: cut - 1]
                    yield pile[cut - 1], UP, _after_up(wanted, pile[cut - 1]), rest
                else:
                    rest[source] = pile[:cut]
                    yield pile[cut], under[-1] if under else SPACE, wanted, rest

    def _fill_spaces(
        self, wanted: bytes, piles: list[bytes], reserve: int, talon: bytes, turned: int, left: int
    ) -> Layout:
        while b"" in piles:
            if reserve:
                reserve -= 1
                card = self.reserve[reserve]
            elif self.variant.stock_fills_spaces and turned < len(talon):
                card, talon = talon[turned], talon[:turned] + talon[turned + 1 :]
            else:
                break
            piles[piles.index(b"")] = SINGLE[card]
        piles.sort()
        return wanted, tuple(piles), reserve, talon, turned, left


def _after_up(wanted: bytes, card: int) -> bytes:
    return wanted.replace(SINGLE[card], SINGLE[card + 4])


def score(layout: Layout) -> int:
    return (sum(layout[0]) - 6) // 4


class Visited:
    """The layouts met so far. One that an earlier one reaches by drawing counts as met."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._stops: dict[bytes, int] = {}
        self.count = 0
        self.ringed = False
        """Whether a pile grew so long that leaving out idle splits may have hidden a line."""

    def add(self, layout: Layout) -> bool:
        """Whether the layout is new."""
        wanted, piles, reserve, _, turned, redeals = layout
        # The talon is whatever is left, in an order that never changes.
        key = b"|".join((wanted, SINGLE[reserve], *piles))
        reached = self._stops.get(key, 0)
        if reached and reached & stop_bit(turned, redeals):
            return False
        self._stops[key] = reached | self._table.stops(layout)[1]
        self.count += 1
        if len(key) >= RING + 10 and max(map(len, piles)) >= RING:
            self.ringed = self._table.variant.splits_piles and not self._table.any_split
        return True
