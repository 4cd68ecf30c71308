"""Release 0.1.0, taken from git, so that one run can measure it beside today's code.

It runs on this interpreter and its packages.
"""

import os
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from .programs import ROOT, Failed

COMMIT = "d7d0d63"
_PACKAGES = ("engine", "server")


def variables() -> dict[str, str]:
    """What makes Python, and its children, import the release. Raises Failed if git lacks it."""
    return {"PYTHONPATH": os.pathsep.join(str(Path(_source().name, name)) for name in _PACKAGES)}


@cache
def _source() -> TemporaryDirectory[str]:
    """The folder is removed when this process exits."""
    archive = subprocess.run(["git", "archive", COMMIT, *_PACKAGES], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise Failed(
            f"This needs commit {COMMIT}. In a shallow clone, run `git fetch --unshallow`."
        )
    folder = TemporaryDirectory(prefix=f"rainbow-race-{COMMIT}-")
    subprocess.run(["tar", "-x", "-C", folder.name], input=archive.stdout, check=True)
    return folder
