"""Proven deals, waiting to be used once each."""

import secrets
from typing import Any, NamedTuple

from ..rooms.room import Deal
from . import keys
from .client import Store
from .scripts import Script

KEPT = 30 * 24 * 3_600_000
SCRIPT = Script("lua/pool.lua")


class Pool(NamedTuple):
    variant: str
    difficulty: str


async def take(store: Store, pool: Pool, leaving: int = 0) -> Deal | None:
    """None unless the pool holds more than `leaving`."""
    text = await _run(store, pool, "take", leaving)
    return None if text is None else Deal(*text.split(" ", 1))


async def add(store: Store, pool: Pool, deal: Deal, most: int) -> int:
    """Add a deal unless the pool holds `most`. Returns its size."""
    return int(await _run(store, pool, "add", most, f"{deal.seed} {deal.solution}"))


async def size(store: Store, pool: Pool) -> int:
    return int(await _run(store, pool, "count"))


async def _run(store: Store, pool: Pool, action: str, most: int = 0, deal: str = "") -> Any:
    """Where the script may not ask which run of the store this is, a pool carries a mark.

    The mark is the hash of a script that is loaded for the purpose. Scripts are neither saved nor
    replicated, so a store that still knows it is the one that filled the pool.
    """
    key = keys.deals(*pool)
    at, asked = store.layout.tag_of(key), (SCRIPT, [key], action, KEPT, most, deal)
    answer, mark = await store.run(*asked, "")
    if mark and await store.call("SCRIPT", "EXISTS", mark, at=at) != [1]:
        mark = await store.call("SCRIPT", "LOAD", f"return '{secrets.token_hex(16)}'", at=at)
        answer, _ = await store.run(*asked, mark)
    return answer
