"""A pytest plugin that starts the long tests first, so that no run ends with one still alone."""

import pytest


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Each worker begins with an equal slice of the list. A long test has a time-out of its own."""
    workers = getattr(config, "workerinput", {}).get("workercount")
    if not workers:
        return
    long = [item for item in items if item.get_closest_marker("timeout")]
    ordered = [item for item in items if not item.get_closest_marker("timeout")]
    for worker in range(workers):
        start = sum((len(items) + earlier) // workers for earlier in range(worker))
        ordered[start:start] = long[worker::workers]
    items[:] = ordered
