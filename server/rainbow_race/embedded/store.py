"""Runs Valkey or Redis as a child that never outlives this process."""

import asyncio
import logging
import os
import re
import signal
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT, Popen, TimeoutExpired
from urllib.parse import quote

from rainbow_race.errors import StartupError
from rainbow_race.supervisor import supervised
from rainbow_race.temporary import restore_folder

from . import append_log
from .choice import remember, store_programs
from .folder import locked, socket_path

log = logging.getLogger(__name__)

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
    # `valkey-cli --rdb` takes its copy as a replica does, and would wait 5 s for other replicas.
    "repl-diskless-sync-delay": "0",
}

# Nothing is ever written to the watcher's pipe, so `read` returns only when this process closes
# it or dies, even by SIGKILL. The store is in the watcher's process group, and has every
# acknowledged write on disk already. A forked child would hold the pipe open: start others by exec.
WATCHER = ("/bin/sh", "-c", "read -r _; kill -s KILL 0")

SECONDS_TO_STOP = 1.5
SLOW_START = 3.0
POLL_SECONDS = 0.1


class OtherFormat(StartupError):
    """The data was written by a program that this one cannot follow."""


@asynccontextmanager
async def embedded_store(data_dir: Path) -> AsyncIterator[str]:
    """Yields the URL of a store that has loaded `data_dir`, and restarts the store if it dies.

    Raises StartupError if the folder is unwritable or in use, or the store cannot start.
    """
    data_dir = data_dir.absolute()
    async with locked(data_dir) as lock:
        with socket_path(data_dir) as socket:
            store = StoreProcess(data_dir, socket, lock)
            async with supervised("The store", [store], log):
                try:
                    yield f"unix://{quote(str(socket))}"
                except StartupError as error:
                    # If the first write ended the store, the server knows only that it is silent.
                    await asyncio.sleep(2 * POLL_SECONDS)
                    if store.no_room:
                        raise StartupError(f"The store stopped, as {store.no_room}.") from error
                    raise


class StoreProcess:
    def __init__(self, data_dir: Path, socket: Path, lock: int) -> None:
        self.no_room: str | None = None
        """Why the store last ended, if it was for want of room to write."""
        self._data_dir = data_dir
        self._socket = socket
        self._lock = lock
        self._log_file = data_dir / "store.log"
        self._watcher: Popen[bytes] | None = None
        self._server: Popen[bytes] | None = None

    async def start(self) -> None:
        """Returns once a program has read the whole log, however long that takes."""
        programs, unread = store_programs(self._data_dir), None
        try:
            await asyncio.to_thread(append_log.drop_trailing_nuls, self._data_dir)
            if self._socket.parent != self._data_dir:
                restore_folder(self._socket.parent)
            while True:
                program = await asyncio.to_thread(_next_program, programs, unread)
                try:
                    await self._load(program)
                except OtherFormat as error:
                    unread = error
                    await self.stop()
                else:
                    remember(self._data_dir, program)
                    return
        except OSError as error:
            raise StartupError(
                f"Cannot start the store ({error}): put that right, or pass --redis-url."
            ) from error

    async def wait(self) -> None:
        assert self._server
        # Without its socket, which a cleaner may remove, the store cannot be reached.
        while (status := self._server.poll()) is None and os.path.lexists(self._socket):
            await asyncio.sleep(POLL_SECONDS)
        self.no_room = self._no_room(status)
        if status is None:
            cause = "its socket was removed"
        else:
            cause = self.no_room or f"see {self._log_file.with_suffix('.previous.log')}"
        log.warning("The store ended; starting it again.", extra={"status": status, "cause": cause})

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

    async def _load(self, program: Path) -> None:
        server = self._launch(program)
        notice = asyncio.get_running_loop().call_later(
            SLOW_START, log.warning, "The store is still loading %s.", self._data_dir
        )
        try:
            while not await self._is_ready():
                if server.poll() is not None:
                    raise self._failure(program, server.returncode)
                await asyncio.sleep(0.02)
        finally:
            notice.cancel()

    def _launch(self, program: Path) -> Popen[bytes]:
        settings = SETTINGS | {"dir": str(self._data_dir), "unixsocket": str(self._socket)}
        options = [word for name, value in settings.items() for word in (f"--{name}", value)]
        # Popen, since not every event loop's own subprocess support takes a process group.
        # A group of their own keeps Ctrl-C from the store until the server has finished with it.
        self._watcher = Popen(WATCHER, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0)
        with suppress(FileNotFoundError):
            self._log_file.replace(self._log_file.with_suffix(".previous.log"))
        with self._log_file.open("wb") as output:
            self._server = Popen(
                [program, *options],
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

    def _no_room(self, status: int | None) -> str | None:
        # A write that fails ends the store with status 1, unless the kernel ends it first.
        if status in (1, -signal.SIGXFSZ):
            with suppress(OSError):
                return append_log.why_it_cannot_grow(self._data_dir)
        return None

    def _failure(self, program: Path, status: int) -> StartupError:
        output = self._log_file.read_text(errors="replace").strip()
        if append_log.is_of_another_program(self._data_dir, output):
            return OtherFormat(
                f"{program} cannot read the data in {self._data_dir}: "
                "put the Valkey or Redis that wrote it, or a later version, on PATH, "
                "or restore a backup."
            )
        if report := append_log.damage_report(self._data_dir, output, program):
            return StartupError(report)
        if cause := self._no_room(status):
            return StartupError(f"The store stopped, as {cause}.")
        last_line = re.sub(r"^\d+:\w .*? [#*] ", "", output.rpartition("\n")[2])
        return StartupError(
            f"The store stopped while starting ({last_line or 'it gave no reason'}): "
            f"see {self._log_file}, or choose another --data-dir."
        )


def _next_program(programs: Iterator[Path], unread: OtherFormat | None) -> Path:
    """With none left, the fault to report is that the last one could not read the data."""
    try:
        return next(programs)
    except (StopIteration, StartupError) as error:
        raise unread or error from None
