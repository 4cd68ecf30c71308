"""Released names, from 0.1.0. The code is in `heuristic`."""

from .heuristic import Costs as Costs
from .heuristic import costs_for as costs_for
