"""Finds a program on PATH, or fetches it from conda-forge into the user's cache.

`make system-packages` imports this package before any dependency is installed, so libraries are
imported where they are used. This file also runs by itself, to do the download.
"""

import asyncio
import fcntl
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


class MissingProgram(Exception):
    """Carries one line: why the program could not be had, then the cure."""


@dataclass(frozen=True, slots=True)
class Program:
    names: tuple[str, ...]
    """What it may be called on PATH. The first is its name in the conda-forge package."""
    conda: str
    """The conda-forge package, with the versions that will do."""
    cure: str
    oldest: tuple[int, int] | None = None
    """The oldest version on PATH that will do."""

    def all_on_path(self) -> Iterator[Path]:
        for name in self.names:
            found = shutil.which(name)
            if found and (self.oldest is None or version_of(found) >= self.oldest):
                yield Path(found).absolute()

    def on_path(self) -> Path | None:
        return next(self.all_on_path(), None)

    def find(self) -> Path:
        """The program on PATH, else the fetched one. Raises MissingProgram."""
        return self.on_path() or self.fetched()

    def fetched(self) -> Path:
        """conda-forge's build, downloaded on first use. Raises MissingProgram."""
        from platformdirs import user_cache_path

        prefix = user_cache_path("rainbow-race") / re.sub(r"[^\w.]+", "-", self.conda)
        program = prefix / "bin" / self.names[0]
        # Written last, so that an interrupted download is never taken for a whole one.
        complete = prefix / "complete"
        if complete.exists() and program.exists():
            return program
        try:
            prefix.parent.mkdir(parents=True, exist_ok=True)
            with (prefix.parent / f"{prefix.name}.lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not (complete.exists() and program.exists()):
                    shutil.rmtree(prefix, ignore_errors=True)
                    self._download(prefix)
                    complete.touch()
        except OSError as error:
            raise MissingProgram(
                f"Cannot keep {self.names[0]} in {prefix.parent} ({error.strerror}): "
                f"set XDG_CACHE_HOME to a folder you can write to, or {self.cure}."
            ) from error
        return program

    def _download(self, prefix: Path) -> None:
        print(f"Fetching {self.names[0]} from conda-forge, once, into {prefix}", file=sys.stderr)
        # In a child, so that Ctrl-C ends it at once, the caller may have an event loop running,
        # and a server does not carry the package solver in its memory.
        child = subprocess.run(
            [sys.executable, "-P", __file__, self.conda, prefix], capture_output=True, text=True
        )
        if child.returncode != 0:
            cause = child.stdout.strip() or "the download failed"
            raise MissingProgram(
                f"Cannot fetch {self.names[0]} from conda-forge ({cause}): "
                f"check the network, or {self.cure}."
            )


def version_of(program: str | Path) -> tuple[int, int]:
    """The major and minor version that a program reports; (0, 0) if it does not run."""
    try:
        answer = subprocess.run([program, "--version"], capture_output=True, text=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return (0, 0)
    found = re.search(r"(\d+)\.(\d+)", answer.stdout)
    return (int(found[1]), int(found[2])) if found else (0, 0)


async def _install(package: str, prefix: Path) -> None:
    import rattler

    downloads = prefix.parent / "downloads"
    records = await rattler.solve(
        ["conda-forge"],
        [package],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)


if __name__ == "__main__":
    status = 0
    try:
        asyncio.run(_install(sys.argv[1], Path(sys.argv[2])))
    except Exception as failure:  # rattler's errors share no narrower base class
        print(str(failure).partition("\n")[0], flush=True)
        status = 1
    # rattler's threads may still be at work, and can crash an interpreter that is shutting down.
    os._exit(status)
