"""How many deals a visitor must leave in a pool. The more they have taken lately, the more.

So whoever takes deals without pause gets them as fast as they are found, and the pool still holds
some for everyone else. Each process counts for itself, against the size of the pool they all share.
"""

from collections.abc import Callable, Hashable, Iterable
from math import exp

from ..store.pools import Pool
from .fair_queue import Visitor

FADE_MS = 600_000
"""A deal counts for a third as much after this long."""
FREE_FOR_A_PLAYER = 8
TAKEN_PER_DEAL_LEFT = 8
"""For an address, which may be a whole school: it can take eight ninths of a full pool at once."""


class DealShares:
    def __init__(self, now: Callable[[], int]) -> None:
        self.for_matches: set[Pool] = set()
        """Other rooms leave more in these."""
        self._now = now
        self._taken: dict[Hashable, tuple[float, int]] = {}
        self._swept_at = now()

    def must_leave(self, pool: Pool, full: int, visitor: Visitor, *, match: bool) -> int:
        """Never more than half of a `full` pool, so that nobody is refused for good."""
        by_address, by_player = (round(self._lately(key)) for key in _keys(pool, visitor, match))
        most = by_address // TAKEN_PER_DEAL_LEFT
        if pool in self.for_matches and not match:
            most = max(most, min(by_address // 2, -(-full // 4)))
        if visitor.player:
            most = max(most, by_player - FREE_FOR_A_PLAYER)
        return min(most, full // 2)

    def note(self, pool: Pool, visitors: Iterable[Visitor], *, match: bool) -> None:
        now = self._now()
        for key in {key for visitor in visitors for key in _keys(pool, visitor, match)}:
            self._taken[key] = self._lately(key) + 1, now
        if now > self._swept_at + FADE_MS:
            self._swept_at = now
            self._taken = {key: v for key, v in self._taken.items() if self._lately(key) >= 0.5}

    def _lately(self, key: Hashable) -> float:
        taken, at = self._taken.get(key, (0.0, 0))
        return taken * exp(min(at - self._now(), 0) / FADE_MS)


def _keys(pool: Pool, visitor: Visitor, match: bool) -> tuple[Hashable, Hashable]:
    """An address's matches are counted apart, so no room in a school holds up its matches."""
    return (pool, visitor.address, match), (pool, visitor.player)
