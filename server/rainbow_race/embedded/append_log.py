"""The store's append-only log: mending what a power cut leaves, and explaining what it cannot."""

import logging
import os
import re
import resource
import shlex
import shutil
import time
from pathlib import Path

log = logging.getLogger(__name__)

FOLDER = "appendonlydir"
MANIFEST = "appendonly.aof.manifest"
BLOCK = 64 * 1024
LARGEST_WRITE = 4 * 1024 * 1024
"""A write that does not fit is taken back, so a full file can be this far short of its limit."""
SNAPSHOT_STARTS = (b"REDIS", b"VALKEY")
"""A restored backup is a snapshot. Any other file of the log is plain commands."""


def drop_trailing_nuls(data_dir: Path) -> None:
    """A power cut can leave a file longer than what was written to it, with NULs for the rest.

    A whole write ends in a newline, and the store itself drops one that was cut short.
    """
    newest = _newest_file(data_dir)
    if newest is None:
        return
    with newest.open("rb") as file:
        size = end = file.seek(0, os.SEEK_END)
        while end:
            start = file.seek(max(end - BLOCK, 0))
            end = start + len(file.read(end - start).rstrip(b"\0"))
            if end > start:
                break
    if end < size:
        copy = shutil.copy(newest, _name_for_copy(data_dir, newest))
        os.truncate(newest, end)
        facts = {"bytes": size - end, "copy": str(copy)}
        log.warning("The store's log ended in NUL bytes, which were dropped.", extra=facts)


def is_of_another_program(data_dir: Path, output: str) -> bool:
    """Whether the output of a store that failed to start blames a format that it does not know."""
    if file := _unreadable_file(data_dir, output):
        with file.open("rb") as stream:
            return stream.read(8).startswith(SNAPSHOT_STARTS)
    return bool(re.search("Unknown command|RDB format version|Wrong signature", output))


def damage_report(data_dir: Path, output: str, program: Path) -> str | None:
    """If the output of a store that failed to start blames damage, a line with the cure."""
    file = _unreadable_file(data_dir, output)
    if file is None:
        return None
    if file != _newest_file(data_dir):
        # The checker repairs only the last file.
        return f"The store's log {file} is damaged, and cannot be repaired: restore a backup."
    name = program.name.replace("server", "check-aof")
    checker = shutil.which(name, path=program.parent) or name
    copy = shlex.join(["cp", str(file), str(_name_for_copy(data_dir, file))])
    repair = shlex.join([checker, "--fix", str(data_dir / FOLDER / MANIFEST)])
    return (
        "The store's log is damaged. Restore a backup, or keep a copy and drop every write from "
        f"the damage on: `{copy} && {repair}`"
    )


def why_it_cannot_grow(data_dir: Path) -> str | None:
    """The cause and the cure, if the log has no room for another write."""
    limit, _ = resource.getrlimit(resource.RLIMIT_FSIZE)
    newest = _newest_file(data_dir)
    if newest is None:
        return None
    if limit != resource.RLIM_INFINITY and newest.stat().st_size + LARGEST_WRITE > limit:
        return (
            f"its log has reached the limit on file size, {limit:,} bytes: "
            "raise it with `ulimit -f`, or LimitFSIZE under systemd"
        )
    if shutil.disk_usage(data_dir).free < LARGEST_WRITE:
        return f"the disk that holds {data_dir} is full: free some space"
    return None


def _newest_file(data_dir: Path) -> Path | None:
    """The file that writes are appended to."""
    try:
        manifest = (data_dir / FOLDER / MANIFEST).read_text(errors="replace")
    except FileNotFoundError:
        return None
    names = re.findall(r"^file ([\w.]+) .*type i\b", manifest, re.MULTILINE)
    return data_dir / FOLDER / names[-1] if names else None


def _unreadable_file(data_dir: Path, output: str) -> Path | None:
    found = re.search(r"Bad file format reading the append only file ([\w.]+):", output)
    return data_dir / FOLDER / found[1] if found else None


def _name_for_copy(data_dir: Path, file: Path) -> Path:
    return data_dir / f"damaged-{time.time_ns() // 1_000_000}-{file.name}"
