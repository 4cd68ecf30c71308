"""Many searches that share one budget, and remember what they have found."""

from .position import Position
from .solver import SearchResult, decide

_SETUP_STATES = 10
"""What starting a search costs, so that searches which end at once use up the budget too."""
_UNTRIED = SearchResult("unknown", [], 0)


class Proofs:
    def __init__(self, states: int) -> None:
        self.states = states
        """What is left to spend. The caller may set it anew between searches."""
        self._found: dict[Position, SearchResult] = {}

    def decide(self, position: Position, states: int) -> SearchResult:
        """Spends at most about `states`, and nothing if as many have been tried here before."""
        if position.won:
            return SearchResult("winnable", [], 0)
        known, states = self._found.get(position, _UNTRIED), min(states, self.states)
        if known.verdict != "unknown" or known.states >= states:
            return known
        self._found[position] = found = decide(position, states)
        self.states -= found.states + _SETUP_STATES
        return found
