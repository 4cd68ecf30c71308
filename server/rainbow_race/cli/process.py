"""How a serving process starts and stops, whether it is alone or one of several workers."""

import asyncio
import logging
import os
import signal
import socket
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from rainbow_race.config import Config
from rainbow_race.web.garbage_collection import keep_collecting
from rainbow_race.web.server import serving

log = logging.getLogger(__name__)

SECONDS_TO_EXIT = 4.5


@asynccontextmanager
async def serving_here(config: Config, listener: socket.socket | None = None) -> AsyncIterator[int]:
    """Serves from this process, and yields the port. Raises StartupError."""
    # A Redis that fails at the start is reported once, by the StartupError.
    store_log = logging.getLogger("rainbow_race.store")
    store_log.setLevel(logging.CRITICAL)
    async with serving(config, listener) as server:
        store_log.setLevel(logging.NOTSET)
        server.app.tasks.start(keep_collecting(server.connections))
        log.info("Serving.", extra={"port": server.port})
        yield server.port
        log.info("Stopping.", extra={"connections": len(server.connections)})


class StopSignal:
    """Ctrl-C or SIGTERM: it abandons a start, and lets a running server close in good order."""

    def __init__(self) -> None:
        self._received = asyncio.Event()
        self._starting = asyncio.current_task()
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, self._on_signal)

    async def wait(self) -> None:
        self._starting = None
        await self._received.wait()

    def _on_signal(self) -> None:
        if self._received.is_set():
            return
        self._received.set()
        if self._starting is not None:
            self._starting.cancel()
        set_exit_deadline()


def set_exit_deadline() -> None:
    """Ends this process a few seconds from now, if it has not ended by then."""
    deadline = threading.Timer(SECONDS_TO_EXIT, _exit_now)
    deadline.daemon = True
    deadline.start()


def _exit_now() -> None:
    # Safe at any moment: what was acknowledged is stored, and children end with their parent.
    log.error("Closing took too long; leaving unfinished.", extra={"seconds": SECONDS_TO_EXIT})
    os._exit(1)
