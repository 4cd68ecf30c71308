"""Compiles the engine's hottest modules with mypyc. With no C compiler, the source runs."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

from rainbow_engine.compiled import PARENT, compiled_folder

PACKAGE = Path(__file__).resolve().parents[1] / "engine" / "rainbow_engine"
MODULES = ("lookahead", "playout_table", "playouts", "search_table")
_SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")
_SETUP = """
import sys
from mypyc.build import mypycify
from setuptools import setup

modules = mypycify(sys.argv[1:], opt_level="3", debug_level="0", group_name="rainbow_engine.shared")
setup(ext_modules=modules, packages=[], script_args=["--quiet", "build_ext", "--inplace"])
"""


def compile_engine(into: Path) -> Path | None:
    """The folder that was made in `into`; or None, once it has printed why there is none."""
    if lack := _lack():
        _go_without(lack)
        return None
    with TemporaryDirectory(prefix="rainbow-race-mypyc-") as scratch:
        # The folder is named after this copy, which nobody edits while the compiler runs.
        copy = Path(scratch, PACKAGE.name)
        copy.mkdir()
        for source in PACKAGE.glob("*.py"):
            shutil.copy(source, copy)
        folder = into / Path(compiled_folder(str(copy))).name
        command = [sys.executable, "-c", _SETUP, *(f"{copy.name}/{name}.py" for name in MODULES)]
        built = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
        if built.returncode:
            _go_without(f"the build failed:\n{(built.stdout + built.stderr)[-2000:]}")
            return None
        # Renamed into place, so that a process that is starting finds all of it or none.
        unfinished = into / Path(scratch).name
        shutil.copytree(copy, unfinished, ignore=shutil.ignore_patterns("*.py"))
        return unfinished.rename(folder)


def _lack() -> str | None:
    compiler, *_ = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    if not shutil.which(compiler):
        return f"there is no C compiler ({compiler})."
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        return "Python's C headers are missing (on Debian: python3-dev)."
    return None


def _go_without(reason: str) -> None:
    print(f"The engine is not compiled, so dealing is slower: {reason}", file=sys.stderr)


def refresh_checkout() -> None:
    """Compile unless that has been done for this source and this Python."""
    if not any(Path(compiled_folder(str(PACKAGE))).glob(f"*{_SUFFIX}")):
        shutil.rmtree(PACKAGE / PARENT, ignore_errors=True)
        if compile_engine(PACKAGE / PARENT):
            print("Compiled the engine")


if __name__ == "__main__":
    refresh_checkout()
