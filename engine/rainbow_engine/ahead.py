"""The face-down cards that a racer who can undo may be sent early."""

from typing import TypedDict

from .cards import Card
from .position import Position
from .rules import fits, goes_up

DRAWS = 4


class Ahead(TypedDict):
    stock: list[Card]
    """In drawing order, from the top."""
    reserve: Card | None
    """The card under the reserve's top."""


def cards_ahead(position: Position) -> Ahead:
    """The cards that one legal move, or up to four draws in a row, would turn.

    A move that fills a space from the stock turns the card that a draw would.
    """
    reserve = position.reserve
    return {
        "stock": [*position.stock[: DRAWS * position.variant.draw]],
        "reserve": reserve[-2] if len(reserve) > 1 and _can_take_reserve_top(position) else None,
    }


def _can_take_reserve_top(position: Position) -> bool:
    """By playing it, or by emptying a pile for it to fill. No pile is empty while it is there."""
    tableau, top = position.tableau, position.reserve[-1]
    if goes_up(position, top):
        return True
    for pile in tableau:
        under = pile[-1]
        if fits(position, top, under) or (len(pile) == 1 and goes_up(position, under)):
            return True
        for other in tableau:
            if other is not pile and fits(position, other[0], under):
                return True
    return False
