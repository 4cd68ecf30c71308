"""The winning lines that racers play, and what it costs to deal one."""

import json
import time
from itertools import count

from rainbow_engine.grading import deal_for
from rainbow_race.solving import jobs
from rainbow_race.solving.dealer import USUAL

from .programs import RESULTS

Line = tuple[str, list[str]]
"""A seed, and the moves that win it."""
LINES = 32


def winning_lines() -> list[Line]:
    """Deals of the default kind, solved once and kept."""
    kept = RESULTS / "lines.json"
    if not kept.exists():
        seeds = (f"bench-{number}" for number in count())
        kept.write_text(json.dumps([deal_for(*USUAL, seeds) for _ in range(LINES)]))
    return [(seed, moves) for seed, moves in json.loads(kept.read_text())]


def time_dealing(seconds: float) -> dict[str, float]:
    """Run the job that fills the server's pool, rejected seeds and all."""
    began, deals = time.process_time(), 0
    while not deals or time.process_time() - began < seconds:
        deals += jobs.deal(*USUAL) is not None
    return {"deals": deals, "cpu_ms_per_deal": 1e3 * (time.process_time() - began) / deals}
