"""Private temporary folders that last as long as a server, though a cleaner may remove them."""

import fcntl
import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def temporary_folder(parent: str | None = None) -> Iterator[Path]:
    """Raises OSError."""
    with tempfile.TemporaryDirectory(
        prefix="rainbow-race-", dir=parent, ignore_cleanup_errors=True
    ) as folder:
        held = os.open(folder, os.O_RDONLY)
        try:
            # systemd-tmpfiles passes over a folder that is locked.
            with suppress(OSError):
                fcntl.flock(held, fcntl.LOCK_SH)
            yield Path(folder)
        finally:
            os.close(held)


def restore_folder(folder: Path) -> None:
    """Makes the folder again if it has gone. Raises OSError, also if another has taken its name."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    found = folder.lstat()
    if found.st_uid != os.geteuid() or not stat.S_ISDIR(found.st_mode):
        raise PermissionError(f"{folder} is no longer this user's own folder")
