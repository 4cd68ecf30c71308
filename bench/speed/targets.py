"""The targets, and how the trials stand against them."""

from statistics import median
from typing import Any, NamedTuple

Trial = dict[str, Any]


class Target(NamedTuple):
    row: str
    title: str
    load: str
    figure: str
    against: str | None = None
    """A peer under the same load, or another load on Rainbow Race. None for a plain figure."""
    most: float | None = None
    least: float | None = None


PER_MOVE = "cpu_us_per_move"
REDIS = "redis_us_per_move"
BESIDES = "cpu_us_besides_deliveries"
BUSIEST = "busiest_shard_us_per_move"
_STEADY = ("cpu", "CPU per move, µs", "steady", PER_MOVE)
_SATURATED = ("saturated", "Moves per CPU second", "saturated", "moves_per_cpu_second")
TARGETS = [
    Target(*_STEADY, "colyseus", most=0.7),
    Target(*_STEADY, "socketio", most=1 / 3),
    Target(*_STEADY, "floor", most=1.6),
    Target("cpu", "Redis CPU per move, µs", "steady", REDIS, "colyseus"),
    Target(*_SATURATED, "colyseus", least=1.25),
    Target(*_SATURATED, "socketio", least=8),
    Target(*_SATURATED, "release"),
    Target("saturated", "Redis CPU per move, µs", "saturated", REDIS, "release", most=0.5),
    Target("latency", "Ack p99, ms", "churn", "ack_ms.p99", "colyseus", most=1),
    Target("latency", "Ack p99, ms", "churn", "ack_ms.p99", most=15),
    Target("connections", "kB per connection", "5000-rooms", "kb_per_connection", "colyseus", 1),
    Target("connections", "Longest stall, ms", "5000-rooms", "stall_ms", most=100),
    Target("connections", "Stall as they arrive, ms", "5000-rooms", "arrival_stall_ms", most=100),
    Target("spectators", "CPU per delivery, µs", "watched", "cpu_us_per_delivery", "colyseus", 1),
    Target("spectators", "Racers' ack p99, ms", "watched", "ack_ms.p99", "unwatched", most=2),
    Target("rooms", "CPU per move, µs", "5000-rooms", PER_MOVE, "500-rooms", most=1.25),
    Target("moves", "CPU per move, µs", "long-race", PER_MOVE, "short-race", most=1.25),
    Target("onlookers", "With a spectator: CPU per move, µs", "spectator", PER_MOVE, "steady"),
    Target("onlookers", "  less the deliveries", "spectator", BESIDES, "steady", most=1.25),
    Target("onlookers", "After a stop: CPU per move, µs", "stopped", PER_MOVE, "steady"),
    Target("onlookers", "  less the deliveries", "stopped", BESIDES, "steady", most=1.25),
    Target("split", "CPU per move, µs", "apart", PER_MOVE, "together", most=1.25),
    Target("split", "Redis CPU per move, µs", "apart", REDIS, "together"),
    Target("site", "CPU per move, µs", "site", PER_MOVE),
    Target("site", "Ack p99, ms", "site", "ack_ms.p99"),
    Target("site", "Busy cores for 100,000 racers", "site", "cores.server"),
    Target("site", "  the servers themselves", "site", "cores.parents"),
    Target("site", "  dealing", "site", "cores.dealing"),
    Target("site", "  stuck checks", "site", "cores.stuck"),
    Target("site", "  chances", "site", "cores.chances"),
    Target("site", "Redis's busy cores for them", "site", "cores.redis"),
    Target("site", "Their races a second", "site", "races_per_second"),
    Target("shards", "Busiest shard's CPU per move, µs", "sharded", BUSIEST, "saturated", 0.45),
    Target("shards", "Server's CPU per move, µs", "sharded", PER_MOVE, "saturated"),
    Target("dealing", "CPU per quick match's deal, ms", "dealing", "cpu_ms_per_deal"),
    Target("dealing", "  the release's, a medium one", "dealing", "release_ms_per_deal"),
    Target("dealing", "  as a share of that", "dealing", "share_of_release", most=0.2),
    Target("dealing", "CPU per medium deal, ms", "dealing", "same_kind_ms_per_deal"),
    Target("dealing", "  as a share of the release's", "dealing", "same_kind_share"),
]


class Standing(NamedTuple):
    target: Target
    ours: list[float]
    theirs: list[float]
    value: float | None
    """The figure or ratio that is judged; None if a side of it was not measured."""
    doubted: bool

    @property
    def met(self) -> bool | None:
        most, least = self.target.most, self.target.least
        if self.value is None or most is least is None:
            return None
        return self.value <= most if most else self.value >= (least or 0)


def standings(trials: list[Trial], rows: list[str]) -> list[Standing]:
    trials = _with_deliveries_taken_out(trials)
    found = (_standing(target, trials) for target in TARGETS if target.row in rows)
    return [standing for standing in found if standing.ours or standing.theirs]


def _with_deliveries_taken_out(trials: list[Trial]) -> list[Trial]:
    """A board's delivery is put at what it costs in a crowd, where nothing else is done for it."""
    crowds = [t for t in trials if (t["load"], t["server"]) == ("watched", "rainbow")]
    if not (costs := _figures(crowds, "cpu_us_per_delivery")):
        return trials
    return [
        trial | {BESIDES: trial[PER_MOVE] - trial["deliveries_per_move"] * median(costs)}
        if "deliveries_per_move" in trial
        else trial
        for trial in trials
    ]


def _standing(target: Target, trials: list[Trial]) -> Standing:
    def of(*sides: tuple[str | None, str | None]) -> list[Trial]:
        return [trial for trial in trials if (trial["load"], trial["server"]) in sides]

    our_trials = of((target.load, "rainbow"))
    their_trials = of((target.load, target.against), (target.against, "rainbow"))
    ours, theirs = _figures(our_trials, target.figure), _figures(their_trials, target.figure)
    value = None
    if ours and not target.against:
        # One long stall is a miss, however quiet the other rounds were.
        value = max(ours) if "stall" in target.figure else median(ours)
    elif ours and theirs and median(theirs):
        value = median(ours) / median(theirs)
    doubted = any(trial.get("doubts") for trial in our_trials + their_trials)
    return Standing(target, ours, theirs, value, doubted)


def _figures(trials: list[Trial], path: str) -> list[float]:
    name, _, part = path.partition(".")
    found = [trial[name][part] if part else trial.get(name) for trial in trials]
    return [figure for figure in found if figure is not None]
