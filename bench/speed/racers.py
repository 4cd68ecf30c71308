"""Racers who play prepared lines, the pace that they keep, and the count of what came back."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache

from .wire import Envelope, Socket, frame, masked

MOST_MOVES = 5_000
LEAST_GAP = 1 / 29
"""Seconds between one racer's moves: just within the server's 30 a second."""


@dataclass(slots=True)
class Tally:
    faults: list[str]
    sent: int = 0
    acked: int = 0
    timed_from: float = float("inf")
    """Moves due before this are warm-up."""
    latencies: list[float] = field(default_factory=list)
    lateness: list[float] = field(default_factory=list)


@cache
def frames_of(
    envelope: Envelope, line: tuple[str, ...], id_length: int, most: int
) -> list[tuple[bytes, bytes]]:
    """Each move's frame, as the parts before and after the race's id."""
    blank = "~" * id_length
    frames = []
    for index in range(most):
        fields = {"race": blank, "n": index + 1, "move": line[index % len(line)]}
        head, _, tail = frame(envelope.wrap("move", fields)).partition(masked(blank.encode()))
        frames.append((head, tail))
    return frames


class Racer:
    def __init__(
        self, socket: Socket, race: str, frames: list[tuple[bytes, bytes]], tally: Tally
    ) -> None:
        self.socket, self.race = socket, race
        self.sent = self.acked = 0
        self.length = len(frames)
        self.moved_at = 0.0
        self.after_ack: Callable[[Racer], None] | None = None
        self._race = masked(race.encode())
        self._frames = frames
        self._tally = tally
        self._dues: list[float] = []
        socket.on_ack = self._take_ack

    def move(self, due: float) -> None:
        self.socket.transport.write(self._race.join(self._frames[self.sent]))
        self.sent += 1
        self._tally.sent += 1
        self.moved_at = due
        self._dues.append(due)

    def _take_ack(self, n: int) -> None:
        tally = self._tally
        if n != self.acked + 1 or not self._dues:
            tally.faults.append(f"ack {n} came after ack {self.acked}, with {self.sent} sent")
            return
        self.acked = n
        tally.acked += 1
        due = self._dues.pop(0)
        if due >= tally.timed_from:
            tally.latencies.append(time.monotonic() - due)
        if self.after_ack:
            self.after_ack(self)


async def keep_pace(queue: deque[Racer], dues: Iterable[float], tally: Tally) -> None:
    """Make a move at each due time, by each racer in turn, whether or not acks have come."""
    for due in dues:
        while (early := due - time.monotonic()) > 0:
            # uvloop's timers count whole milliseconds, and would spin on less.
            await asyncio.sleep(max(early, 0.001))
        if not queue:
            tally.faults.append("a move was due, and no racer had one left")
            return
        racer = queue.popleft()
        racer.move(due)
        if due >= tally.timed_from:
            tally.lateness.append(-early)
        if racer.sent < racer.length:
            queue.append(racer)


async def hurry(goals: dict[Racer, int], until: float = float("inf")) -> None:
    """Each racer moves again once acknowledged and allowed to, up to its goal or until a time."""
    loop = asyncio.get_running_loop()
    busy = set(goals)
    done = asyncio.Event()

    def go_on(racer: Racer) -> None:
        now = time.monotonic()
        if racer.sent >= goals[racer] or now >= until:
            racer.after_ack = None
            busy.remove(racer)
            if not busy:
                done.set()
        elif (early := racer.moved_at + LEAST_GAP - now) > 0:
            loop.call_later(max(early, 0.001), go_on, racer)
        else:
            racer.move(now)

    for racer in goals:
        racer.after_ack = go_on
        go_on(racer)
    await done.wait()
