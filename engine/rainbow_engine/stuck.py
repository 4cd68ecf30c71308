"""Whether a racer can still raise their score or turn a card they have not seen."""

from collections import deque
from typing import NamedTuple

from . import rules
from .game import Game
from .search_table import UP, Layout, Step, Table, Visited

STATES = 3000


class Progress(NamedTuple):
    stuck: bool
    """True only when proven."""
    step: Step | None
    """The first step of a shortest way forward, if the search found one."""


def is_stuck(game: Game, *, states: int = STATES) -> bool:
    """Never wrongly true: false when `states` states do not settle it. Uses seen cards only."""
    if game.won or game.unseen_stock:
        return False
    unseen = (game.unseen_reserve, 0)
    table = Table(game.position, unseen)
    visited = Visited(table)
    stuck = way_forward(table, table.start, states, visited).stuck
    if stuck and visited.ringed:
        table = Table(game.position, unseen, any_split=True)
        return way_forward(table, table.start, states, Visited(table)).stuck
    return stuck


def way_forward(table: Table, start: Layout, states: int, visited: Visited) -> Progress:
    """Search breadth first for a card that goes up or an unseen reserve card that turns."""
    visited.add(start)
    waiting: deque[tuple[Layout, Step | None]] = deque([(start, None)])
    while waiting:
        if visited.count > states:
            return Progress(False, None)
        layout, first = waiting.popleft()
        for step, after in table.steps(layout):
            if step[1] == UP or table.turns_reserve_card(after):
                return Progress(False, first or step)
            if visited.add(after):
                waiting.append((after, first or step))
    return Progress(True, None)


Outlook = Progress  # The released name, from 0.1.0.


def may_be_stuck(game: Game) -> bool:
    """A test that costs next to nothing, and rules most games out."""
    if game.unseen_stock:
        return False
    at = game.position
    for pile in (at.waste, at.reserve, *at.tableau):  # A generator would cost more.
        if pile and rules.goes_up(at, pile[-1]):
            return False
    return True
