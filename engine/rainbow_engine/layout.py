"""Released names, from 0.1.0. The code is in `search_table`.

The classes are wrapped, since compiled ones take no subclasses and no `self` by keyword.
"""

from collections.abc import Iterator
from typing import Any

from . import search_table
from .position import Position
from .search_table import REDEAL as REDEAL
from .search_table import RING as RING
from .search_table import SINGLE as SINGLE
from .search_table import SPACE as SPACE
from .search_table import UNSEEN as UNSEEN
from .search_table import UP as UP
from .search_table import Layout as Layout
from .search_table import Step as Step
from .search_table import Stops as Stops
from .search_table import packed_cards as packed_cards
from .search_table import score as score
from .search_table import stop_bit as stop_bit


class Table:
    def __init__(
        self, position: Position, unseen: tuple[int, int] = (0, 0), *, any_split: bool = False
    ) -> None:
        self.wrapped = search_table.Table(position, unseen, any_split=any_split)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.wrapped, name)

    def stops(self, layout: Layout) -> tuple[Stops, int]:
        return self.wrapped.stops(layout)

    def turns_reserve_card(self, layout: Layout) -> bool:
        return self.wrapped.turns_reserve_card(layout)

    def safe_step(self, layout: Layout) -> tuple[Step, Layout] | None:
        return self.wrapped.safe_step(layout)

    def steps(self, layout: Layout) -> Iterator[tuple[Step, Layout]]:
        return iter(self.wrapped.steps(layout))


class Visited:
    def __init__(self, table: Table) -> None:
        self.wrapped = search_table.Visited(table.wrapped)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.wrapped, name)

    def add(self, layout: Layout) -> bool:
        return self.wrapped.add(layout)
