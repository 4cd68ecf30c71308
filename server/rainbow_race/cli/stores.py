"""Reaching the store from a command other than `serve`."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from urllib.parse import quote

from rainbow_race.embedded import embedded_store
from rainbow_race.embedded.folder import last_socket
from rainbow_race.errors import StartupError
from rainbow_race.protocol.errors import Refusal
from rainbow_race.store.address import without_secrets
from rainbow_race.store.client import StoreDown


@asynccontextmanager
async def store_at(place: str | Path, *, may_be_new: bool = False) -> AsyncIterator[str]:
    """Yields the URL for a Redis URL or a data folder. A Refusal becomes a StartupError."""
    async with AsyncExitStack() as stack:
        store_log = logging.getLogger("rainbow_race.store")
        stack.callback(store_log.setLevel, store_log.level)
        store_log.setLevel(logging.CRITICAL)
        url = place if isinstance(place, str) else await _embedded(place, stack, may_be_new)
        try:
            yield url
        except StoreDown:
            raise StartupError(f"Redis at {without_secrets(url)} does not answer.") from None
        except Refusal as refusal:
            raise StartupError(refusal.message) from None


async def _embedded(folder: Path, stack: AsyncExitStack, may_be_new: bool) -> str:
    """The store of a server that is running on the folder, or else one started for the purpose."""
    if not (may_be_new or (folder / "lock").exists()):
        raise StartupError(f"No server has used {folder}. Give its --data-dir or --redis-url.")
    try:
        _, writer = await asyncio.open_unix_connection(socket := last_socket(folder))
    except OSError:
        return await stack.enter_async_context(embedded_store(folder))
    writer.close()
    return f"unix://{quote(str(socket))}"
