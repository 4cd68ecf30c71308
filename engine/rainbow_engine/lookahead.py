"""A good next move, from a short search over the cards a racer has seen."""

from heapq import heappop, heappush
from random import Random

from . import rules
from .game import Game
from .heuristic import costs_for
from .moves import DRAW, PILES, Move
from .search_table import UNSEEN, Layout, Step, Table, Visited, cost_of
from .steps import play_step
from .stuck import way_forward

_MOST_NOISE = 2.0
_NO_NOISE = [0.0] * (UNSEEN + 1)


def planned_move(game: Game, states: int, noise: Random | None = None) -> Move | None:
    """None if no way forward is in sight. Following these moves never repeats a position.

    `noise` shifts the costs at random, so that another try at a deal goes another way.
    """
    position = game.position
    if freed := _card_just_freed(game):
        return freed
    endless = position.redeals is None
    keep_drawing = bool(game.unseen_stock) or (not endless and rules.can_draw(position))
    if keep_drawing and all(move == DRAW for move in rules.legal_moves(position)):
        return DRAW
    table = Table(position, (game.unseen_reserve, game.unseen_stock))
    offsets = [noise.uniform(-_MOST_NOISE, _MOST_NOISE) for _ in _NO_NOISE] if noise else _NO_NOISE

    def first_move(start: Layout) -> Move | None:
        step = _plan(table, start, states, offsets)
        if step is None and not game.unseen_stock:
            step = way_forward(table, start, states, Visited(table)).step
        if step is None:
            return None
        return DRAW if step[2] and start == table.start else play_step(position, step)[0][0]

    move = first_move(table.start)
    wanted, piles, reserve, talon, turned, redeals = table.start
    if endless and turned and move in (None, DRAW):
        # Plans made at different points of a pass could each put off the other's card for ever,
        # so the plan made at the top of the pass has the last word. A pass that a played card
        # has put out of step comes only once, and may be seen out.
        once_only = turned % position.variant.draw and position.stock
        move = first_move((wanted, piles, reserve, talon, 0, redeals)) or (
            move if once_only else None
        )
    return move or (DRAW if keep_drawing else None)


def _card_just_freed(game: Game) -> Move | None:
    """The second half of a split. Planning afresh could put the pile back together."""
    before, position = game.previous, game.position
    if before and before.foundations == position.foundations:
        for name, was, pile in zip(PILES, before.tableau, position.tableau, strict=True):
            if pile and was != pile == was[: len(pile)] and rules.goes_up(position, pile[-1]):
                return Move(name, "f")
    return None


def _plan(table: Table, start: Layout, states: int, offsets: list[float]) -> Step | None:
    """The first step towards the best layout in sight; None if that is the present one.

    Plans stop short of a redeal that is counted: by then, unseen cards will have changed them.
    """
    if safe := table.safe_step(start):
        return safe[0]
    costs: tuple[float, float, float, float, float] = costs_for(table.variant)
    visited = Visited(table)
    visited.add(start)
    best, choice = cost_of(start, 0, costs), None
    waiting: list[tuple[float, int, int, Layout, Step | None]] = [(best, 0, 0, start, None)]
    while waiting and visited.count < states:
        _, _, draws, layout, first = heappop(waiting)
        for step, after in table.steps(layout, start[5]):
            if not visited.add(after):
                continue
            drawn, opening = draws + step[2], first or step
            cost = cost_of(after, drawn, costs) + offsets[opening[0]]
            if cost < best:
                best, choice = cost, opening
            if not table.turns_reserve_card(after):
                heappush(waiting, (cost, visited.count, drawn, after, opening))
    return choice


def best_move(game: Game, states: int, whim: Random | None = None) -> Move | None:
    """The released names, from 0.1.0, of `planned_move` and its arguments."""
    return planned_move(game, states, whim)
