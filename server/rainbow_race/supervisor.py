"""Keeps child processes running: the workers, and the embedded store."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from logging import Logger
from typing import Protocol

from .errors import StartupError

FIRST_PAUSE, LONGEST_PAUSE = 0.1, 5.0
STEADY_SECONDS = 10.0
"""A child that ends sooner than this after its start waits twice as long for the next."""


class Child(Protocol):
    async def start(self) -> None:
        """Returns once the process is ready. Raises StartupError."""

    async def wait(self) -> None:
        """Returns once the process has ended, and logs how."""

    async def stop(self) -> None:
        """Ends whatever is left of the last start, if there was one."""


@asynccontextmanager
async def supervised(name: str, children: Sequence[Child], log: Logger) -> AsyncIterator[None]:
    """Enters once all are ready, or raises StartupError. From then on, restarts any that ends."""
    tasks = [asyncio.create_task(child.start()) for child in children]
    try:
        await asyncio.gather(*tasks)
        tasks += [asyncio.create_task(_keep_running(name, child, log)) for child in children]
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.gather(*(child.stop() for child in children))


async def _keep_running(name: str, child: Child, log: Logger) -> None:
    pause = FIRST_PAUSE
    while True:
        started, cause = time.monotonic(), ""
        await child.wait()
        if time.monotonic() - started >= STEADY_SECONDS:
            pause = FIRST_PAUSE
        while True:
            await child.stop()
            await asyncio.sleep(pause)
            pause = min(pause * 2, LONGEST_PAUSE)
            try:
                await child.start()
                break
            except StartupError as error:
                if str(error) != cause:
                    log.error("%s cannot start; still trying.", name, extra={"cause": str(error)})
                cause = str(error)
        log.info("%s has started again.", name)
