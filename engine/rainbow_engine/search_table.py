"""A position packed for searching, and the steps that are worth trying from it.

A packed card is `4 * rank + suit`, with ranks counted from the base. A step is one card move with
the draws that lead up to it. Every step uses something up, so no line of steps can cycle.
"""

from functools import cache, lru_cache
from typing import Final, TypeAlias

from .cards import DECK, RANK, SUIT, Card
from .position import Position

UNSEEN: Final = 56
"""Stands in for a face-down card. It fits nowhere and takes nothing."""
UP: Final = 57
SPACE: Final = 58
REDEAL: Final = 59
RING: Final = 26
"""The shortest run whose bottom card fits on its own top card."""

Layout: TypeAlias = tuple[bytes, tuple[bytes, ...], int, bytes, int, int]
"""The card each foundation wants, the piles (sorted), the reserve's size, the talon (the waste,
then the stock), the waste's size, and the redeals left (0 where there is no limit)."""

Step: TypeAlias = tuple[int, int, int]
"""A card; the card it goes on, or UP, SPACE or REDEAL; and the draws that come first. A card that
goes UP from under others first sends them to its twin, or failing that to a space."""

Stops: TypeAlias = dict[int, tuple[int, int]]
"""For each size of waste that drawing reaches: the redeals then left, and the draws it takes."""

SINGLE: Final = [bytes([card]) for card in range(UNSEEN + 1)]
_OPPOSITE = ((1, 2), (0, 3), (0, 3), (1, 2))


@cache
def packed_cards(base_rank: int) -> dict[Card, int]:
    return {card: (RANK[card] - base_rank) % 13 * 4 + SUIT[card] for card in DECK}


