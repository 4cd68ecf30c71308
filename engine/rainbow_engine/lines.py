"""Released names, from 0.1.0. The code is in `steps`."""

from .steps import moves_of as moves_of
from .steps import play_step
from .steps import shorten as shorten

take = play_step
