"""Time, as a process knows it."""


class Clock:
    """How far the servers that share it run ahead of the store's own clock.

    That is 0 unless a test advances it, to reach a deadline without waiting for it.
    """

    ahead_ms = 0

    def advance(self, ms: int) -> None:
        """Rooms notice at the next heartbeat. The store's own expiry of keys is not moved."""
        self.ahead_ms += ms
