"""A game that gets many cards home and is then stuck, for a race in which the score misleads."""

from rainbow_engine import Game
from tests.browser.steps import SEED, WINNING_MOVES


def dead_end():
    """The winning line's opening, and from there only draws and cards sent home."""
    moves = list(WINNING_MOVES[:58])
    game = Game.deal("rainbow", SEED).play_all(moves)
    while True:
        legal = game.legal_moves()
        move = next((move for move in legal if move.endswith(">f")), "d")
        if move not in legal:
            return moves
        moves.append(move)
        game = game.play(move)
