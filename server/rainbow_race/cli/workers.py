"""Several server processes that accept from one listening socket.

This process holds the socket open, so a connection that arrives while a worker is being replaced
goes to another, or waits.
"""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from rainbow_race import metric_files
from rainbow_race.config import Config
from rainbow_race.errors import StartupError
from rainbow_race.supervisor import supervised
from rainbow_race.temporary import restore_folder, temporary_folder
from rainbow_race.web.server import listen

log = logging.getLogger(__name__)

READY = "ready"
SECONDS_TO_STOP = 2.5
NO_FOLDER = "Workers need a temporary folder for their metrics: set TMPDIR to one you can write to."


class WorkerSettings(NamedTuple):
    """Sent down a worker's stdin, since other users can read a command line."""

    config: Config
    listener: int
    log_level: str


@asynccontextmanager
async def serving_in_workers(config: Config, count: int, log_level: str) -> AsyncIterator[int]:
    """Yields the port once every worker is serving. Raises StartupError."""
    with ExitStack() as stack:
        try:
            metrics = stack.enter_context(temporary_folder())
        except OSError as error:
            raise StartupError(NO_FOLDER) from error
        listener = stack.enter_context(listen(config))
        settings = WorkerSettings(config, listener.fileno(), log_level)
        workers = [Worker(settings, metrics) for _ in range(count)]
        async with supervised("A worker", workers, log):
            # Closed before the workers stop, so that a proxy is refused at once and tries another.
            with listener:
                yield listener.getsockname()[1]


class Worker:
    def __init__(self, settings: WorkerSettings, metrics: Path) -> None:
        self._settings = settings
        self._metrics = metrics
        self._child: Process | None = None

    async def start(self) -> None:
        """Returns once the worker is serving. Raises StartupError."""
        try:
            restore_folder(self._metrics)
        except OSError as error:
            raise StartupError(NO_FOLDER) from error
        try:
            # By exec: a forked child would hold open the pipes that tell others of our death.
            self._child = child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", f"{__package__}.worker"),
                stdin=PIPE,
                stdout=PIPE,
                pass_fds=[self._settings.listener],
                env=os.environ | {metric_files.VARIABLE: str(self._metrics)},
                # Out of the terminal's reach: on Ctrl-C this process ends it, in good order.
                start_new_session=True,
            )
        except OSError as error:
            raise StartupError(
                f"Cannot start a worker ({error.strerror}): try fewer --workers."
            ) from error
        assert child.stdin
        assert child.stdout
        child.stdin.write(pickle.dumps(self._settings))
        answer = (await child.stdout.readline()).decode().strip()
        if answer != READY:
            status = await child.wait()
            raise StartupError(
                answer or f"A worker ended with status {status} as it started: try fewer --workers."
            )

    async def wait(self) -> None:
        assert self._child
        facts = {"worker": self._child.pid, "status": await self._child.wait()}
        log.warning("A worker ended; starting another.", extra=facts)

    async def stop(self) -> None:
        if self._child is None:
            return
        with suppress(ProcessLookupError):
            self._child.terminate()
            try:
                await asyncio.wait_for(self._child.wait(), SECONDS_TO_STOP)
            except TimeoutError:
                log.warning("A worker did not stop; killing it.", extra={"worker": self._child.pid})
                self._child.kill()
        await self._child.wait()
        assert self._child.stdin
        self._child.stdin.close()
        metric_files.forget_worker(self._metrics, self._child.pid)
