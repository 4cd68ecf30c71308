"""Runs Valkey or Redis as a child that never outlives this process."""

import asyncio
import logging
import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT, Popen, TimeoutExpired
from urllib.parse import quote

from rainbow_race.errors import StartupError
from rainbow_race.supervisor import supervised

from .folder import locked, socket_path
from .programs import MissingProgram, Program

log = logging.getLogger(__name__)

STORE = Program(
    names=("valkey-server", "redis-server"),
    conda="valkey-server>=8,<10",
    oldest=(7, 0),
    cure="install Valkey or Redis 7 or newer, or pass --redis-url",
)

SETTINGS = {
    "port": "0",
    "unixsocketperm": "700",
    "appendonly": "yes",
    "appendfsync": "always",
    # Snapshot formats differ between Valkey and Redis and between their versions. Plain commands
    # still load after the program on PATH has changed.
    "aof-use-rdb-preamble": "no",
    "save": "",
    "maxmemory-policy": "noeviction",
    # A backup is taken as a replica takes its copy, and would wait 5 s for other replicas.
    "repl-diskless-sync-delay": "0",
}

# Nothing is ever written to the watcher's pipe, so `read` returns only when this process closes
# it or dies, even by SIGKILL. The store is in the watcher's process group, and has every
# acknowledged write on disk already. A forked child would hold the pipe open: start others by exec.
WATCHER = ("/bin/sh", "-c", "read -r _; kill -s KILL 0")

SECONDS_TO_STOP = 1.5
SLOW_START = 3.0


def store_program() -> Path:
    """Valkey or Redis from PATH, else conda-forge's Valkey. Raises StartupError."""
    try:
        return STORE.find()
    except MissingProgram as error:
        raise StartupError(str(error)) from error


@asynccontextmanager
async def embedded_store(data_dir: Path) -> AsyncIterator[str]:
    """Yields the URL of a store that has loaded `data_dir`, and restarts the store if it dies.

    Raises StartupError if the folder is unwritable or in use, or the store cannot start.
    """
    data_dir = data_dir.absolute()
    async with locked(data_dir) as lock:
        with socket_path(data_dir) as socket:
            store = StoreProcess(store_program(), data_dir, socket, lock)
            async with supervised("The store", [store], log):
                yield f"unix://{quote(str(socket))}"


class StoreProcess:
    def __init__(self, program: Path, data_dir: Path, socket: Path, lock: int) -> None:
        settings = SETTINGS | {"dir": str(data_dir), "unixsocket": str(socket)}
        self._command = [str(program)]
        for name, value in settings.items():
            self._command += [f"--{name}", value]
        self._socket = socket
        self._lock = lock
        self._log_file = data_dir / "store.log"
        self._watcher: Popen[bytes] | None = None
        self._server: Popen[bytes] | None = None

    async def start(self) -> None:
        """Returns once the store has read its whole log, however long that takes."""
        try:
            server = self._launch()
        except OSError as error:
            raise StartupError(
                f"Cannot start the store ({error}): put that right, or pass --redis-url."
            ) from error
        notice = asyncio.get_running_loop().call_later(
            SLOW_START, log.warning, "The store is still loading %s.", self._log_file.parent
        )
        try:
            while not await self._is_ready():
                if server.poll() is not None:
                    raise StartupError(
                        f"The store stopped while starting ({self._last_log_line()}): "
                        f"see {self._log_file}, or choose another --data-dir."
                    )
                await asyncio.sleep(0.02)
        finally:
            notice.cancel()

    async def wait(self) -> None:
        assert self._server
        status = await asyncio.to_thread(self._server.wait)
        log.warning("The store ended; starting it again.", extra={"status": status})

    async def stop(self) -> None:
        try:
            if self._server is not None:
                self._server.terminate()
                with suppress(TimeoutExpired):
                    await asyncio.to_thread(self._server.wait, SECONDS_TO_STOP)
        finally:
            # The watcher ends what is left: a hung store, or a child forked to compact its log.
            if self._watcher is not None and self._watcher.stdin is not None:
                self._watcher.stdin.close()
                await asyncio.to_thread(self._watcher.wait)
        if self._server is not None:
            self._server.kill()
            await asyncio.to_thread(self._server.wait)

    def _launch(self) -> Popen[bytes]:
        # Popen, since not every event loop's own subprocess support takes a process group.
        # A group of their own keeps Ctrl-C from the store until the server has finished with it.
        self._watcher = Popen(WATCHER, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0)
        with suppress(FileNotFoundError):
            self._log_file.replace(self._log_file.with_suffix(".previous.log"))
        with self._log_file.open("wb") as output:
            self._server = Popen(
                self._command,
                stdin=DEVNULL,
                stdout=output,
                stderr=STDOUT,
                process_group=self._watcher.pid,
                # The store shares the lock, so no second store can open its log while it lives.
                pass_fds=[self._lock],
                # It refuses to start under a locale that is not installed, as is common over SSH.
                env=os.environ | {"LC_ALL": "C"},
            )
        return self._server

    async def _is_ready(self) -> bool:
        try:
            async with asyncio.timeout(1):
                reader, writer = await asyncio.open_unix_connection(self._socket)
                with closing(writer):
                    writer.write(b"PING\r\n")
                    # Until its log is read, the store answers -LOADING.
                    return await reader.readline() == b"+PONG\r\n"
        except OSError:
            return False

    def _last_log_line(self) -> str:
        lines = self._log_file.read_text(errors="replace").strip().splitlines()
        return re.sub(r"^\d+:\w .*? [#*] ", "", lines[-1]) if lines else "it gave no reason"
