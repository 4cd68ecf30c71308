from itertools import cycle

import pytest

from tests.events.steps import SEED, Crowd


@pytest.fixture
async def servers(serve):
    """Two processes on one store."""
    return [await serve(moves_per_second=10_000, move_burst=10_000) for _ in range(2)]


@pytest.fixture
def server(servers):
    return servers[0]


@pytest.fixture
def event(servers, guest):
    """Create an event on known deals, and enter people who connect to each process in turn."""

    async def create(entrants=0, **settings):
        settings = {"break_seconds": None, "seeds": [SEED] * settings.get("rounds", 3)} | settings
        where = cycle(servers)
        crowd = Crowd(await guest(servers[0]), lambda *a, **k: guest(next(where), *a, **k))
        await crowd.create(settings)
        for number in range(entrants):
            await crowd.enter(f"Racer {number}")
        return crowd

    return create
