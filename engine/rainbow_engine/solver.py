"""Whether a position can be won with every card known, and how."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Literal, NamedTuple, TypeAlias

from .heuristic import costs_for
from .position import Position
from .search_table import Layout, Step, Table, Visited, score
from .steps import moves_of, shorten

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]

MOST_STATES = 1_000_000
"""The budget when none is given. Every state is kept, so this bounds the memory."""

_Path: TypeAlias = "tuple[Step, _Path] | None"


class Solution(NamedTuple):
    verdict: Verdict
    moves: list[str]
    """Card moves and draws that end with all 52 cards up. Empty unless winnable."""
    states: int


class SearchResult(NamedTuple):
    verdict: Verdict
    steps: list[Step]
    states: int


def _never() -> bool:
    return False


def solve(
    position: Position, *, states: int | None = None, give_up: Callable[[], bool] | None = None
) -> Solution:
    """Search until decided, about `states` states are stored, or `give_up()` is true.

    `give_up` is asked every few milliseconds. Without it, the same call gives the same answer.
    """
    give_up = give_up or _never
    verdict, steps, spent = decide(position, MOST_STATES if states is None else states, give_up)
    if verdict != "winnable":
        return Solution(verdict, [], spent)
    return Solution(verdict, moves_of(position, shorten(position, steps, give_up)), spent)


def decide(position: Position, states: int, give_up: Callable[[], bool] = _never) -> SearchResult:
    """The verdict, without the cost of shortening a line."""
    result, ringed = _search(Table(position), states, give_up)
    if result.verdict == "unwinnable" and ringed:
        again, _ = _search(Table(position, any_split=True), states - result.states, give_up)
        return again._replace(states=result.states + again.states)
    return result


def _search(table: Table, states: int, give_up: Callable[[], bool]) -> tuple[SearchResult, bool]:
    """Sweep from the start to the deepest line, taking the best untried layout at each depth.

    Each sweep is one more try at a whole game. A depth-first search would instead spend its
    budget on the endgames of one early mistake.
    """
    cost = costs_for(table.variant).of
    visited = Visited(table)
    visited.add(table.start)
    depths: list[list[tuple[float, int, int, Layout, _Path]]] = [[(0, 0, 0, table.start, None)]]
    while any(depths):
        if give_up():
            return SearchResult("unknown", [], visited.count), False
        for depth, waiting in enumerate(depths):
            if not waiting:
                continue
            _, _, draws, layout, path = heappop(waiting)
            while safe := table.safe_step(layout):
                path, layout = (safe[0], path), safe[1]
            if score(layout) == 52:
                return SearchResult("winnable", _steps_of(path), visited.count), False
            if visited.count >= states:
                return SearchResult("unknown", [], visited.count), False
            for step, after in table.steps(layout):
                if visited.add(after):
                    if depth + 1 == len(depths):
                        depths.append([])
                    drawn = draws + step[2]
                    entry = (cost(after, drawn), -visited.count, drawn, after, (step, path))
                    heappush(depths[depth + 1], entry)
    return SearchResult("unwinnable", [], visited.count), visited.ringed


def _steps_of(path: _Path) -> list[Step]:
    steps = []
    while path:
        step, path = path
        steps.append(step)
    return steps[::-1]


Finding = SearchResult  # The released name, from 0.1.0.
