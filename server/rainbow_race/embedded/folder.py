"""The data folder: one server at a time, and a socket that only its owner can reach."""

import asyncio
import fcntl
import os
import socket
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import TextIO

from rainbow_race.errors import StartupError
from rainbow_race.temporary import temporary_folder

LOCK_TRIES = 20
LOCK_PAUSE = 0.05
SOCKET = "store.sock"
SOCKET_NOTE = "store.socket-path"
"""A file that names the socket, while that is not in the data folder."""


def default_data_dir() -> Path:
    import platformdirs  # Not at the top: see programs.py.

    # platformdirs ignores a relative XDG_DATA_HOME, under which 0.1.0 kept its data.
    if base := os.environ.get("XDG_DATA_HOME"):
        return Path(base, "rainbow-race").absolute()
    return platformdirs.user_data_path("rainbow-race")


@asynccontextmanager
async def locked(data_dir: Path) -> AsyncIterator[int]:
    """Makes the folder and locks it, yielding the descriptor that holds the lock."""
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A lock file left by an earlier run can be writable in a folder that no longer is.
        tempfile.TemporaryFile(dir=data_dir).close()
        lock = (data_dir / "lock").open("a+")
    except OSError as error:
        cause = "Not a directory" if isinstance(error, FileExistsError) else error.strerror
        raise StartupError(
            f"Cannot write to the data folder {data_dir} ({cause}): "
            "choose a folder you can write to with --data-dir."
        ) from error
    with lock:
        await _acquire(lock, data_dir)
        yield lock.fileno()


async def _acquire(lock: TextIO, data_dir: Path) -> None:
    # The store of a server that was just killed holds the lock for a moment longer.
    for _ in range(LOCK_TRIES):
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            await asyncio.sleep(LOCK_PAUSE)
        else:
            lock.truncate(0)
            print(os.getpid(), file=lock, flush=True)
            return
    lock.seek(0)
    raise StartupError(
        f"The data folder {data_dir} is in use by another server (process {lock.read().strip()}): "
        "stop that one, or give this one its own --data-dir and --port."
    )


@contextmanager
def socket_path(data_dir: Path) -> Iterator[Path]:
    """Where the store should listen: in the locked data folder if a socket fits there.

    A socket's path may be only about 100 bytes long, and some file systems hold no sockets.
    """
    path = data_dir / SOCKET
    (note := data_dir / SOCKET_NOTE).unlink(missing_ok=True)
    if _can_listen_at(path):
        yield path
        return
    # TMPDIR may be long too.
    parent = None if len(os.fsencode(tempfile.gettempdir())) < 64 else "/tmp"
    with temporary_folder(parent) as folder:
        # A full disk must not stop a store that can still be read.
        with suppress(OSError):
            note.write_bytes(os.fsencode(folder / SOCKET))
        yield folder / SOCKET


def last_socket(data_dir: Path) -> Path:
    """Where the folder's store listens, if it is running."""
    try:
        return Path(os.fsdecode((data_dir / SOCKET_NOTE).read_bytes()))
    except OSError:
        return data_dir / SOCKET


def _can_listen_at(path: Path) -> bool:
    try:
        path.unlink(missing_ok=True)
        with socket.socket(socket.AF_UNIX) as trial:
            trial.bind(str(path))
        path.unlink()
    except OSError:
        return False
    return True
