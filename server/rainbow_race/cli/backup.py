"""`rainbow-race backup` and `rainbow-race restore`."""

import asyncio
import signal
import threading
from collections import Counter
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

import click
from redis.exceptions import (
    AuthenticationError,
    NoPermissionError,
    OutOfMemoryError,
    ReadOnlyError,
)

from rainbow_race.app import App
from rainbow_race.backups import restoring, saving
from rainbow_race.backups.file import Backup
from rainbow_race.config import Config, Timings
from rainbow_race.errors import StartupError
from rainbow_race.store.address import without_secrets
from rainbow_race.store.client import StoreDown, StoreFull

from .flags import Command
from .settings import DATA_DIR, REDIS_URL
from .stores import store_at

T = TypeVar("T")

TIMINGS = Timings(store_timeout=60_000)
_FAULTS = {
    AuthenticationError: "refused the login: check the password in --redis-url",
    NoPermissionError: "denies its user a right: see the rights in the manual",
    OutOfMemoryError: "has reached maxmemory: raise it, and try again",
    ReadOnlyError: "is a replica: give the primary's address",
}


@click.command("backup", Command, params=[REDIS_URL, DATA_DIR])
@click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
def backup(file: Path, redis_url: str | None, data_dir: Path) -> None:
    """Copy all that the store holds to FILE, which holds secrets. Servers may keep running."""
    if str(file) == "-" or (file.exists() and not file.is_file()):
        raise click.UsageError("FILE must be an ordinary file")
    count = _run(_save(place := redis_url or data_dir, file))
    print(f"Saved {count:,} keys from {_named(place)} in {file}, which holds live seeds.")


@click.command("restore", Command, params=[REDIS_URL, DATA_DIR])
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@click.option(
    "--resume",
    is_flag=True,
    help="keep races and waiting runs: only if no server has run since before the backup",
)
def restore(file: Path, resume: bool, redis_url: str | None, data_dir: Path) -> None:
    """Put the backup in FILE into an empty store, before any server starts on it."""
    try:
        opened = file.open("rb")
    except OSError as error:
        raise StartupError(f"Cannot read {file}: {error.strerror}.") from None
    with opened:
        whole = Backup(opened)
        if resume and whole.header.serving:
            raise StartupError(
                "A server was running at that backup, so its seeds may have been revealed: "
                "leave out --resume, or stop every server and take another."
            )
        done = _run(_restore(place := redis_url or data_dir, whole, resume))
    taken_at = datetime.fromtimestamp(whole.header.taken_at / 1000, UTC)
    print(f"Restored the backup of {taken_at:%Y-%m-%d %H:%M} UTC into {_named(place)}.")
    for words, count in (+done).items():
        print(f"{words}: {count:,}")


def _named(place: str | Path) -> str:
    """A URL in the environment wins over --data-dir, which may come as a surprise."""
    return without_secrets(place) if isinstance(place, str) else str(place)


async def _save(place: str | Path, file: Path) -> int:
    async with _app_on(place, may_be_new=False) as app:
        try:
            return await saving.save(app.store, file.resolve())
        except OSError as error:
            raise StartupError(f"Cannot write {file}: {error.strerror}.") from None


async def _restore(place: str | Path, whole: Backup, resume: bool) -> Counter[str]:
    async with _app_on(place, may_be_new=True) as app:
        return await restoring.restore(app, whole, resume=resume)


@asynccontextmanager
async def _app_on(place: str | Path, *, may_be_new: bool) -> AsyncIterator[App]:
    """A server's parts, which are never started."""
    async with store_at(place, may_be_new=may_be_new) as url:
        app = App(Config(redis_url=url, timings=TIMINGS))
        try:
            seconds, micros = await app.store.call("TIME")
            app.store.set_clock(int(seconds) * 1000 + int(micros) // 1000)
            yield app
        except (StoreDown, StoreFull) as fault:
            # Its own text can quote a command, and so a seed.
            cause = OutOfMemoryError() if type(fault) is StoreFull else fault.__cause__ or fault
            known = (words for kind, words in _FAULTS.items() if isinstance(cause, kind))
            words = next(known, "does not answer, or refused a command")
            raise StartupError(f"Redis at {without_secrets(url)} {words}.") from None
        finally:
            await app.store.close()


def _run(work: Coroutine[Any, Any, T]) -> T:
    """SIGTERM cancels the work as Ctrl-C does, so that an unfinished file is removed."""

    async def until_terminated() -> T:
        task = asyncio.ensure_future(work)
        if threading.current_thread() is threading.main_thread():
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        return await task

    try:
        return asyncio.run(until_terminated())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None
