"""Rainbow, Rainbow Fan and Canfield as a library, with no I/O and no clock."""

# ruff: noqa: E402

from .compiled import compiled_folder

# This comes first, since it decides where the other modules are found.
__path__.insert(0, compiled_folder(__path__[0]))

from .cards import Card
from .deal import commitment, read_deck, read_seed, shuffle
from .game import Game, KnownDeal
from .moves import IllegalMove, Move, MoveError, UnreadableMove, read_move
from .position import Board, Position
from .variants import VARIANTS, Variant, variant_named

__all__ = [
    "VARIANTS",
    "Board",
    "Card",
    "Game",
    "IllegalMove",
    "KnownDeal",
    "Move",
    "MoveError",
    "Position",
    "UnreadableMove",
    "Variant",
    "commitment",
    "read_deck",
    "read_move",
    "read_seed",
    "shuffle",
    "variant_named",
]
