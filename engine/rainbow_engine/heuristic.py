"""How promising a layout looks. This orders searches, and never decides a verdict."""

from typing import NamedTuple

from .search_table import Layout, cost_of
from .variants import Variant


class Costs(NamedTuple):
    """What each thing costs, against one card that is not yet up."""

    reserve_card: float
    talon_card: float
    draw: float
    wrapped_pile: float
    """A pile that runs on past the base rank buries low cards under high ones."""
    space: float

    def of(self, layout: Layout, draws: int) -> float:
        return cost_of(layout, draws, self)


_FEW_PASSES = Costs(reserve_card=8, talon_card=1, draw=1, wrapped_pile=1.5, space=-1)
_ENDLESS_PASSES = Costs(reserve_card=8, talon_card=-0.3, draw=0.1, wrapped_pile=0, space=-1)


def costs_for(variant: Variant) -> Costs:
    """With few passes, time is short and a card in hand is best played. With no limit, a card can
    wait in the waste, and is better there than in the way."""
    return _ENDLESS_PASSES if variant.redeals is None else _FEW_PASSES
