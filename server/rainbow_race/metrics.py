"""Prometheus metrics.

With PROMETHEUS_MULTIPROC_DIR set, as it is for workers, every process's figures go through files
in that folder, so whichever worker is asked answers for all.
"""

import asyncio
import os
import time
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest

from .metric_files import VARIABLE, MetricFiles

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5)
LAG_PROBE_SECONDS = 0.1


class Metrics:
    def __init__(self) -> None:
        folder = os.environ.get(VARIABLE)
        self._files = MetricFiles(Path(folder)) if folder else None
        self._registry = own = CollectorRegistry()
        self.connections = Gauge(
            "rainbow_connections", "Open WebSockets.", registry=own, multiprocess_mode="livesum"
        )
        self.rooms = Gauge(
            "rainbow_rooms",
            "Rooms in the store, over every server.",
            registry=own,
            multiprocess_mode="livemostrecent",
        )
        self.deal_pool = Gauge(
            "rainbow_deal_pool",
            "Proven deals ready in the store.",
            ["variant", "difficulty"],
            registry=own,
            multiprocess_mode="livemostrecent",
        )
        self.webhook_waiting = Gauge(
            "rainbow_webhook_waiting",
            "Results that the webhook's receiver has yet to take.",
            registry=own,
            multiprocess_mode="livemostrecent",
        )
        self.acks: list[float] = []
        """Each stored move's seconds to its ack, until they are counted."""
        self._moves = Counter("rainbow_moves", "Players' moves stored.", registry=own)
        self.store_errors = Counter(
            "rainbow_store_errors", "Calls to the store that failed.", registry=own
        )
        self._ack_seconds = Histogram(
            "rainbow_ack_seconds",
            "From a move's arrival to its acknowledgement.",
            buckets=_SECONDS,
            registry=own,
        )
        self._loop_lag_seconds = Histogram(
            "rainbow_loop_lag_seconds",
            "How late the event loop runs a timer.",
            buckets=_SECONDS,
            registry=own,
        )

    async def run(self) -> None:
        while True:
            due = time.monotonic() + LAG_PROBE_SECONDS
            await asyncio.sleep(LAG_PROBE_SECONDS)
            self._loop_lag_seconds.observe(max(time.monotonic() - due, 0))
            self._flush()

    def _flush(self) -> None:
        """Count the moves noted since the last call. In one go it costs a fraction as much."""
        if self._files:
            self._files.restore([self.connections, self._moves, self.store_errors])
        acks, self.acks = self.acks, []
        self._moves.inc(len(acks))
        for seconds in acks:
            self._ack_seconds.observe(seconds)

    def text(self) -> bytes:
        self._flush()
        return self._files.text() if self._files else generate_latest(self._registry)
