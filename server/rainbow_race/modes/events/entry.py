"""Entering and leaving an event, and the organiser's say over an entrant. Each raises Refusal."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from ...protocol.errors import Refusal
from ...rooms.names import ANONYMOUS
from ...rooms.record import amended
from ...rooms.room import Player
from ...store import entries, records
from ...store.client import Store, StoreDown
from . import storage
from .event import MOST_ENTRANTS, Details
from .replica import TRIES, EventReplica
from .storage import Change


def admit(replica: EventReplica, player: str) -> None:
    if replica.table.details(player).removed:
        raise Refusal("not_allowed", "removed", "The organiser has removed you from this event.")


async def enter(store: Store, replica: EventReplica, player: Player) -> int | None:
    """The connection's claim to the entrant's place; None for someone who can only watch."""
    for _ in range(TRIES):
        event, kept = replica.event, replica.table.details(player.id)
        admit(replica, player.id)
        is_new, change = player.id not in replica.parts["entrants"], replica.begin()
        if event.phase == "over" or (is_new and not event.has_a_round_to_join):
            return None
        if is_new and event.closed:
            raise Refusal("room_full", "entry_closed", "Entry is closed. You can watch instead.")
        change.unless_changed("event")
        if is_new:
            change.mark("entrants")
        _set(change, replica, player.id, replace(kept, bot=kept.bot or player.bot, away=False))
        if is_new or kept.away:
            change.set_due(store.now())
        claim = await storage.enter(store, event, player.id, change)
        if claim == "full":
            sentence = f"This event has its limit of {MOST_ENTRANTS} entrants. You can watch."
            raise Refusal("room_full", "event_full", sentence)
        await replica.sync()
        if claim != "stale":
            return claim
    raise StoreDown


async def leave(store: Store, replica: EventReplica, player: str) -> None:
    """Before the first round that takes the entry back. Later, the points stand."""

    def make() -> Change | None:
        if player not in replica.parts["entrants"] or replica.event.phase == "over":
            return None
        change = replica.begin()
        change.unless_changed("event")
        if replica.event.phase == "entry":
            _strike_out(change, player)
        else:
            _set(change, replica, player, replace(replica.table.details(player), away=True))
        change.set_due(store.now())
        return change

    await replica.change(make)


async def rename(store: Store, replica: EventReplica, player: str, alias: str | None) -> None:
    """For this event alone. With no alias, they have the name again that they had at first."""

    def note(change: Change) -> None:
        change.note_alias(player, store.now())

    await _amend(store, replica, player, note, alias=alias or "")
    shown = replica.table.alias(player) if player in replica.table.entrants else None
    await _rename_in_records(store, replica, player, shown)


async def remove(store: Store, replica: EventReplica, player: str) -> None:
    """For good. The standings are then as if they had never raced."""
    await replica.sync()
    if not replica.table.details(player).removed:
        strike_out = partial(_strike_out, player=player)
        await _amend(store, replica, player, strike_out, alias=None, removed=True)
    await _rename_in_records(store, replica, player, ANONYMOUS)


async def forget(replica: EventReplica, player: str) -> None:
    def make() -> Change:
        change = replica.begin()
        _set(change, replica, player, replace(replica.table.details(player), alias=None))
        return change

    await replica.change(make)


async def _amend(
    store: Store, replica: EventReplica, player: str, more: Callable[[Change], None], **new: object
) -> None:
    def make() -> Change:
        if player not in replica.parts["entrants"]:
            raise Refusal("not_allowed", "no_such_person", "That person is not in this event.")
        change = replica.begin()
        _set(change, replica, player, replace(replica.table.details(player), **new))
        more(change)
        change.set_due(store.now())
        return change

    await replica.change(make)


async def _rename_in_records(
    store: Store, replica: EventReplica, player: str, alias: str | None
) -> None:
    fields = {"name": alias or ANONYMOUS, "alias": alias is not None}
    for race in [h.race for plan in replica.plans for h in plan.heats if player in h.players]:
        await records.rewrite(store, race, lambda text: amended(text, player, **fields))


def _set(change: Change, replica: EventReplica, player: str, details: Details) -> None:
    change.expect("details", player, replica.parts["details"].get(player))
    if details != replica.table.details(player):
        change.put("details", player, entries.encode(details))


def _strike_out(change: Change, player: str) -> None:
    change.edit("entrants", "ZREM", player)
    change.edit("claims", "HDEL", player)
