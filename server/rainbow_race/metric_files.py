"""The files through which workers share their metrics, in a folder that a cleaner may remove."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Gauge, generate_latest, values
from prometheus_client.multiprocess import MultiProcessCollector

from .temporary import restore_folder

VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
KINDS = ("counter", "histogram", "gauge_livesum", "gauge_livemostrecent")
"""The library keeps a file for each kind of metric that the server has."""


class MetricFiles:
    """One worker's files. It must be made before the metrics that are to be kept in them."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._generation = folder, 0
        # The library starts new files, from zero, whenever the process's name changes.
        values.ValueClass = values.MultiProcessValue(self._name)  # type: ignore[no-untyped-call]

    def restore(self, running_totals: Sequence[Counter | Gauge]) -> None:
        """If a file has gone, starts all anew, and carries these metrics over."""
        files = [self._folder / f"{kind}_{self._name()}.db" for kind in KINDS]
        if all(map(os.path.exists, files)):
            return
        totals = [next(iter(metric.collect())).samples[0].value for metric in running_totals]
        # It is tried again at the next call, and meanwhile /metrics answers 500.
        with suppress(OSError):
            restore_folder(self._folder)
            for file in files:
                file.unlink(missing_ok=True)
            self._generation += 1
            for metric, total in zip(running_totals, totals, strict=True):
                metric.inc(total)

    def text(self) -> bytes:
        """The figures of every worker."""
        everyone = CollectorRegistry()
        MultiProcessCollector(everyone)  # type: ignore[no-untyped-call]
        return generate_latest(everyone)

    def _name(self) -> str:
        return f"{os.getpid()}-{self._generation}"


def forget_worker(folder: Path, pid: int) -> None:
    """A dead worker's gauges go, and its counters stay in the totals."""
    for file in folder.glob(f"gauge_live*_{pid}-*.db"):
        file.unlink(missing_ok=True)
