"""Installing the peers, and running any program on its own cores for as long as it is needed."""

import asyncio
import os
import socket
import subprocess
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import psutil

from rainbow_race.embedded.programs import Program

from .wire import HOST

PEERS = Path(__file__).parent / "peers"
ROOT = PEERS.parents[2]
RESULTS = PEERS.with_name("results")
PEERS_BIN = PEERS / ".venv" / "bin"
OUR_OWN = ("rainbow", "release")
COMMAND = (sys.executable, "-P", "-m", "rainbow_race")
SEARCHES = {"5": "stuck", "8": "chances", "10": "dealing"}
NODE = Program(names=("node",), conda="nodejs=22", oldest=(22, 0), cure="install Node 22 or newer")


class Failed(Exception):
    """The run cannot be trusted, for the reason given."""


@cache
def cores() -> tuple[set[int], set[int]]:
    """One core for the server under test, and the others for everything else."""
    first, *others = sorted(os.sched_getaffinity(0))
    if not others:
        raise Failed("The benchmark needs two cores.")
    return {first}, set(others)


@cache
def node() -> Path:
    return NODE.find()


def install_python_peers() -> None:
    pins = PEERS / "requirements.txt"
    _install(
        pins,
        PEERS / ".venv",
        [sys.executable, "-m", "venv", ".venv"],
        [PEERS_BIN / "pip", "install", "-q", "--disable-pip-version-check", "-r", pins],
    )


def install_colyseus() -> None:
    os.environ["PATH"] = os.pathsep.join([str(node().parent), *os.get_exec_path()])
    ci = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
    _install(PEERS / "package-lock.json", PEERS / "node_modules", ci)
    subprocess.run(["npm", "run", "--silent", "build"], cwd=PEERS, check=True)


def _install(lock: Path, folder: Path, *commands: list[Any]) -> None:
    stamp, wanted = folder / ".installed-from", sha256(lock.read_bytes()).hexdigest()
    if not (stamp.exists() and stamp.read_text() == wanted):
        print(f"Installing into {folder.relative_to(ROOT)}", file=sys.stderr)
        for command in commands:
            subprocess.run(command, cwd=PEERS, check=True)
        stamp.write_text(wanted)


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


@asynccontextmanager
async def running(
    *words: object, on: set[int], **options: Any
) -> AsyncIterator[asyncio.subprocess.Process]:
    process = await asyncio.create_subprocess_exec(
        *map(str, words), cwd=ROOT, preexec_fn=lambda: os.sched_setaffinity(0, on), **options
    )
    try:
        yield process
    finally:
        for member in family(process.pid) if process.returncode is None else ():
            with suppress(psutil.NoSuchProcess):
                member.kill()
        await process.wait()


async def listening(process: asyncio.subprocess.Process, port: int) -> None:
    while process.returncode is None:
        with suppress(OSError), socket.create_connection((HOST, port)):
            return
        await asyncio.sleep(0.05)
    raise Failed(f"A server exited with status {process.returncode} as it started.")


@asynccontextmanager
async def serving(
    server: str, redis_url: str, variables: Mapping[str, str]
) -> AsyncIterator[tuple[int, int]]:
    """The process id and port of a new server. The `variables` are for Rainbow Race."""
    port = free_port()
    env = {name: value for name, value in os.environ.items() if not name.startswith("RAINBOW_")}
    if server in OUR_OWN:
        words = [*COMMAND, "serve", "--host", HOST, "--port", port, "--redis-url", redis_url]
        env |= variables
        env["RAINBOW_MAX_PER_ADDRESS"] = "0"
        env["RAINBOW_LOG_LEVEL"] = "warning"
    elif server == "colyseus":
        words = [node(), PEERS / "dist" / "colyseus.js", port, redis_url]
        env["NODE_ENV"] = "production"
    else:
        script = {"socketio": "socket_io.py", "floor": "floor.py"}[server]
        words = [PEERS_BIN / "python", PEERS / script, port, redis_url]
        env["PYTHONPATH"] = str(ROOT / "engine")
    async with running(*words, on=cores()[0], env=env, stdout=subprocess.DEVNULL) as process:
        await listening(process, port)
        yield process.pid, port


def family(pid: int) -> list[psutil.Process]:
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        return [parent, *parent.children(recursive=True)]
    return []


def cpu_seconds(*pids: int, children: bool = True) -> float:
    """User and system time, by default with that of every child, living or dead."""
    total = 0.0
    for pid in pids:
        for member in family(pid) if children else [psutil.Process(pid)]:
            with suppress(psutil.NoSuchProcess):
                total += sum(member.cpu_times()[: 4 if children else 2])
    return total


def search_seconds(*pids: int) -> dict[str, float]:
    """The CPU time of Rainbow Race's search processes, which their niceness tells apart."""
    found = dict.fromkeys(SEARCHES.values(), 0.0)
    for child in (child for pid in pids for child in family(pid)[1:]):
        with suppress(psutil.NoSuchProcess, LookupError):
            found[SEARCHES[child.cmdline()[-1]]] += sum(child.cpu_times()[:2])
    return found


def resident_bytes(*pids: int) -> int:
    return sum(member.memory_info().rss for pid in pids for member in family(pid))
