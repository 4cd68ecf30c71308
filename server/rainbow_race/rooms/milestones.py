"""The moments of a run that its story tells."""

from __future__ import annotations

from msgspec import Struct

from ..protocol.values import Milestone

MOST_KEPT = 16


class Milestones(Struct, frozen=True, gc=False):
    latest: tuple[tuple[int, Milestone], ...] = ()
    """With their times, oldest first."""
    count: int = 0
    """How many there have been in all."""
    restarts: int = 0
    this_try: tuple[Milestone, ...] = ()
    """Those reached since the last restart. Undoing one and reaching it again is no news."""

    def add(self, kind: Milestone, ms: int) -> Milestones:
        latest, restarted = (*self.latest[1 - MOST_KEPT :], (ms, kind)), kind == "restarted"
        this_try = () if restarted else (*self.this_try, kind)
        return Milestones(latest, self.count + 1, self.restarts + restarted, this_try)

    def since(self, earlier: Milestones) -> tuple[tuple[int, Milestone], ...]:
        return self.latest[earlier.count - self.count :] if self.count > earlier.count else ()
