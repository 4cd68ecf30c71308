"""Storing a whole room, with all that goes with it: its listing, its timer and a race's result.

A race ends in three steps. One script closes it and leaves its result in the room, as owed. The
result is delivered. Only then is the room stored as over. If a process dies on the way, the room's
timer is still due, so another delivers the result again, and each receiver ignores a repeat.
"""

import logging
import secrets
from collections.abc import Mapping

from ..players import results
from ..rooms import lifecycle, listing, lobby
from ..rooms.codes import new_code
from ..rooms.names import ANONYMOUS
from ..rooms.result import Result
from ..rooms.room import Room
from ..rooms.settings import StoredSettings
from ..rooms.state import State, fold_room, steps_after
from ..store import directory, keys, rooms
from ..store.client import Store
from ..store.outbox import Outbox
from ..store.transaction import Transaction
from . import announcing
from .hooks import Modes
from .replica import Replica

log = logging.getLogger(__name__)


def blank_room(kind: str) -> Room:
    """With a new code, which may turn out to be taken."""
    return Room(new_code(secrets.SystemRandom()), StoredSettings(), new_caster_key(), kind)


def new_caster_key() -> str:
    return secrets.token_urlsafe(12)


class RoomWriter:
    """Each method raises Refusal."""

    def __init__(self, store: Store, modes: Modes, most_rooms: int, outbox: Outbox) -> None:
        self._outbox = outbox
        self._store, self._modes, self._most_rooms = store, modes, most_rooms

    async def create(self, room: Room, claim: Transaction | None = None) -> bool:
        """False if the code is taken, or one of the claim's checks fails.

        The claim is what makes the code known, and may be on another shard. Until it is made the
        room has no timer, so one that a dead process leaves behind expires without ever starting.
        """
        store, transaction = self._store, self._with_indexes(Transaction(), None, room)
        transaction.require(None, "GET", keys.link(room.code))
        if claim:
            directory.set_timer(transaction, room.code, None)
        if not await rooms.commit(store, room, None, transaction, self._most_rooms):
            return False
        if claim and not await claim.commit(store):
            await rooms.discard(store, room.code)
            return False
        if claim and (due := self._check_due(None, room)):
            await directory.start_timer(store, room.code, due)
        return True

    async def write(self, replica: Replica, before: State, room: Room) -> bool:
        """False if the room has changed since `before`, or its next phase is not yet due."""
        room, transaction = lobby.without_names(room), Transaction()
        phases, mode = (before.room.phase, room.phase), self._modes[before.room.kind]
        if phases == ("racing", "over"):
            over = fold_room(before, before.entry, room, self._modes)
            result = await results.decide(self._store, over, room)
            due = 0 if room.played_out else before.ends_at() or 0
            ended = await rooms.end_race(self._store, result, before.version, before.entry, due)
            return ended and await self._deliver(replica, before, result)
        if phases == ("countdown", "racing") and room.setup:
            transaction.not_before = room.setup.starts_at
            rooms.open_race(transaction, room, before.ends_at() or 0)
            room = await mode.on_start(room, transaction)
        if phases == ("racing", "racing") and room.played_out:
            rooms.carry_steps(transaction, room, before.entry, steps_after(before.entry))
        stored = await self._commit(replica, before, room, before.version, transaction)
        if stored and phases == ("countdown", "lobby"):
            await mode.on_cancel(before.room, room)
        return stored

    async def deliver_owed(self, replica: Replica) -> bool:
        """Complete an ending that another process began. False if there is none."""
        state, owed = replica.state, replica.owed
        if owed is None or state.room.phase != "racing" or state.room.setup != owed.room.setup:
            return False
        await self._deliver(replica, state, owed)
        return True

    async def _deliver(self, replica: Replica, before: State, result: Result) -> bool:
        room, transaction = result.room, Transaction()
        over = fold_room(before, before.entry, room, self._modes)
        await results.deliver(self._store, over, result)
        await self._modes[room.kind].on_result(over)
        await announcing.announce(self._store, self._outbox, over)
        rooms.close_race(transaction, room)
        if room.settings.boards == "delayed":
            shown_at = self._store.now() + self._store.timings.delay
            directory.list_as_racing(transaction, before.room, shown_at)
        stored = await self._commit(replica, before, room, rooms.owing(before.version), transaction)
        # Several processes may deliver a result, but only one stores the room as over.
        if stored:
            log.info("A race ended.", extra=_summary(over, replica.names.known))
        return stored

    async def _commit(
        self, replica: Replica, before: State, room: Room, version: str, transaction: Transaction
    ) -> bool:
        if first := replica.first_needed():
            transaction.write("XTRIM", keys.log(room.code), "MINID", first)
        transaction = self._with_indexes(transaction, before, room)
        ids = await rooms.commit(self._store, room, version, transaction)
        if ids and not replica.apply(*ids, room):
            await replica.sync()
        return bool(ids)

    def _with_indexes(
        self, transaction: Transaction, before: State | None, room: Room
    ) -> Transaction:
        now = self._store.now()
        directory.describe(transaction, room, listing.listing(room), lifecycle.is_deserted(room))
        if room.settings.public or (before and before.room.settings.public):
            rank = listing.rank(room) if room.settings.public else None
            directory.list_room(transaction, room.code, rank, now + self._store.timings.lease)
        if room.phase != (before.room.phase if before else "lobby"):
            directory.set_timer(transaction, room.code, self._check_due(before, room))
        return transaction

    def _check_due(self, before: State | None, room: Room) -> int | None:
        now = self._store.now()
        return lifecycle.check_due(fold_room(before, f"{now}-0", room, self._modes), now)


def _summary(over: State, names: Mapping[str, str | None]) -> dict[str, object]:
    """For the log. It holds no seed, since that may stay secret after the race."""
    room, race = over.room, over.race
    assert room.setup
    assert race
    outcome, winner = race.result(over=True)
    racers = [
        {
            "player": seat.player,
            "name": names.get(seat.person) or ANONYMOUS if seat.person else seat.name,
            "place": place,
            "best": run.best,
            "time_ms": run.ms if run.game.won else None,
        }
        for seat, run, place in zip(room.seats, race.runs, race.places(over=True), strict=True)
    ]
    return {
        "race": room.setup.id,
        "room": room.public_code,
        "kind": room.kind,
        "outcome": outcome,
        "winner": None if winner is None else room.seats[winner].player,
        "racers": racers,
    }
