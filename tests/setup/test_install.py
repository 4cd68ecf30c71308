"""Each way to install, from a copy of the working tree, into a clean environment."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.setup.processes import alive, plain_environment
from tests.setup.smoke import load_the_page, win_a_race
from tests.support.waiting import until

ROOT = Path(__file__).parents[2]
SECONDS_TO_INSTALL = 400

pytestmark = pytest.mark.timeout(SECONDS_TO_INSTALL + 60)


@pytest.fixture
def source(tmp_path):
    """What a clone would hold if everything here were committed."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    copy = tmp_path / "source"
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    return copy


@pytest.fixture
def bare_machine(tmp_path):
    """An environment with no C compiler, and neither Node nor a store on its PATH."""
    hidden = {"node", "nodejs", "npm", "npx", "valkey-server", "redis-server", "rainbow-race"}
    folder = tmp_path / "bin"
    folder.mkdir()
    for path in map(Path, os.get_exec_path()):
        for program in path.glob("*"):
            if program.name not in hidden and not (folder / program.name).is_symlink():
                (folder / program.name).symlink_to(program.absolute())
    return plain_environment(
        PATH=folder,
        CC="no-such-compiler",
        RAINBOW_PORT=0,
        RAINBOW_DATA_DIR=tmp_path / "data",
        RAINBOW_DEAL_POOL=1,
    )


@pytest.fixture
def run(command, tmp_path):
    async def to_its_end(*words, env=None, cwd=tmp_path):
        started = await command(*words, env=env or plain_environment(), cwd=cwd)
        assert await started.ended(SECONDS_TO_INSTALL) == 0, started.output + started.errors

    return to_its_end


@pytest.fixture
def install_and_race(run, command, guest, source, bare_machine, tmp_path):
    async def check(requirement):
        venv = tmp_path / "venv"
        await run(sys.executable, "-m", "venv", "--without-pip", venv)
        pip = (sys.executable, "-m", "pip", "--python", venv / "bin/python")
        await run(*pip, "install", "--no-compile", requirement, env=bare_machine)
        shutil.rmtree(source)
        server = await command(venv / "bin/rainbow-race", "serve", env=bare_machine, cwd=tmp_path)
        await load_the_page(await server.ready())
        await win_a_race(server, guest)
        ask = "from rainbow_engine import playouts; print(playouts.__file__, end='')"
        return Path(subprocess.check_output([venv / "bin/python", "-Ic", ask], text=True))

    return check


async def test_a_wheel_built_from_the_sdist_serves_the_page_and_a_race(
    run, source, tmp_path, install_and_race
):
    build = (sys.executable, "-m", "hatchling", "build", "--target")
    await run(*build, "sdist", cwd=source)
    [sdist] = source.glob("dist/*.tar.gz")
    await run("tar", "-xf", sdist, "-C", source / "dist")
    [unpacked] = source.glob("dist/*/")
    await run(*build, "wheel", "--directory", tmp_path, cwd=unpacked)
    [wheel] = tmp_path.glob("*.whl")
    with ZipFile(wheel) as archive:
        assert any(name.endswith("licenses/preact/LICENSE") for name in archive.namelist())
    playouts = await install_and_race(wheel)
    assert playouts.suffix == ".so", "This needs a C compiler and Python's headers."
    assert not wheel.name.endswith("-any.whl")


async def test_pip_install_from_git_serves_the_page_and_a_race(run, source, install_and_race):
    git = ("git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@localhost")
    await run(*git, "init")
    await run(*git, "add", ".")
    await run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message", "Copy the tree")
    assert (await install_and_race(f"git+{source.as_uri()}")).suffix == ".py"


async def test_make_run_serves_from_a_fresh_clone_until_ctrl_c(command, source, bare_machine):
    make = await command("make", "run", f"PYTHON={sys.executable}", env=bare_machine, cwd=source)
    await load_the_page(await make.ready(SECONDS_TO_INSTALL))
    assert "--host 0.0.0.0" in make.output
    assert "there is no C compiler" in make.errors
    children = make.descendants()
    make.signal_group(signal.SIGINT)
    await make.ended()
    await until(lambda: not any(map(alive, children)))
    assert "Traceback" not in make.errors
