"""One load on one newly started server: what it cost, and whether every move is accounted for."""

import asyncio
import json
import os
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import asdict
from pathlib import Path
from subprocess import PIPE
from typing import Any

import psutil

from rainbow_race.config import Limits

from . import release
from .deals import Line
from .plan import SITE_POOL, Load
from .profile import profiling
from .programs import Failed, cores, cpu_seconds, resident_bytes, running, search_seconds, serving
from .shards import new_cluster
from .store import Store
from .wire import Message

Figures = dict[str, Any]
SPARE_SECONDS = 240
"""For all of a trial but the measuring, after which it fails."""
BUSY = 0.9
LATE_MS = 5
DEALT = 0.9


class Child:
    """A load generator, from the outside."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin
        assert process.stdout
        self.pid, self._input, self._output = process.pid, process.stdin, process.stdout

    def tell(self, **fields: Any) -> None:
        self._input.write(json.dumps(fields).encode() + b"\n")

    async def hear(self) -> Message:
        said = json.loads(await self._output.readline() or '{"fault": "the generator died"}')
        if "fault" in said:
            raise Failed(said["fault"])
        return said

    async def ask(self, **fields: Any) -> Message:
        self.tell(**fields)
        return await self.hear()


@asynccontextmanager
async def generator() -> AsyncIterator[Child]:
    words = (sys.executable, "-m", f"{__package__}.load")
    async with running(*words, on=cores()[1], stdin=PIPE, stdout=PIPE, limit=2**26) as process:
        yield Child(process)


def check_counts(sent: int, acked: int, stored: int | None) -> None:
    """`stored` is None for the floor, which stores nothing."""
    if not sent or acked != sent or stored not in (None, sent):
        raise Failed(f"{sent} moves were sent, {acked} acknowledged and {stored} stored")


def doubts_about(load: Load, figures: Figures) -> list[str]:
    """Reasons to think that a trial measured something other than the server at this load."""
    doubts = []
    if figures["other_cores_busy"] > BUSY and figures["server_busy"] < BUSY:
        doubts.append("the generator's core was the bottleneck")
    if figures["late_ms"]["p99"] > LATE_MS:
        doubts.append("the generator ran late")
    if figures["strangers_busy"] > 1 - BUSY:
        doubts.append("other programs were using the machine")
    if not load.rate and figures["server_busy"] < BUSY:
        doubts.append("the server was not saturated")
    if figures["unanswered"] > max(load.rate / 4, 2) and load.rate:
        doubts.append("the server fell behind")
    if load.site and figures["deals_per_race"] < DEALT:
        doubts.append("dealing fell behind")
    return doubts


async def run_trial(
    server: str, load: Load, store: Store, lines: list[Line], profile: Path | None = None
) -> Figures:
    try:
        async with (
            asyncio.timeout(load.warm_up + load.seconds + SPARE_SECONDS),
            AsyncExitStack() as stack,
        ):
            if load.shards:
                store = await stack.enter_async_context(new_cluster(load.shards))
            store.reset(lines, load.rooms + SITE_POOL if load.site else Limits().deal_pool)
            figures = await _measure(stack, server, load, store, lines, profile)
    except TimeoutError:
        raise Failed("the trial ran out of time") from None
    return figures | {"doubts": doubts_about(load, figures)}


async def _measure(
    stack: AsyncExitStack,
    server: str,
    load: Load,
    store: Store,
    lines: list[Line],
    profile: Path | None,
) -> Figures:
    # Entered first so as to end last: no server need deal with a crowd leaving at once.
    racers = await stack.enter_async_context(generator())
    crowd = await stack.enter_async_context(generator()) if load.spectators else None
    variables = release.variables() if server == "release" else load.settings
    starts = (serving(server, store.url, variables) for _ in range(load.processes))
    pids, ports = zip(*[await stack.enter_async_context(start) for start in starts], strict=True)
    empty, empty_store = resident_bytes(*pids), store.used_bytes()

    order = {"server": server, "ports": ports, "load": asdict(load), "lines": lines}
    code = (await racers.ask(**order, redis_url=store.url))["code"]
    if crowd:
        os.setpriority(os.PRIO_PROCESS, crowd.pid, 19)
        await crowd.ask(**order, code=code)
    racers.tell()

    async def reading() -> dict[str, float]:
        counts = await racers.hear()
        busy = [sum(t) - t.idle - t.iowait - t.guest for t in psutil.cpu_times(percpu=True)]
        return counts | {
            "seconds": time.monotonic(),
            "server": cpu_seconds(*pids),
            "parents": cpu_seconds(*pids, children=False),
            "redis": cpu_seconds(*store.pids),
            **{f"shard {pid}": cpu_seconds(pid) for pid in store.pids},
            "generator": cpu_seconds(*(child.pid for child in (racers, crowd) if child)),
            "other_cores": sum(busy[core] for core in cores()[1]),
            "all_cores": sum(busy[core] for core in set.union(*cores())),
            "boards": (await crowd.ask())["boards"] if crowd else counts["boards"],
            "deals_ready": store.deals_ready(),
            **search_seconds(*pids),
        }

    before = await reading()
    async with profiling(pids[0], profile):
        after = await reading()
    full = resident_bytes(*pids)
    report = await racers.hear()
    races = report.pop("races")
    stored_bytes = store.used_bytes() - empty_store
    stored = None if server == "floor" else sum(store.moves_in(server, *race[:2]) for race in races)
    check_counts(report["sent"], report["acked"], stored)
    if crowd:
        await _check_caught_up(crowd, races[0][2])

    spent = {name: after[name] - before[name] for name in after}
    return {
        **report,
        "stored": stored,
        **_rates(spent),
        **(_site_figures(load, spent) if load.site else {}),
        "unanswered": report["sent"] - after["acked"],
        "kb_per_connection": (full - empty) / 1e3 / load.connections,
        "redis_kb_per_race": stored_bytes / 1e3 / len(races),
    }


async def _check_caught_up(crowd: Child, last: list[int]) -> None:
    for _ in range(100):
        if not (behind := (await crowd.ask(last=last))["behind"]):
            return
        await asyncio.sleep(0.1)
    raise Failed(f"{behind} spectators were never shown a racer's last move")


def _site_figures(load: Load, spent: dict[str, float]) -> Figures:
    """Each part's busy cores for 100,000 racers, and how like a real site the load was."""
    parts = ("server", "parents", "dealing", "stuck", "chances", "redis")
    scale, begun = 100_000 / load.movers / spent["seconds"], max(spent["begun"], 1)
    return {
        "cores": {part: spent[part] * scale for part in parts},
        "races_per_second": spent["begun"] * scale,
        "share_apart": spent["apart"] / begun,
        "deals_per_race": (spent["begun"] + spent["deals_ready"]) / begun,
    }


def _rates(spent: dict[str, float]) -> Figures:
    moves, seconds, cpu = spent["acked"], spent["seconds"], spent["server"]
    busiest = max(used for name, used in spent.items() if name.startswith("shard "))
    if not moves:
        raise Failed("no move was acknowledged while the clock ran")
    return {
        "moves_per_second": moves / seconds,
        "races_ended": spent["ended"],
        "cpu_us_per_move": 1e6 * cpu / moves,
        "children_us_per_move": 1e6 * max(cpu - spent["parents"], 0) / moves,
        "redis_us_per_move": 1e6 * spent["redis"] / moves,
        "busiest_shard_us_per_move": 1e6 * busiest / moves,
        "moves_per_cpu_second": moves / cpu if cpu else None,
        "deliveries": spent["boards"],
        "deliveries_per_move": spent["boards"] / moves,
        "cpu_us_per_delivery": 1e6 * cpu / spent["boards"] if spent["boards"] else None,
        "server_busy": cpu / seconds,
        "generator_busy": spent["generator"] / seconds,
        "other_cores_busy": spent["other_cores"] / seconds / len(cores()[1]),
        "strangers_busy": (spent["all_cores"] - cpu - spent["redis"] - spent["generator"])
        / seconds,
    }
