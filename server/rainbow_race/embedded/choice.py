"""Which program runs a data folder. Valkey and Redis do not read all of each other's data."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rainbow_race.errors import StartupError

from .programs import MissingProgram, Program, version_of

STORE = Program(
    names=("valkey-server", "redis-server"),
    conda="valkey-server>=8,<10",
    oldest=(7, 0),
    cure="install Valkey or Redis 7 or newer, or pass --redis-url",
)
LAST_PROGRAM = "store.program"


def store_program(data_dir: Path | None = None) -> Path:
    """The first of `store_programs`. Raises StartupError."""
    return next(store_programs(data_dir))


def store_programs(data_dir: Path | None) -> Iterator[Path]:
    """Those on PATH, the folder's last one, and conda-forge's Valkey, which is fetched if reached.

    The last one comes first if it is newer than PATH's. Raises StartupError if the fetch fails.
    """
    found = list(STORE.all_on_path())
    if data_dir and (last := _last_program(data_dir)) and last not in found[:1]:
        is_newer = not found or version_of(last) > version_of(found[0])
        found.insert(0 if is_newer else len(found), last)
    yield from dict.fromkeys(found)
    try:
        if (fetched := STORE.fetched()) not in found:
            yield fetched
    except MissingProgram as error:
        raise StartupError(str(error)) from error


def remember(data_dir: Path, program: Path) -> None:
    # A full disk must not stop a store that can still be read.
    with suppress(OSError):
        (data_dir / LAST_PROGRAM).write_bytes(os.fsencode(program))


def _last_program(data_dir: Path) -> Path | None:
    note = data_dir / LAST_PROGRAM
    with suppress(OSError, ValueError):
        # Or root, working on a user's folder, would run whatever that user named.
        if note.lstat().st_uid == os.geteuid():
            program = Path(os.fsdecode(note.read_bytes()))
            return program if version_of(program) > (0, 0) else None
    return None
