"""Whether a call to the store timed out only because this process was too busy to read a reply."""

import asyncio
import logging
import time
from collections import deque

log = logging.getLogger(__name__)

PROBE_SECONDS = 0.1
STALL_SECONDS = 0.1
"""A timer that is later than this shows a stall, and not merely a busy event loop."""
SPELL_SECONDS = 600.0


class Overload:
    def __init__(self, timeout_seconds: float) -> None:
        self._span = timeout_seconds
        self._stalls: deque[tuple[float, float]] = deque(maxlen=256)
        self._due = float("inf")
        self._quiet_until = 0.0

    async def run(self) -> None:
        while True:
            self._due = time.monotonic() + PROBE_SECONDS
            await asyncio.sleep(PROBE_SECONDS)
            if (now := time.monotonic()) > self._due + STALL_SECONDS:
                self._stalls.append((self._due, now))

    def explains_timeout(self) -> bool:
        """Whether stalls took half the time that the store was given. Logged once a spell."""
        now = time.monotonic()
        since, stalls = now - self._span, [*self._stalls, (self._due, now)]
        if sum(max(end - max(start, since), 0) for start, end in stalls) < self._span / 2:
            return False
        if now > self._quiet_until:
            log.warning("This process is overloaded. Give it more CPU, or add workers.")
        self._quiet_until = now + SPELL_SECONDS
        return True
