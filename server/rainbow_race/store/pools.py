"""Proven deals, waiting to be used once each."""

from typing import NamedTuple

from ..rooms.room import Deal
from . import keys
from .client import Store
from .scripts import Script

KEPT = 30 * 24 * 3_600_000
SCRIPT = Script("lua/pool.lua")


class Pool(NamedTuple):
    variant: str
    difficulty: str


async def take(store: Store, pool: Pool) -> Deal | None:
    text = await store.run(SCRIPT, [keys.deals(*pool)], "take", KEPT)
    return None if text is None else Deal(*text.split(" ", 1))


async def add(store: Store, pool: Pool, deal: Deal, most: int) -> int:
    """Add a deal unless the pool holds `most`. Returns its size."""
    text = f"{deal.seed} {deal.solution}"
    return int(await store.run(SCRIPT, [keys.deals(*pool)], "add", KEPT, most, text))


async def size(store: Store, pool: Pool) -> int:
    return int(await store.run(SCRIPT, [keys.deals(*pool)], "count", KEPT))
