"""Real servers, started as an operator starts them, for the benchmarks of operations."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from tests.setup.processes import RAINBOW_RACE, Command, plain_environment
from tests.support.wire import Guest


@asynccontextmanager
async def server_on(url: str | None, *flags: str) -> AsyncIterator[Command]:
    """With no URL, it runs on a new embedded store."""
    with tempfile.TemporaryDirectory() as folder:
        store = ("--redis-url", url) if url else ("--data-dir", folder)
        words = (*RAINBOW_RACE, "serve", "--port", "0", *store, *flags)
        server = await Command.start(*words, env=plain_environment(RAINBOW_LOG_LEVEL="warning"))
        try:
            yield await server.ready()
        finally:
            await server.close()


@asynccontextmanager
async def guest_of(server: Command) -> AsyncIterator[Guest]:
    guest = await Guest.connect(server)
    try:
        await guest.hello()
        yield guest
    finally:
        await guest.close()
