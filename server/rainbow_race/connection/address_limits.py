"""How much one address may do. Counted by each process for itself."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, TypeAlias

from ..protocol.errors import Refusal

Action: TypeAlias = Literal["new_players", "new_rooms", "new_events", "queue_places", "wrong_codes"]

SHARES: dict[Action, float] = {
    "new_players": 1,
    "new_rooms": 1 / 2,
    "new_events": 1 / 8,
    "queue_places": 1 / 4,
    "wrong_codes": 1 / 4,
}
"""Each action's burst, as a share of the limit on connections. A quiet minute restores it."""
LEAST_BURST = 10
MINUTE = 60


class AddressLimits:
    def __init__(self, connections: int) -> None:
        """0 lifts every limit."""
        self._most = connections
        self._connections: Counter[str] = Counter()
        self._restored_at: dict[tuple[Action, str], float] = {}

    def connect(self, address: str) -> bool:
        if self._most and self._connections[address] >= self._most:
            return False
        self._connections[address] += 1
        return True

    def disconnect(self, address: str) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    def check(self, action: Action, address: str) -> float:
        """When the burst would be whole again after one more. Raises Refusal if it is used up."""
        now, cost = time.monotonic(), MINUTE / max(self._most * SHARES[action], LEAST_BURST)
        restored_at = max(self._restored_at.get((action, address), 0), now) + cost
        if round(restored_at - now, 6) > MINUTE:
            sentence = f"Too many {action.replace('_', ' ')} from your address. Wait a minute."
            raise Refusal("too_fast", f"too_many_{action}", sentence)
        return restored_at

    def spend(self, action: Action, address: str) -> None:
        if self._most:
            self._restored_at[action, address] = self.check(action, address)

    @contextmanager
    def trying_a_code(self, address: str) -> Iterator[None]:
        """Counts a wrong code if the block raises one. Raises Refusal after too many."""
        self.check("wrong_codes", address)
        try:
            yield
        except Refusal as refusal:
            if refusal.reason == "unknown_code":
                self.spend("wrong_codes", address)
            raise

    async def run(self) -> None:
        """Forget the addresses that have been quiet."""
        while True:
            await asyncio.sleep(MINUTE)
            now = time.monotonic()
            self._restored_at = {key: at for key, at in self._restored_at.items() if at > now}
