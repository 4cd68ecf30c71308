"""How long records last. The store holds the setting, and every process follows it.

After a change, one process at a time goes through what is stored, until one has been through it
all. So does the first to run on a store of release 0.1, whose best times are not yet kept.
"""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from ..config import FOR_EVER
from ..protocol.errors import Refusal
from ..store import keys, scan
from ..store.client import Store
from ..store.transaction import Transaction
from . import expiry

log = logging.getLogger(__name__)

SHORTENED = "Records now last less long. Any that are too old go in a day, unless that is undone."

Redate = Callable[[Store], AsyncIterator[object]]
"""Applies the setting to what one mode has stored, and yields after each thing."""


class Retention:
    def __init__(self, store: Store, days: int | None, modes: Sequence[Redate]) -> None:
        """With no `days`, the store's setting stands. 0 is for ever."""
        self._store, self._parts, self._usual = store, (_redate_records, *modes), store.timings
        self._wanted = None if days is None else days * store.timings.day or FOR_EVER
        self._has_read = False
        self._unapplied: str | None = None
        """The mark of the latest change, until it has reached all that is stored."""
        self._renew_at = 0

    async def follow(self) -> None:
        """Take up the store's setting, having at first given it this server's. Raises Refusal."""
        store, fields = self._store, ("kept", "change", "applied")
        stored, change, applied = await store.call("HMGET", keys.RETENTION, *fields)
        kept = int(stored or self._usual.record_kept)
        if self._wanted and not (stored and (self._has_read or kept == self._wanted)):
            transaction, change = Transaction(), secrets.token_hex(6)
            transaction.write("HSET", keys.RETENTION, "kept", self._wanted, "change", change)
            await transaction.commit(store)
            if self._wanted < kept:
                log.warning(SHORTENED, extra={"days": self._wanted // self._usual.day})
            kept = self._wanted
        store.timings, self._has_read = replace(store.timings, record_kept=kept), True
        self._unapplied = None if applied == (change := change or "first") else change

    async def run(self) -> None:
        await asyncio.gather(*map(self._each_pulse, (self.follow, self._apply, self._settle_due)))

    async def _each_pulse(self, job: Callable[[], Awaitable[None]]) -> None:
        while True:
            await asyncio.sleep(self._store.timings.pulse / 1000)
            try:
                with suppress(Refusal):
                    await job()
            except Exception:
                log.exception("Setting records' expiry failed.")

    async def _settle_due(self) -> None:
        if self._has_read:
            await expiry.settle_due(self._store)

    async def _apply(self) -> None:
        store, change = self._store, self._unapplied
        if change is None or not await self._holds_lease():
            return
        # By then, no process stores a record under the old setting.
        await asyncio.sleep(2 * store.timings.pulse / 1000)
        for part in self._parts:
            async for _ in part(store):
                if self._unapplied != change or not await self._holds_lease():
                    return
        transaction, self._renew_at = Transaction(), 0
        transaction.write("HSET", keys.RETENTION, "applied", change)
        transaction.write("DEL", keys.RETENTION_LEASE)
        await transaction.commit(store)
        await self.follow()
        if change != "first":
            log.info("Every stored record now follows --keep-records.")

    async def _holds_lease(self) -> bool:
        store, transaction = self._store, Transaction()
        if store.now() < self._renew_at:
            return True
        if (holder := await store.call("GET", keys.RETENTION_LEASE)) not in (None, store.server):
            return False
        transaction.require(holder, "GET", keys.RETENTION_LEASE)
        transaction.write("SET", keys.RETENTION_LEASE, store.server, "PX", store.timings.lease)
        if held := await transaction.commit(store):
            self._renew_at = store.now() + store.timings.lease // 3
        return held


async def _redate_records(store: Store) -> AsyncIterator[object]:
    """A day's grace lets an operator undo a mistake."""
    async for race in scan.parts_like(store, keys.record("*")):
        await expiry.settle(store, race, store.timings.day)
        yield race
