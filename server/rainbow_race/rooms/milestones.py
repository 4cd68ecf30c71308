"""The moments of a run that its story tells."""

from __future__ import annotations

from msgspec import Struct

from rainbow_engine import Position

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

    def after(self, move: str, position: Position, ms: int) -> Milestones:
        if move == "restart":
            return self._with(ms, "restarted", self.restarts + 1, ())
        reached: Milestone
        if not position.reserve and "emptied_reserve" not in self.this_try:
            reached = "emptied_reserve"
        elif position.redeals == 0 and "last_pass" not in self.this_try:
            reached = "last_pass"
        else:
            return self
        return self._with(ms, reached, self.restarts, (*self.this_try, reached))

    def since(self, earlier: Milestones) -> tuple[tuple[int, Milestone], ...]:
        return self.latest[earlier.count - self.count :] if self.count > earlier.count else ()

    def _with(
        self, ms: int, kind: Milestone, restarts: int, this_try: tuple[Milestone, ...]
    ) -> Milestones:
        latest = (*self.latest[1 - MOST_KEPT :], (ms, kind))
        return Milestones(latest, self.count + 1, restarts, this_try)
