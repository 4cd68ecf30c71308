"""Where deals come from. Proven ones wait in pools in the store, which a search process fills."""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress

from ..metrics import Metrics
from ..protocol.errors import Refusal
from ..protocol.values import Settings
from ..rooms.room import Deal
from ..store import pools
from ..store.client import Store
from ..store.pools import Pool
from .deal_shares import DealShares
from .fair_queue import Visitor
from .process import SearchProcess

USUAL = Pool(Settings().variant, Settings().difficulty)
TRICKY = Pool(USUAL.variant, "tricky")
FULL_SIZE = (USUAL, TRICKY)
"""The pools of the protocol's default race, and of the page's and quick match."""
UNUSUAL_SHARE = 8
"""Other pools are this fraction of that size, from when a room first wants one."""
SCARCE_SHARE = 8
"""A pool of quick match's that is down to this fraction gets every other search."""
RECOUNT_SECONDS = 5.0


class Dealer:
    def __init__(self, store: Store, process: SearchProcess, metrics: Metrics, size: int) -> None:
        self._store, self._process, self._metrics, self._pool_size = store, process, metrics, size
        self._sizes: dict[Pool, int] = dict.fromkeys(FULL_SIZE, 0)
        self._wanted = asyncio.Event()
        self._shares = DealShares(store.now)

    def expect(self, settings: Settings, seed: str | None = None) -> None:
        """Have a deal ready by the time that a room wants one."""
        if (pool := _pool_for(settings, seed)) and pool not in self._sizes:
            self._sizes[pool] = 0
            self._wanted.set()

    def keep_for_matches(self, settings: Settings) -> None:
        """`expect`, and have other rooms leave some of these deals."""
        self.expect(settings)
        self._shares.for_matches.add(Pool(settings.variant, settings.difficulty))

    async def deal(
        self,
        settings: Settings,
        seed: str | None = None,
        visitors: Sequence[Visitor] = (Visitor(),),
        *,
        match: bool = False,
    ) -> Deal | None:
        """None while no proven deal is to be had, for the one of them who has had fewest."""
        pool, shares = _pool_for(settings, seed), self._shares
        if pool is None:
            return Deal(seed or secrets.token_hex(16))
        leaving = min(shares.must_leave(pool, self._target(pool), v, match=match) for v in visitors)
        deal, size = await pools.take(self._store, pool, leaving), self._sizes.get(pool, 0)
        if deal:
            shares.note(pool, visitors, match=match)
        self._note(pool, max(size - 1, 0) if deal else min(size, leaving))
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
            pool, turn = self._whose_turn(short, turn), turn + 1
            if found := await self._process.ask("deal", *pool):
                deal = Deal(found[0], " ".join(found[1]))
                self._note(pool, await pools.add(self._store, pool, deal, self._target(pool)))

    def _whose_turn(self, short: list[Pool], turn: int) -> Pool:
        """Rooms may be waiting on an empty pool, so those come first. Quick match gets its half."""
        empty = [pool for pool in short if not self._sizes[pool]]
        scarce = [
            pool
            for pool in short
            if pool in self._shares.for_matches
            and self._sizes[pool] <= self._target(pool) // SCARCE_SHARE
        ]
        choice = (scarce if turn % 2 else []) or empty or short
        return choice[(turn // 2 if scarce else turn) % len(choice)]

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
