"""Released names, from 0.1.0. The code is in `plain_player`."""

from .plain_player import Lapses as Lapses
from .plain_player import plain_move

habit = plain_move
