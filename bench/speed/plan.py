"""The loads that are played, and which servers each row of the benchmark plays them on."""

from dataclasses import dataclass, replace
from typing import Literal

SERVERS = ("rainbow", "colyseus", "socketio", "floor", "release")
SITE_PACE = 1 / 1.4
"""Moves a second by one racer on a real site."""
SITE_POOL = 32


@dataclass(frozen=True, slots=True)
class Load:
    rooms: int = 500
    rate: float = 2_000
    """Moves a second over all rooms. At 0, each racer moves again as soon as it may."""
    seconds: float = 10
    warm_up: float = 2
    spread: bool = False
    """Whether rooms begin at points all along their lines, and not all at the first move."""
    head_start: int = 0
    """Moves that every racer makes before the warm-up."""
    churn: bool = False
    """Whether races are won and replaced. Otherwise a racer restarts one move short of winning."""
    spectators: int = 0
    onlooker: Literal["spectator", "stopped"] | None = None
    """Who is shown the boards in every room: one spectator, or a racer who stops at once."""
    processes: int = 1
    apart: bool = False
    """Whether a room's racers are on different processes. Otherwise the rooms take turns."""
    site: bool = False
    """Whether the rooms are quick matches, which the server deals and which end: see site.py."""
    pinged: bool = False
    shards: int = 0

    @property
    def movers(self) -> int:
        return self.rooms * (1 if self.onlooker == "stopped" else 2)

    @property
    def connections(self) -> int:
        return self.rooms * (3 if self.onlooker == "spectator" else 2) + self.spectators

    @property
    def settings(self) -> dict[str, str]:
        """Rainbow Race's, where they are not the defaults."""
        if self.site:
            # A small pool is topped up often, so that dealing keeps in step with the races.
            return {"RAINBOW_DEAL_POOL": str(SITE_POOL)}
        # Chances take a set share of a core, however many moves there are.
        return {"RAINBOW_CHANCES_CPU": "0"} if self.onlooker else {}

    def resized(self, scale: float, seconds: float) -> "Load":
        """With `scale` times the people, each at the same pace, and `seconds` in place of 10."""
        rooms = max(round(self.rooms * scale), 1)
        stretch = seconds / 10
        return replace(
            self,
            rooms=rooms,
            rate=self.rate * rooms / self.rooms,
            seconds=self.seconds * stretch,
            warm_up=self.warm_up * min(stretch, 1),
            head_start=round(self.head_start * stretch),
            spectators=self.spectators and max(round(self.spectators * scale), 1),
        )


LOADS = {
    "steady": Load(spread=True),
    # The head start lets a peer open its many connections to Redis before it is measured.
    "saturated": Load(rooms=1_000, rate=0, head_start=8),
    "churn": Load(seconds=60, spread=True, churn=True, pinged=True),
    "500-rooms": Load(pinged=True),
    "5000-rooms": Load(rooms=5_000, pinged=True),
    # Long enough for every spectator to be pinged twice.
    "unwatched": Load(rooms=1, rate=8, seconds=30),
    "watched": Load(rooms=1, rate=8, seconds=30, spectators=5_000),
    # A racer ends the first at move 120, and the second at move 1,200.
    "short-race": Load(rooms=100),
    "long-race": Load(rooms=100, head_start=1_080),
    "spectator": Load(spread=True, onlooker="spectator"),
    # As many racers move as in `steady`, and as fast.
    "stopped": Load(rooms=1_000, spread=True, onlooker="stopped"),
    # Each process has the racers and the moves of `steady`.
    "together": Load(rooms=1_000, rate=4_000, spread=True, processes=2),
    "apart": Load(rooms=1_000, rate=4_000, spread=True, processes=2, apart=True),
    # Spectators run 30 s late, and the warm-up lets them pass the moves that were hurried.
    "site": Load(rate=1_000 * SITE_PACE, seconds=60, warm_up=35, processes=2, site=True),
    "sharded": Load(rooms=1_000, rate=0, head_start=8, shards=3),
}

OURS = SERVERS[:1]
ROWS: dict[str, dict[str, tuple[str, ...]]] = {
    "cpu": {"steady": SERVERS[:4]},
    "saturated": {"saturated": (*SERVERS[:3], "release")},
    "latency": {"churn": SERVERS[:2]},
    "connections": {"5000-rooms": SERVERS[:2]},
    "spectators": {"watched": SERVERS[:2], "unwatched": OURS},
    "rooms": {"500-rooms": OURS, "5000-rooms": OURS},
    "moves": {"short-race": OURS, "long-race": OURS},
    "onlookers": {"steady": OURS, "spectator": OURS, "stopped": OURS, "watched": OURS},
    "split": {"together": OURS, "apart": OURS},
    "site": {"site": OURS},
    "shards": {"saturated": OURS, "sharded": OURS},
    "dealing": {},
}


def schedule(rows: list[str], servers: list[str], rounds: int) -> list[tuple[int, str, str]]:
    """Round, load and server of each trial. Rows share trials, and servers take turns to lead."""
    wanted: dict[str, list[str]] = {}
    for row in rows:
        for load, named in ROWS[row].items():
            chosen = wanted.setdefault(load, [])
            chosen += [server for server in named if server in servers and server not in chosen]
    return [
        (turn + 1, load, chosen[(turn + place) % len(chosen)])
        for turn in range(rounds)
        for load, chosen in wanted.items()
        for place in range(len(chosen))
    ]
