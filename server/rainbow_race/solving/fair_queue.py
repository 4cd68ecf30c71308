"""Turns at something that serves one caller at a time, shared fairly between visitors.

It is start-time fair queueing on two levels. Time is shared equally between the addresses that
are waiting, and an address's part equally between its players. So more connections or more guests
buy nobody more time, and whoever asks only now and then goes ahead of those who never pause.
"""

import asyncio
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from heapq import heappop, heappush
from itertools import count
from typing import Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from ..protocol.errors import Refusal

Turn: TypeAlias = asyncio.Future[None]


class Visitor(NamedTuple):
    """Whom some work is done for."""

    address: str = ""
    """Empty for work that nobody connected here has asked for, which all shares one part."""
    player: str = ""


class FairQueue:
    def __init__(
        self, per_address: int, per_player: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        """The limits are on the turns that may be asked for and not yet over."""
        self._per_address, self._per_player, self._clock = per_address, per_player, clock
        self._asked: Counter[Visitor | str] = Counter()
        self._waiting = _by_address()
        self._taken = False

    def __len__(self) -> int:
        """The turns that have been asked for and are not yet over."""
        return self._asked.total() // 2

    @asynccontextmanager
    async def turn(self, visitor: Visitor) -> AsyncIterator[None]:
        """The time that the block takes counts against the visitor. Raises Refusal."""
        asked, keys = self._asked, (visitor, visitor.address)
        if asked[visitor] >= self._per_player or asked[visitor.address] >= self._per_address:
            sentence = "The solver is busy. Try again in a minute."
            raise Refusal("unavailable", "solver_busy", sentence)
        turn: Turn = asyncio.get_running_loop().create_future()
        asked.update(keys)
        self._waiting.add(visitor, turn)
        if not self._taken:
            self._give_next_turn()
        began = None
        try:
            await turn
            began = self._clock()
            yield
        finally:
            for key in keys:
                asked[key] -= 1
                if not asked[key]:
                    del asked[key]
            if not turn.cancelled():
                self._waiting.charge(0 if began is None else self._clock() - began)
                self._give_next_turn()

    def _give_next_turn(self) -> None:
        while self._waiting:
            if not (turn := self._waiting.take()).cancelled():
                self._taken = True
                turn.set_result(None)
                return
            self._waiting.charge(0)
        self._taken, self._waiting = False, _by_address()


class _Line(Protocol):
    def __bool__(self) -> bool: ...

    def add(self, visitor: Visitor, turn: Turn) -> None: ...

    def take(self) -> Turn: ...

    def charge(self, seconds: float) -> None:
        """For the turn last taken. No other may be taken until then."""


L = TypeVar("L", bound=_Line)


class _InOrder(deque[Turn]):
    def __bool__(self) -> bool:
        return len(self) > 0

    def add(self, visitor: Visitor, turn: Turn) -> None:
        self.append(turn)

    def take(self) -> Turn:
        return self.popleft()

    def charge(self, seconds: float) -> None:
        pass


class _Shares(Generic[L]):
    """Several lines, of which the one that has had the least time goes next."""

    def __init__(self, key: Callable[[Visitor], str], new_line: Callable[[], L]) -> None:
        self._key, self._new_line = key, new_line
        self._lines: dict[str, L] = {}
        self._next: list[tuple[float, bool, int, str]] = []
        """A heap of the lines: by time had, then new ones first. An empty one keeps its place."""
        self._order, self._turns = count(), 0
        self._had, self._serving = 0.0, ""
        """The line served last, and the time that it had had by then. A new one starts there."""

    def __bool__(self) -> bool:
        return self._turns > 0

    def add(self, visitor: Visitor, turn: Turn) -> None:
        if (key := self._key(visitor)) not in self._lines:
            self._lines[key] = self._new_line()
            heappush(self._next, (self._had, False, next(self._order), key))
        self._lines[key].add(visitor, turn)
        self._turns += 1

    def take(self) -> Turn:
        while True:
            self._had, _, _, self._serving = heappop(self._next)
            if line := self._lines[self._serving]:
                self._turns -= 1
                return line.take()
            del self._lines[self._serving]

    def charge(self, seconds: float) -> None:
        self._lines[self._serving].charge(seconds)
        heappush(self._next, (self._had + seconds, True, next(self._order), self._serving))


def _by_address() -> _Shares[_Shares[_InOrder]]:
    return _Shares(lambda v: v.address, lambda: _Shares(lambda v: v.player, _InOrder))
