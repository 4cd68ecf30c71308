"""What all processes share across rooms: who is alive, timers and the public list."""

from collections.abc import Mapping
from itertools import chain
from math import ceil
from typing import Any, NamedTuple

import msgspec

from ..protocol.errors import Refusal
from ..rooms.room import Room
from . import entries, keys
from .client import Call, Store, answered
from .scripts import FIELDS, Script
from .transaction import Transaction

MOST_LISTED = 100
LINK_KEPT = 7 * 24 * 3_600_000
"""Since its room last changed."""

_HEARTBEAT, _PUBLIC = Script("lua/heartbeat.lua"), Script("lua/public.lua")


class Overview(NamedTuple):
    living: dict[str, frozenset[str]]
    """The processes that hold a lease, in each group that answered."""
    overdue: list[str]
    """Rooms whose timers no process has seen to."""
    rooms: int


async def heartbeat(store: Store, public: Mapping[str, int], most_overdue: int) -> Overview:
    """Renew this process's leases. This is also the probe that ends an outage."""
    declared = [keys.SERVERS, keys.PUBLIC, keys.TIMERS, keys.ROOMS, keys.RANKED]
    timings, groups, listed = store.timings, store.layout.groups, store.by_group(public)
    asked = (store.server, timings.lease, timings.pulse // 2, ceil(most_overdue / len(groups)))
    ranks = [" ".join(f"{code} {public[code]}" for code in listed[group]) for group in groups]
    calls = [Call(declared, (*asked, own), at) for at, own in zip(groups, ranks, strict=True)]
    replies = await store.run_many(_HEARTBEAT, calls, first=True, probe=True, retry=False)
    times, _, overdue, rooms = zip(*answered(replies), strict=True)
    store.set_clock(min(times))
    living = {g: frozenset(r[1]) for g, r in zip(groups, replies, strict=True) if type(r) is list}
    return Overview(living, [*chain(*overdue)], sum(rooms))


async def retire(store: Store) -> None:
    """End this process's lease now, so that its players show as away without the wait."""
    await store.call_in_groups("ZREM", keys.SERVERS, store.server)


async def merged(store: Store, *command: str | int) -> list[str]:
    """The codes that a ZRANGE finds in each copy of an index, with the lowest score first."""
    flat = [*chain(*await store.call_in_groups(*command, "WITHSCORES"))]
    return [code for _, code in sorted(zip(map(float, flat[1::2]), flat[::2], strict=True))]


def set_timer(transaction: Transaction, code: str, due: int | None) -> None:
    if due is None:
        transaction.write("ZREM", keys.TIMERS, code)
    else:
        transaction.write("ZADD", keys.TIMERS, due, code)


async def start_timer(store: Store, code: str, due: int) -> None:
    """Unless the room has an earlier one."""
    await store.call("ZADD", keys.TIMERS, "LT", due, code, at=store.layout.group_of(code))


async def reset_timer(store: Store, code: str, last: str | None, due: int | None) -> None:
    """For a timer that fell due early. It is left alone unless `last` is the latest entry."""
    transaction = Transaction()
    transaction.require(last, "HGET", keys.head(code), "last")
    set_timer(transaction, code, due)
    await transaction.commit(store)


def describe(transaction: Transaction, room: Room, listing: object | None, deserted: bool) -> None:
    text = entries.encode(listing) if listing else ""
    transaction.write("HSET", keys.head(room.code), "deserted", int(deserted), "listing", text)
    for link in filter(None, (room.link, room.watch_code)):
        transaction.write("PEXPIRE", keys.link(link), LINK_KEPT)


def list_as_racing(transaction: Transaction, room: Room, until: int) -> None:
    """For a race whose spectators have yet to see its end. `room` is as it was before that."""
    ratings = {seat.person: seat.rating for seat in room.seats if seat.person}
    transaction.write("HSET", keys.head(room.code), "before_end", entries.encode([until, ratings]))


def list_room(transaction: Transaction, code: str, rank: int | None, until: int) -> None:
    """With no rank, it is taken off the list."""
    if rank is None:
        transaction.write("ZREM", keys.PUBLIC, code)
        transaction.write("ZREM", keys.RANKED, code)
    else:
        transaction.write("ZADD", keys.PUBLIC, until, code)
        transaction.write("ZADD", keys.RANKED, rank, code)


async def public_rooms(store: Store) -> list[dict[str, Any]]:
    """The best races come first, best first."""
    heads = [keys.head(code) for code in await _most_worth_listing(store)]
    texts = await store.run_on_each(FIELDS, heads, "listing")
    late = await store.run_on_each(FIELDS, heads, "before_end")
    return [
        _as_spectators_see_it(msgspec.json.decode(text), racing, store.now())
        for text, racing in zip(texts, late, strict=True)
        if text
    ]


def _as_spectators_see_it(room: dict[str, Any], racing: str, now: int) -> dict[str, Any]:
    until, ratings = msgspec.json.decode(racing) if racing else (0, {})
    if now >= until:
        return room
    seats = [s | {"rating": ratings.get(s.get("person"), s["rating"])} for s in room["seats"]]
    return room | {"phase": "racing", "seats": seats}


async def _most_worth_listing(store: Store) -> list[str]:
    """Races from the top of the ranking, lobbies from its foot, and then rooms with no rank."""
    declared, half = [keys.PUBLIC, keys.RANKED], MOST_LISTED // 2
    calls = [Call(declared, [MOST_LISTED], group) for group in store.layout.groups]
    found = [*chain(*answered(await store.run_many(_PUBLIC, calls)))]
    ranked = [code for _, code in sorted({(float(rank), code) for code, rank in found if rank})]
    ordered = (*ranked[::-1][:half], *ranked[:half], *(code for code, _ in found))
    return list(dict.fromkeys(ordered))[:MOST_LISTED]


async def reserve_link(store: Store, link: str, code: str) -> bool:
    """Have a new code lead to a room, briefly unless the room takes it up. False if it is taken."""
    transaction = Transaction()
    transaction.require(None, "GET", keys.link(link))
    transaction.require(None, "HGET", keys.head(link), "version")
    transaction.write("SET", keys.link(link), code, "PX", 60_000)
    return await transaction.commit(store)


async def release_link(store: Store, link: str) -> None:
    await store.call("DEL", keys.link(link))


def lead_to_page(transaction: Transaction, code: str, page: str, until: int, *, new: bool) -> None:
    """Keep a code for something that is not a room. A `new` one must be free."""
    if new:
        transaction.require(None, "GET", keys.link(code))
        transaction.require(None, "HGET", keys.head(code), "version")
    transaction.write("SET", keys.link(code), f"/{page}", "PXAT", until)


async def room_at(store: Store, link: str) -> str:
    """The code that names the keys of the room which people know by this one. Raises Refusal."""
    code: str = await store.call("GET", keys.link(link)) or link
    if code.startswith("/"):
        sentence = f"That is not a room's code. It belongs to the page at {code}."
        raise Refusal("no_such_room", "other_page", sentence, page=code[1:])
    return code
