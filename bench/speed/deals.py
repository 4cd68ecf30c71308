"""The winning lines that racers play, and what it costs to deal one."""

import asyncio
import json
import os
import sys
from itertools import count
from subprocess import PIPE
from typing import NamedTuple

from rainbow_engine.grading import deal_for
from rainbow_race.modes.quick_match.pairing import SETTINGS as QUICK_MATCH
from rainbow_race.solving.dealer import USUAL

from . import release
from .programs import RESULTS, Failed, cores, running

Line = tuple[str, list[str]]
"""A seed, and the moves that win it."""
LINES = 32
RELEASE_KIND = "medium"
"""What the release's quick match dealt."""
_TIMER = """
import importlib, sys, time

module, variant, kind, seconds = sys.argv[1:]
deal = importlib.import_module(module).deal
began, deals = time.process_time(), 0
while not deals or time.process_time() - began < float(seconds):
    deals += deal(variant, kind) is not None
print([deals, 1e3 * (time.process_time() - began) / deals])
"""


class Timing(NamedTuple):
    deals: int
    ms_each: float


def winning_lines() -> list[Line]:
    """Deals of the default kind, solved once and kept."""
    kept = RESULTS / "lines.json"
    if not kept.exists():
        seeds = (f"bench-{number}" for number in count())
        kept.write_text(json.dumps([deal_for(*USUAL, seeds) for _ in range(LINES)]))
    return [(seed, moves) for seed, moves in json.loads(kept.read_text())]


async def time_dealing(seconds: float) -> dict[str, float]:
    """Run the job that fills the server's pools, rejected seeds and all, beside the release's.

    They share one core at the same time, so whatever else slows the machine slows them alike.
    """
    today = "rainbow_race.solving.jobs"
    ours, same_kind, theirs = await asyncio.gather(
        _time_job(today, QUICK_MATCH.difficulty, seconds, {}),
        _time_job(today, RELEASE_KIND, seconds, {}),
        _time_job("rainbow_race.thinking.jobs", RELEASE_KIND, seconds, release.variables()),
    )
    return {
        "deals": ours.deals,
        "cpu_ms_per_deal": ours.ms_each,
        "release_deals": theirs.deals,
        "release_ms_per_deal": theirs.ms_each,
        "share_of_release": ours.ms_each / theirs.ms_each,
        "same_kind_ms_per_deal": same_kind.ms_each,
        "same_kind_share": same_kind.ms_each / theirs.ms_each,
    }


async def _time_job(module: str, kind: str, seconds: float, variables: dict[str, str]) -> Timing:
    words = (sys.executable, "-Pc", _TIMER, module, QUICK_MATCH.variant, kind, seconds)
    async with running(*words, on=cores()[0], env=os.environ | variables, stdout=PIPE) as process:
        output, _ = await process.communicate()
    if process.returncode:
        raise Failed(f"{module} exited with status {process.returncode}")
    return Timing(*json.loads(output))
