"""Tricky deals: a careless try usually loses, and loses soon, while a careful one wins.

The first makes care worth more than speed. The second leaves a careless racer time to try again.
"""

from random import Random
from typing import NamedTuple

from .game import Game
from .lookahead import planned_move
from .moves import Move
from .plain_player import Lapses
from .playouts import Player

LAPSES = Lapses(any_move=0.01, waste_build=0.1)
DRAW_SECONDS, MOVE_SECONDS = 1.1, 1.8
"""The careless player has the steady bot's lapses and pace."""
MOST_SECONDS_LOST_PER_WIN = 350
CAREFUL_SEARCHES = (15, 150)
"""Two careful players, one with a short search and one with the expert's, must both win."""


class _Checkpoint(NamedTuple):
    tries: int
    wins: range
    loss_seconds: int
    """The most that a lost try may take, on average."""


_CHECKPOINTS = [
    _Checkpoint(1, range(2), 148),
    _Checkpoint(2, range(2), 150),
    _Checkpoint(3, range(3), 150),
    _Checkpoint(4, range(1, 4), 150),
    _Checkpoint(6, range(1, 5), 152),
    _Checkpoint(9, range(1, 6), 152),
    _Checkpoint(14, range(2, 8), 152),
    _Checkpoint(22, range(4, 12), 152),
    _Checkpoint(34, range(6, 17), 152),
    _Checkpoint(52, range(10, 24), 152),
    _Checkpoint(80, range(18, 34), 152),
    _Checkpoint(120, range(24, 48), 152),
]
"""Few shuffles are tricky, so it is cheaper to drop some that are than to look long at each."""


def tricky_solution(deal: Game) -> list[str] | None:
    """A winning line if the deal is tricky. A deal always gets the same answer."""
    start = deal.position
    chance = Random(f"tricky:{start.reserve}{start.stock}").random
    player = Player(start, LAPSES, chance)
    one_pass = -(-len(start.stock) // start.variant.draw)
    wins: list[list[Move]] = []
    losses: list[float] = []
    for checkpoint in _CHECKPOINTS:
        while len(wins) + len(losses) < checkpoint.tries:
            if player.play() == 52:
                wins.append(player.line)
            else:
                losses.append(_seconds_until_stuck(player, one_pass))
        if len(wins) not in checkpoint.wins or sum(losses) > checkpoint.loss_seconds * len(losses):
            return None
    if sum(losses) > MOST_SECONDS_LOST_PER_WIN * len(wins):
        return None
    if not all(_wins_with_care(deal, states) for states in CAREFUL_SEARCHES):
        return None
    return [str(move) for move in min(wins, key=len)]


def _seconds_until_stuck(player: Player, one_pass: int) -> float:
    """Until the last card went up or left the reserve, and the whole stock had been seen."""
    draws, moves = int(player.useful_draws), int(player.useful_moves)
    return max(draws, one_pass) * DRAW_SECONDS + moves * MOVE_SECONDS


def _wins_with_care(game: Game, states: int) -> bool:
    """At the first try, with no undo, from the cards that have been seen."""
    while not (game.won or game.can_finish()):
        move = planned_move(game, states)
        if move is None:
            return False
        game = game.play(move)
    return True
