"""A pytest plugin that orders the tests so that two cores stay busy to the end of a run."""

from zlib import crc32

import pytest


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Each worker begins with an equal slice of the list. A long test has a time-out of its own.

    Half of the workers take the long tests first. The other files are mixed, since the tests in
    some folders mostly wait and those in others mostly compute.
    """
    workers = getattr(config, "workerinput", {}).get("workercount")
    if not workers:
        return
    long = [item for item in items if item.get_closest_marker("timeout")]
    ordered = [item for item in items if not item.get_closest_marker("timeout")]
    ordered.sort(key=lambda item: crc32(item.location[0].encode()))
    takers = (workers + 1) // 2
    for worker in range(takers):
        start = sum((len(items) + earlier) // workers for earlier in range(worker))
        ordered[start:start] = long[worker::takers]
    items[:] = ordered
