"""Results that the webhook's receiver has yet to take. Any process may send any of them."""

import asyncio
import secrets
from base64 import b64decode, b64encode
from datetime import UTC, datetime
from typing import NamedTuple

from . import entries, keys
from .client import Store
from .scripts import Script
from .transaction import Transaction

KEPT = 30 * 24 * 3_600_000
REMEMBERED = 600_000
"""Several processes may end one race, and the first may have sent it before the last adds it."""

_CLAIM = Script("lua/claim_results.lua")


class Waiting(NamedTuple):
    id: str
    since: int
    """When it was first due."""
    body: str


class Outbox:
    """Each method raises Refusal."""

    def __init__(self, store: Store, *, enabled: bool) -> None:
        self.enabled = enabled
        """Whether this server has a webhook. If not, nothing is to be added."""
        self.changed = asyncio.Event()
        """Set as this process adds a result."""
        self._store = store

    async def add(self, id_: str, kind: str, data: object, after_ms: int = 0) -> None:
        """Does nothing if a result with that id is waiting, or was sent lately."""
        now, transaction = self._store.now(), Transaction()
        time = datetime.fromtimestamp(now / 1000, UTC).isoformat(timespec="milliseconds")
        body = entries.encode({"id": id_, "type": kind, "timestamp": time, "data": data})
        transaction.require(None, "GET", keys.WEBHOOK_SENT + id_)
        transaction.write("HSETNX", keys.WEBHOOK_RESULTS, id_, f"{now + after_ms} {body}")
        transaction.write("ZADD", keys.WEBHOOK_DUE, "NX", now + after_ms, id_)
        for key in (keys.WEBHOOK_RESULTS, keys.WEBHOOK_DUE):
            transaction.write("PEXPIRE", key, KEPT)
        await transaction.commit(self._store)
        self.changed.set()

    async def claim(self, most: int, lease_ms: int) -> tuple[list[Waiting], int]:
        """Those that are due, and how many wait in all.

        They fall due again after the lease, in case this process dies.
        """
        declared = [keys.WEBHOOK_DUE, keys.WEBHOOK_RESULTS]
        count, *found = await self._store.run(_CLAIM, declared, most, lease_ms)
        rows = (text.split(" ", 2) for text in found)
        return [Waiting(id_, int(since), body) for id_, since, body in rows], count

    async def postpone(self, id_: str, due: int) -> None:
        await self._store.call("ZADD", keys.WEBHOOK_DUE, "XX", due, id_)

    async def remove(self, id_: str) -> None:
        transaction = Transaction()
        transaction.write("ZREM", keys.WEBHOOK_DUE, id_)
        transaction.write("HDEL", keys.WEBHOOK_RESULTS, id_)
        transaction.write("SET", keys.WEBHOOK_SENT + id_, 1, "PX", REMEMBERED)
        await transaction.commit(self._store)


async def shared_secret(store: Store) -> bytes:
    """The signing key of servers that were given none. Whoever asks first makes it."""
    new = b64encode(secrets.token_bytes(32))
    return b64decode(await store.call("SET", keys.WEBHOOK_SECRET, new, "NX", "GET") or new)
