"""How many bots and ghosts may race at once for one visitor. Counted by each process for itself."""

from collections import Counter

from ..protocol.errors import Refusal
from ..solving.fair_queue import Visitor


class BotLimits:
    def __init__(self, per_address: int, per_player: int) -> None:
        """A limit of 0 for an address lifts that one."""
        self._per_address, self._per_player = per_address, per_player
        self._by_address: Counter[str] = Counter()
        self._by_player: Counter[str] = Counter()

    def allows(self, visitor: Visitor, bots: int) -> bool:
        # One full table is within any limit.
        at_address = self._by_address[visitor.address]
        if self._per_address and at_address and at_address + bots > self._per_address:
            return False
        return self._by_player[visitor.player] + bots <= self._per_player

    def check(self, visitor: Visitor, bots: int) -> None:
        if bots and not self.allows(visitor, bots):
            sentence = "Too many bots are racing for you, or your address. Let another race end."
            raise Refusal("not_allowed", "too_many_bots", sentence)

    def add(self, visitor: Visitor, bots: int) -> None:
        """A negative number takes them away again."""
        for counts, key in zip((self._by_address, self._by_player), visitor, strict=True):
            counts[key] += bots
            if not counts[key]:
                del counts[key]
