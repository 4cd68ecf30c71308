"""The loads that are played, and which servers each row of the benchmark plays them on."""

from dataclasses import dataclass, replace

SERVERS = ("rainbow", "colyseus", "socketio", "floor")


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
    processes: int = 1
    pinged: bool = False
    shards: int = 0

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
    "split": Load(spread=True, processes=2),
    "sharded": Load(rooms=1_000, rate=0, head_start=8, shards=3),
}

OURS = SERVERS[:1]
ROWS: dict[str, dict[str, tuple[str, ...]]] = {
    "cpu": {"steady": SERVERS},
    "saturated": {"saturated": SERVERS[:3]},
    "latency": {"churn": SERVERS[:2]},
    "connections": {"5000-rooms": SERVERS[:2]},
    "spectators": {"watched": SERVERS[:2], "unwatched": OURS},
    "rooms": {"500-rooms": OURS, "5000-rooms": OURS},
    "moves": {"short-race": OURS, "long-race": OURS},
    "split": {"steady": OURS, "split": OURS},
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
