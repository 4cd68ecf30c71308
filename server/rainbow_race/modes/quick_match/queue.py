"""The quick-match queue. A player has one place in it: a ticket, or the room it led to."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from ...rooms.room import Room
from ...store import entries, keys
from ...store.client import Store
from ...store.scripts import Script
from ...store.transaction import Transaction
from .pairing import SETTINGS, Ticket

SEEKERS = f"{keys.PREFIX}seekers"
"""Hash: each seeker's ticket, or the room they were last paired into."""
LEASES = f"{keys.PREFIX}seeker-leases"
"""Sorted set: the fields of SEEKERS, by when they lapse."""

LEASE = 2_000
PAIRING_KEPT = (SETTINGS.seconds + 60) * 1000
MOST_READ = 500
PAIRED, PAIRED_TRICKY = "paired", "matched"
"""The first word of a place that leads to a room. An older server follows only the first: it would
refuse every search by a player whose place led to a room that it cannot read."""

_POLL = Script("poll.lua", __package__ or "")


class Place(NamedTuple):
    text: str

    @property
    def room(self) -> str | None:
        return self.text.split()[1] if self.text.startswith((PAIRED, PAIRED_TRICKY)) else None

    def is_for(self, ticket: Ticket) -> bool:
        if self.room:
            return self.text.split()[2] == ticket.id
        return self.text == entries.encode(ticket)


async def place_of(store: Store, player: str) -> Place:
    return Place(await store.call("HGET", SEEKERS, player) or "")


async def join(store: Store, ticket: Ticket, instead_of: Place) -> bool:
    transaction, player = Transaction(), ticket.seat.player
    transaction.require(instead_of.text, "HGET", SEEKERS, player)
    transaction.write("HSET", SEEKERS, player, entries.encode(ticket))
    transaction.write("ZADD", LEASES, store.now() + LEASE, player)
    return await transaction.commit(store)


async def withdraw(store: Store, ticket: Ticket) -> str | None:
    """Returns the code of a room, if the ticket was paired before it could be withdrawn."""
    transaction, player = Transaction(), ticket.seat.player
    transaction.require(entries.encode(ticket), "HGET", SEEKERS, player)
    transaction.write("HDEL", SEEKERS, player)
    transaction.write("ZREM", LEASES, player)
    if await transaction.commit(store):
        return None
    place = await place_of(store, player)
    return place.room if place.is_for(ticket) else None


async def poll(store: Store, mine: Sequence[Ticket]) -> tuple[list[Place], list[Ticket]]:
    """Renew these tickets. Returns their players' places, and everyone who is waiting."""
    fields = [text for ticket in mine for text in (ticket.seat.player, entries.encode(ticket))]
    places, queue = await store.run(_POLL, [SEEKERS, LEASES], LEASE, MOST_READ, *fields)
    return [Place(text) for text in places], [t for t in map(_decode, queue) if t is not None]


def pairing(pair: tuple[Ticket, Ticket], room: Room, now: int) -> Transaction:
    """The new room's claim, so that a ticket is never used twice."""
    transaction = Transaction()
    word = PAIRED_TRICKY if room.settings.difficulty == "tricky" else PAIRED
    for ticket in pair:
        player = ticket.seat.player
        transaction.require(entries.encode(ticket), "HGET", SEEKERS, player)
        transaction.write("HSET", SEEKERS, player, f"{word} {room.code} {ticket.id}")
        transaction.write("ZADD", LEASES, now + PAIRING_KEPT, player)
    return transaction


def _decode(text: str) -> Ticket | None:
    """A ticket from a newer release is left for a process that can read it."""
    try:
        return msgspec.json.decode(text, type=Ticket)
    except msgspec.DecodeError:
        return None
