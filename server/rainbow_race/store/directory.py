"""What all processes share across rooms: who is alive, timers and the public list."""

from typing import Any, NamedTuple

import msgspec

from . import entries, keys
from .client import Store
from .scripts import Script
from .transaction import Transaction

MOST_LISTED = 100

_HEARTBEAT, _LISTINGS = Script("lua/heartbeat.lua"), Script("lua/listings.lua")


class Overview(NamedTuple):
    living: frozenset[str]
    overdue: list[str]
    """Rooms whose timers no process has seen to."""
    rooms: int


async def heartbeat(store: Store, public: list[str], most_overdue: int) -> Overview:
    """Renew this process's leases. This is also the probe that ends an outage."""
    timings, declared = store.timings, [keys.SERVERS, keys.PUBLIC, keys.TIMERS, keys.ROOMS]
    asked = (store.server, timings.lease, timings.pulse // 2, most_overdue, " ".join(public))
    redis_time, living, overdue, rooms = await store.run_first(
        _HEARTBEAT, declared, *asked, probe=True
    )
    store.set_clock(redis_time)
    return Overview(frozenset(living), overdue, rooms)


async def retire(store: Store) -> None:
    """End this process's lease now, so that its players show as away without the wait."""
    await store.call("ZREM", keys.SERVERS, store.server)


def set_timer(transaction: Transaction, code: str, due: int | None) -> None:
    if due is None:
        transaction.write("ZREM", keys.TIMERS, code)
    else:
        transaction.write("ZADD", keys.TIMERS, due, code)


async def reset_timer(store: Store, code: str, last: str | None, due: int | None) -> None:
    """For a timer that fell due early. It is left alone unless `last` is the latest entry."""
    transaction = Transaction()
    transaction.require(last, "HGET", keys.head(code), "last")
    set_timer(transaction, code, due)
    await transaction.commit(store)


def describe(
    transaction: Transaction, code: str, listing: object | None, until: int, *, deserted: bool
) -> None:
    text = entries.encode(listing) if listing else ""
    transaction.write("HSET", keys.head(code), "deserted", int(deserted), "listing", text)
    if listing:
        transaction.write("ZADD", keys.PUBLIC, until, code)


async def public_rooms(store: Store) -> list[dict[str, Any]]:
    codes = await store.call(
        "ZRANGE", keys.PUBLIC, store.now(), "+inf", "BYSCORE", "LIMIT", 0, MOST_LISTED
    )
    texts = await store.run(_LISTINGS, [keys.head(code) for code in sorted(codes)])
    return [msgspec.json.decode(text) for text in texts]
