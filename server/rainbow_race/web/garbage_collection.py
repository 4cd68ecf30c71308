"""Keeping the garbage collector from stalling races.

A full collection walks every connection and every move of every race, which takes far longer than
a move may wait. Rooms and connections are built to leave no cycles, so they need none. One is run
only when few are connected, or once a day, for whatever a library leaves behind.

Young objects are collected by the clock, both generations at once, so that each is walked only
once. Python's own trigger counts allocations less frees, so in steady play it lets seconds' worth
pile up, and then stalls for tens of milliseconds.
"""

import asyncio
import gc
import time
from collections.abc import Sized

QUIET_CONNECTIONS = 100
YOUNG_SECONDS = 0.04
MOST_YOUNG = 20_000
SHORTEST_GAP_SECONDS = 60
LONGEST_GAP_SECONDS = 24 * 3600
NEVER = 2**30


async def keep_collecting(connections: Sized) -> None:
    gc.set_threshold(MOST_YOUNG, 1, NEVER)
    last_full = time.monotonic()
    while True:
        await asyncio.sleep(YOUNG_SECONDS)
        quiet = len(connections) <= QUIET_CONNECTIONS
        if time.monotonic() - last_full > (SHORTEST_GAP_SECONDS if quiet else LONGEST_GAP_SECONDS):
            gc.collect()
            last_full = time.monotonic()
        else:
            gc.collect(1)