def pack(cards: tuple[Card, ...], packed: dict[Card, int]) -> bytes:
    return bytes([packed[card] for card in cards])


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
def _stops_by_start(draw: int, endless: bool) -> dict[int, tuple[Stops, int]]:
    """What `_stops` has answered so far. One integer is a much cheaper key than its arguments."""
    return {}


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
        self.variant = variant = position.variant
        self._splits_piles = variant.splits_piles
        self._stock_fills_spaces = variant.stock_fills_spaces
        self._stops_from = _stops_by_start(variant.draw, variant.redeals is None)
        self.any_split = bool(any_split and variant.splits_piles)
        self.takes = takers(variant.builds_on_base_rank)
        packed = packed_cards(RANK[position.base])
        in_reserve, in_stock = unseen
        self._unseen_reserve = in_reserve
        self.reserve = SINGLE[UNSEEN] * in_reserve + pack(position.reserve[in_reserve:], packed)
        known = position.waste + position.stock[: len(position.stock) - in_stock]
        self.start: Layout = (
            bytes([count * 4 + suit for suit, count in enumerate(position.foundations)]),
            tuple(sorted([pack(pile, packed) for pile in position.tableau])),
            len(position.reserve),
            pack(known, packed) + SINGLE[UNSEEN] * in_stock,
            len(position.waste),
            position.redeals or 0,
        )

    def stops(self, layout: Layout) -> tuple[Stops, int]:
        """Where drawing can lead with the piles left as they are, and those stops' bits."""
        _, piles, _, talon, turned, redeals = layout
        if self._stock_fills_spaces and not piles[0]:
            return {turned: (redeals, 0)}, stop_bit(turned, redeals)
        start = (redeals * 52 + turned) * 52 + len(talon)
        if (known := self._stops_from.get(start)) is None:
            draw, endless = self.variant.draw, self.variant.redeals is None
            known = self._stops_from[start] = _stops(len(talon), turned, redeals, draw, endless)
        return known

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
        holds_spaces = self._stock_fills_spaces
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

    def steps(self, layout: Layout, least_redeals: int = 0) -> list[tuple[Step, Layout]]:
        """The steps that leave so many redeals, which must be no more than the layout has."""
        wanted, piles, _, talon, _, redeals = layout
        stops = self.stops(layout)[0]
        found: list[tuple[Step, Layout]] = []
        for source in range(4):
            if piles[source]:
                self._add_from_pile(found, layout, least_redeals, source)
        if not piles[0] and self._stock_fills_spaces and talon and redeals > least_redeals:
            after = self._fill_spaces(wanted, list(piles), 0, talon, 0, redeals - 1)
            found.append(((UNSEEN, REDEAL, 1), after))
        for suit in range(4):
            self._add_single(found, layout, least_redeals, stops, wanted[suit], UP)
        for target in range(4):
            if pile := piles[target]:
                takes = self.takes[pile[-1]]
                for index in range(len(takes)):
                    self._add_single(found, layout, least_redeals, stops, takes[index], target)
        if not piles[0]:
            for stop in stops:
                if stop:
                    self._add_single(found, layout, least_redeals, stops, talon[stop - 1], 0)
        return found

    def _add_single(
        self,
        found: list[tuple[Step, Layout]],
        layout: Layout,
        least_redeals: int,
        stops: Stops,
        card: int,
        target: int,
    ) -> None:
        """A card from the reserve's top or from the talon, if it can be had."""
        wanted, piles, reserve, talon, turned, left = layout
        if card == UNSEEN:
            return
        if reserve and card == self.reserve[reserve - 1]:
            draws, reserve = 0, reserve - 1
        elif card in talon and (stop := stops.get((turned := talon.find(card)) + 1)):
            left, draws = stop
            if left < least_redeals:
                return
            talon = talon[:turned] + talon[turned + 1 :]
        else:
            return
        onto = UP
        if target == UP:
            wanted = _after_up(wanted, card)
        else:
            under, rest = piles[target], list(piles)
            rest[target] = under + SINGLE[card]
            rest.sort()
            onto, piles = under[-1] if under else SPACE, tuple(rest)
        found.append(((card, onto, draws), (wanted, piles, reserve, talon, turned, left)))

    def _add_from_pile(
        self, found: list[tuple[Step, Layout]], layout: Layout, least_redeals: int, source: int
    ) -> None:
        """Part of a pile moves only to send up the card beneath, in the same step.

        Any other split swaps one open card for its twin, or for a space, and can wait until the
        card is wanted (after Blake and Gent). That fails only once a pile is as long as RING.
        """
        wanted, piles, reserve, talon, turned, redeals = layout
        pile = piles[source]
        for cut, target in self._runs(wanted, piles, source):
            rest, card, onto, raised = list(piles), pile[cut - 1], UP, wanted
            if target != UP:
                rest[target] = piles[target] + pile[cut:]
            if target == UP or (cut and card in wanted and not self.any_split):
                rest[source], raised = pile[: cut - 1], _after_up(wanted, card)
            else:
                rest[source], card = pile[:cut], pile[cut]
                onto = piles[target][-1] if piles[target] else SPACE
            if self._stock_fills_spaces and not reserve and b"" in rest:
                # The stock's next card fills the space, so it matters when the move is made.
                for stop, (left, draws) in self.stops(layout)[0].items():
                    if left >= least_redeals:
                        after = self._fill_spaces(raised, rest.copy(), 0, talon, stop, left)
                        found.append(((card, onto, draws), after))
            else:
                after = self._fill_spaces(raised, rest, reserve, talon, turned, redeals)
                found.append(((card, onto, 0), after))

    def _runs(self, wanted: bytes, piles: tuple[bytes, ...], source: int) -> list[tuple[int, int]]:
        """Where to cut a pile, and the pile that takes what is above; or its length, and UP."""
        pile = piles[source]
        runs = [(len(pile), UP)] if pile[-1] in wanted else []
        placed = 0
        for target in range(4):
            if target != source and (under := piles[target]):
                takes = self.takes[under[-1]]
                for index in range(len(takes)):
                    if takes[index] in pile:
                        cut = pile.find(takes[index])
                        placed |= 1 << cut
                        if not cut or self._may_split(wanted, pile, cut):
                            runs.append((cut, target))
        if not piles[0] and self.variant.space_takes_tableau:
            for cut in range(1, len(pile)):
                if (self.any_split or not placed >> cut & 1) and self._may_split(wanted, pile, cut):
                    runs.append((cut, 0))
        return runs

    def _may_split(self, wanted: bytes, pile: bytes, cut: int) -> bool:
        return self._splits_piles and (self.any_split or pile[cut - 1] in wanted)

    def _fill_spaces(
        self, wanted: bytes, piles: list[bytes], reserve: int, talon: bytes, turned: int, left: int
    ) -> Layout:
        for index in range(4):
            if piles[index]:
                continue
            if reserve:
                reserve -= 1
                piles[index] = SINGLE[self.reserve[reserve]]
            elif self._stock_fills_spaces and turned < len(talon):
                piles[index], talon = SINGLE[talon[turned]], talon[:turned] + talon[turned + 1 :]
        piles.sort()
        return wanted, tuple(piles), reserve, talon, turned, left


def _after_up(wanted: bytes, card: int) -> bytes:
    return wanted.replace(SINGLE[card], SINGLE[card + 4])


def score(layout: Layout) -> int:
    wanted = layout[0]
    return (wanted[0] + wanted[1] + wanted[2] + wanted[3] - 6) // 4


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
        key = b"|".join([wanted, SINGLE[reserve], piles[0], piles[1], piles[2], piles[3]])
        reached = self._stops.get(key, 0)
        if reached and reached & stop_bit(turned, redeals):
            return False
        bits = self._table.stops(layout)[1]
        self._stops[key] = reached | bits if reached else bits
        self.count += 1
        if len(key) >= RING + 10 and max(map(len, piles)) >= RING:
            self.ringed = self._table.variant.splits_piles and not self._table.any_split
        return True


def cost_of(layout: Layout, draws: int, costs: tuple[float, float, float, float, float]) -> float:
    """By `heuristic.Costs`."""
    reserve_card, talon_card, draw, wrapped_pile, space = costs
    _, piles, reserve, talon, _, _ = layout
    cost = reserve_card * reserve + talon_card * len(talon) + draw * draws
    for pile in piles:
        if not pile:
            cost += space
        elif pile[-1] > pile[0]:
            cost += wrapped_pile
    return cost - score(layout)
