"""How the round that is on stands, across all its heats."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ...live.registry import Registry
from ...store import entries
from ...store.client import Store
from . import scoring
from .event import Round, Score
from .heats import scores_of
from .protocol import EventProgress, Leader, RoundPlace
from .replica import EventReplica

LEADERS = 10
FEATURED_FOR_MS = 20_000
"""A heat stays featured this long, while anyone in it is racing."""


class Progress(NamedTuple):
    message: EventProgress
    field: Mapping[str, RoundPlace] = {}
    going_through: frozenset[str] | None = None

    def for_player(self, player: str) -> EventProgress:
        if player not in self.field:
            return self.message
        through = None if self.going_through is None else player in self.going_through
        return replace(self.message, place=self.field[player].place, going_through=through)


async def share(store: Store, replica: EventReplica, registry: Registry) -> None:
    """Store the scores of the heats that this process knows more of. Raises Refusal."""
    number, known, words = replica.event.round, _latest(replica), list[str]()
    for heat, stored in known.items():
        room = registry.rooms.get(replica.heat_code(heat) or "")
        if room and room.replica.loaded and room.state.race:
            scores = scores_of(room.state.race)
            if _steps(scores) > _steps(stored):
                words += [f"{number}:{heat}", entries.encode(scores)]
    if words:
        change = replica.begin()
        change.unless_changed("event")
        change.edit("progress", "HSET", *words)
        await change.commit(store)


class ProgressFeed:
    """The round as it stands, and as it stood for those whose boards are delayed."""

    def __init__(self, replica: EventReplica, delay_ms: int) -> None:
        self.live: Progress | None = None
        self.late: Progress | None = None
        self._replica, self._delay_ms = replica, delay_ms
        self._held: deque[tuple[int, Progress]] = deque()
        self._featured = self._featured_until = 0

    def update(self, now: int) -> None:
        replica, plan = self._replica, self._replica.plan
        if plan is None or (self.live and self.live.message.round != replica.event.round):
            self.live = self.late = None
            self._featured = self._featured_until = 0
            self._held.clear()
        if plan is None:
            return
        self.live = self._work_out(plan, _latest(replica), now)
        if replica.event.settings.boards != "delayed":
            self.late = self.live
            return
        if self.late is None or self.late.message.featured is None:
            self._held.appendleft((0, self._work_out(plan, {}, now)))
        self._held.append((now + self._delay_ms, self.live))
        while self._held[0][0] <= now:
            late = self._held.popleft()[1]
            self.late = late._replace(message=replace(late.message, delay=self._delay_ms))

    def _work_out(self, plan: Round, scores: Mapping[int, Sequence[Score]], now: int) -> Progress:
        replica, table = self._replica, self._replica.table
        field = scoring.place_field(plan, scores, table.entrants)
        order = scoring.in_order([*table.fields, field], table.entrants)
        statuses = {
            player: score.status
            for heat, seats in scores.items()
            for player, score in zip(plan.heats[heat].players, seats, strict=True)
        }
        spread = [0] * 14
        for each in field.values():
            spread[13 if each.best == 52 else (each.best - 1) // 4] += 1
        leaders = [
            Leader(own.place, row.player, row.name, own.best, own.time_ms, statuses[player])
            for player in order[:LEADERS]
            for own, row in [(field[player], table.rows[player])]
        ]
        cut = plan.through if plan.through and plan.through < len(order) else None
        racing = [player for player in order if statuses[player] == "racing"]
        message = EventProgress(
            replica.event.round,
            field=len(field),
            finished=spread[13],
            done=sum(status != "racing" for status in statuses.values()),
            leaders=leaders,
            spread=spread,
            line=field[order[cut - 1]].best if cut else None,
            featured=replica.heat_code(self._feature(racing, now) if scores else 0),
            delay=0,
        )
        return Progress(message, field, frozenset(order[: plan.through]) if plan.through else None)

    def _feature(self, racing: list[str], now: int) -> int:
        """The heat of the best racer who is still racing."""
        heats = [self._replica.heat_of[player] for player in racing]
        if heats and (now >= self._featured_until or self._featured not in heats):
            self._featured, self._featured_until = heats[0], now + FEATURED_FOR_MS
        return self._featured


def _latest(replica: EventReplica) -> dict[int, tuple[Score, ...]]:
    number, heats = replica.event.round, replica.plans[-1].heats
    unmoved = {index: (Score(),) * len(heat.players) for index, heat in enumerate(heats)}
    return unmoved | replica.scores("progress", number) | replica.scores("results", number)


def _steps(scores: Sequence[Score]) -> int:
    return sum(score.moves + (score.status != "racing") for score in scores)
