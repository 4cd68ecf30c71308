"""A round's heats, which are ordinary rooms. Any process may repeat any of this."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from ...live.registry import Registry
from ...live.room import LiveRoom
from ...live.writer import RoomWriter, blank_room
from ...protocol.errors import Refusal
from ...rooms import host
from ...rooms.names import ANONYMOUS
from ...rooms.record import amended
from ...rooms.room import UNNAMED, RaceSetup, Room, Seat
from ...rooms.settings import StoredSettings
from ...rooms.state import Race
from ...store import entries, records
from ...store.client import Store
from .event import Event, Round, Score
from .replica import EventReplica
from .table import Table

KIND = "event"
AT_ONCE = 8
"""Heats worked on together. More would crowd everyone else's calls out of the store."""

T = TypeVar("T")


def room_settings(event: Event) -> StoredSettings:
    own = event.settings
    return StoredSettings(own.variant, 8, own.seconds, own.undo, own.difficulty, own.boards)


def ends_at(event: Event, plan: Round) -> int:
    return plan.starts_at + event.settings.seconds * 1000


def scores_of(race: Race) -> tuple[Score, ...]:
    return tuple(Score(run.best, run.best_ms, run.n, run.status) for run in race.runs)


class Heats:
    """Each method raises Refusal."""

    def __init__(self, store: Store, writer: RoomWriter, registry: Registry) -> None:
        self._store, self._writer, self._registry = store, writer, registry

    async def open(self, replica: EventReplica, heats: list[int]) -> None:
        """Only the first room to claim a heat is kept, so a heat never has two."""
        event, table, plan = replica.event, replica.table, replica.plans[-1]

        async def open_one(index: int) -> None:
            heat, change = plan.heats[index], replica.begin()
            room = replace(
                blank_room(KIND),
                settings=replace(room_settings(event), seats=len(heat.players)),
                caster_key=event.caster_key,
                phase="countdown",
                seats=tuple(Seat(p, UNNAMED, table.details(p).bot) for p in heat.players),
                custom_seed=plan.deal.seed if event.seeds else None,
                setup=RaceSetup(heat.race, plan.deal, plan.starts_at, None, ends_at(event, plan)),
                part_of=event.code,
                fixed=True,
                sealed=True,
            )
            change.expect("heats", f"{event.round}:{index}", None)
            change.put("heats", f"{event.round}:{index}", room.code)
            await self._writer.create(_as_organised(room, event, table), change)

        await _for_each(heats, open_one)

    async def update(self, replica: EventReplica, heats: list[int]) -> None:
        """Bring heats into line with the organiser's word, and stop whoever has gone."""
        event, table = replica.event, replica.table

        async def update_one(room: LiveRoom) -> None:
            await room.run_due()
            await room.change(lambda now: _as_organised(now, event, table))
            for seat, player in enumerate(room.state.room.people()):
                if event.stopping or player not in table.entrants or table.is_away(player):
                    await room.stop_run(seat, player)
            await room.run_due()

        await self._in_each(replica, event.round, heats, update_one)

    async def collect(self, replica: EventReplica, heats: list[int]) -> None:
        """For heats whose time is long up. One that the store has lost counts as unplayed."""
        number, plan = replica.event.round, replica.plans[-1]
        for heat in await self._in_each(replica, number, heats, LiveRoom.run_due):
            unplayed = (Score(),) * len(plan.heats[heat].players)
            await report(self._store, replica, number, heat, unplayed)

    async def unseal_records(self, event: Event, plan: Round) -> None:
        """They open by themselves when the round's clock runs out."""
        if (now := self._store.now()) < ends_at(event, plan):
            opened = partial(amended, revealed_at=now)
            await _for_each(plan.heats, lambda h: records.rewrite(self._store, h.race, opened))

    async def unseal_rooms(self, replica: EventReplica, number: int) -> None:
        def unseal(room: LiveRoom) -> Awaitable[None]:
            return room.change(lambda now: replace(now, sealed=False))

        await self._in_each(replica, number, range(len(replica.plans[number - 1].heats)), unseal)

    async def _in_each(
        self,
        replica: EventReplica,
        number: int,
        heats: Iterable[int],
        work: Callable[[LiveRoom], Awaitable[None]],
    ) -> list[int]:
        """Returns the heats that the store no longer has."""
        lost = []

        async def in_one(heat: int) -> None:
            with self._registry.open(replica.heat_code(heat, number) or "") as room:
                state = await self._registry.state_of(room.code)
                if state and state.room.part_of == replica.code:
                    await work(room)
                else:
                    lost.append(heat)

        await _for_each(heats, in_one)
        return lost


async def report(
    store: Store, replica: EventReplica, number: int, heat: int, scores: tuple[Score, ...]
) -> None:
    """Store a heat's result, unless it has one."""
    change = replica.begin()
    change.expect("results", f"{number}:{heat}", None)
    change.put("results", f"{number}:{heat}", entries.encode(scores))
    change.set_due(store.now())
    await change.commit(store)


def _as_organised(room: Room, event: Event, table: Table) -> Room:
    seats = []
    for seat in room.seats:
        entered = seat.player in table.entrants
        seats.append(replace(seat, alias=table.alias(seat.player) if entered else ANONYMOUS))
        if table.details(seat.player).removed and seat.player not in room.removed:
            room = host.bar(room, seat.player)
    return replace(room, seats=tuple(seats), caster_key=event.caster_key)


async def _for_each(items: Iterable[T], work: Callable[[T], Awaitable[None]]) -> None:
    """The first refusal is raised once the rest have been tried."""
    waiting, refusals = iter(items), []

    async def take_turns() -> None:
        for item in waiting:
            try:
                await work(item)
            except Refusal as refusal:
                refusals.append(refusal.copy())

    await asyncio.gather(*(take_turns() for _ in range(AT_ONCE)))
    if refusals:
        raise refusals[0].copy()
