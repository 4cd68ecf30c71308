"""Finding keys by their names."""

from collections.abc import AsyncIterator

from . import placement
from .client import Store

PAGE = 500


async def keys_like(store: Store, pattern: str) -> AsyncIterator[str]:
    """Each key that matches and is there throughout, at least once. Raises Refusal."""
    for tag in await store.layout.shards():
        cursor, asked = None, ("MATCH", placement.placed(pattern, "*") if tag else pattern)
        while cursor != "0":
            cursor, found = await store.call("SCAN", cursor or 0, *asked, "COUNT", PAGE, at=tag)
            for key in found:
                yield placement.unplaced(key) if tag else key


async def parts_like(store: Store, pattern: str) -> AsyncIterator[str]:
    """What stands for the pattern's one `*` in each of those keys."""
    before, after = pattern.split("*")
    async for key in keys_like(store, pattern):
        yield key.removeprefix(before).removesuffix(after)
