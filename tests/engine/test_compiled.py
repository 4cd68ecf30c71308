"""Compiled modules are used only with the source that they were built from."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rainbow_engine.compiled import PARENT, compiled_folder
from scripts.compile_engine import PACKAGE, compile_engine
from tests.engine.test_fixed_answers import GRADES


@pytest.fixture
def copy(tmp_path):
    """The engine's source alone."""
    left_out = shutil.ignore_patterns(PARENT, "__pycache__")
    return shutil.copytree(PACKAGE, tmp_path / PACKAGE.name, ignore=left_out)


def printed(copy, code):
    # With -S the copy is the only engine, and it has nothing but the standard library.
    command = [sys.executable, "-ESc", code]
    return subprocess.check_output(command, cwd=copy.parent, text=True).strip()


@pytest.mark.parametrize("edited", ["playouts.py", "moves.py"])
def test_an_edit_to_any_module_puts_the_compiled_ones_out_of_use(copy, edited):
    built = Path(compiled_folder(str(copy)))
    built.mkdir(parents=True)
    (built / "playouts.py").touch()
    ask = "from rainbow_engine import playouts; print(playouts.__file__)"
    assert printed(copy, ask) == str(built / "playouts.py")
    with (copy / edited).open("a") as source:
        source.write("# Edited.\n")
    assert printed(copy, ask) == str(copy / "playouts.py")


def test_the_source_alone_gives_the_same_grades(copy):
    initials = printed(
        copy,
        "from rainbow_engine.grading import grade\n"
        "found = (grade('rainbow-fan', f'deal-{n}') for n in range(40))\n"
        "print(*(graded.difficulty[0] if graded else '-' for graded in found), sep='')",
    )
    assert initials == GRADES["rainbow-fan"][0]


def test_with_no_compiler_nothing_is_built_and_the_reason_is_given(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CC", "no-such-compiler")
    assert compile_engine(tmp_path) is None
    assert list(tmp_path.iterdir()) == []
    assert "there is no C compiler (no-such-compiler)" in capsys.readouterr().err
