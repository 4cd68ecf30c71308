"""Where deals come from. Proven ones wait in pools in the store, which a search process fills."""

import asyncio
import secrets
from contextlib import suppress

from ..metrics import Metrics
from ..protocol.errors import Refusal
from ..protocol.values import Settings
from ..rooms.room import Deal
from ..store import pools
from ..store.client import Store
from ..store.pools import Pool
from .process import SearchProcess

USUAL = Pool(Settings().variant, Settings().difficulty)
TRICKY = Pool(USUAL.variant, "tricky")
FULL_SIZE = (USUAL, TRICKY)
"""The pools of the protocol's default race, and of the page's and quick match."""
UNUSUAL_SHARE = 8
"""Other pools are this fraction of that size, from when a room first wants one."""
RECOUNT_SECONDS = 5.0


class Dealer:
    def __init__(self, store: Store, process: SearchProcess, metrics: Metrics, size: int) -> None:
        self._store, self._process, self._metrics, self._pool_size = store, process, metrics, size
        self._sizes: dict[Pool, int] = dict.fromkeys(FULL_SIZE, 0)
        self._wanted = asyncio.Event()

    def expect(self, settings: Settings, seed: str | None = None) -> None:
        """Have a deal ready by the time that a room wants one."""
        if (pool := _pool_for(settings, seed)) and pool not in self._sizes:
            self._sizes[pool] = 0
            self._wanted.set()

    async def deal(self, settings: Settings, seed: str | None = None) -> Deal | None:
        """None while no proven deal is to be had."""
        pool = _pool_for(settings, seed)
        if pool is None:
            return Deal(seed or secrets.token_hex(16))
        deal = await pools.take(self._store, pool)
        self._note(pool, max(self._sizes.get(pool, 0) - 1, 0) if deal else 0)
        if self._is_low(pool):
            self._wanted.set()
        return deal

    async def run(self) -> None:
        while True:
            self._wanted.clear()
            try:
                await self._fill()
            except Refusal:
                await asyncio.sleep(1)
                continue
            # Other processes take deals too, and a restart of the store empties the pools.
            with suppress(TimeoutError):
                async with asyncio.timeout(RECOUNT_SECONDS):
                    await self._wanted.wait()

    async def _fill(self) -> None:
        for pool in list(self._sizes):
            self._note(pool, await pools.size(self._store, pool))
        if not any(map(self._is_low, self._sizes)):
            return
        turn = 0
        while short := [pool for pool, size in self._sizes.items() if size < self._target(pool)]:
            # Rooms may be waiting on an empty pool, so those share the process between them.
            short = [pool for pool in short if not self._sizes[pool]] or short
            pool, turn = short[turn % len(short)], turn + 1
            if found := await self._process.ask("deal", *pool):
                deal = Deal(found[0], " ".join(found[1]))
                self._note(pool, await pools.add(self._store, pool, deal, self._target(pool)))

    def _note(self, pool: Pool, size: int) -> None:
        self._sizes[pool] = size
        self._metrics.deal_pool.labels(*pool).set(size)

    def _target(self, pool: Pool) -> int:
        return self._pool_size if pool in FULL_SIZE else -(-self._pool_size // UNUSUAL_SHARE)

    def _is_low(self, pool: Pool) -> bool:
        return self._sizes[pool] <= self._target(pool) * 7 // 8


def _pool_for(settings: Settings, seed: str | None) -> Pool | None:
    proven = not seed and settings.difficulty != "random"
    return Pool(settings.variant, settings.difficulty) if proven else None
