import pytest

from tests.support.stored_rooms import stock_pools
from tests.support.stores import Store


@pytest.fixture
async def store(cleanup):
    """A durable store of this test's own, to do harm to."""
    return await stock_pools(await cleanup.enter_async_context(Store(durable=True)))


@pytest.fixture
def serve(serve, store):
    async def start(**settings):
        quick = {"redis_url": store.url, "moves_per_second": 10_000, "move_burst": 10_000}
        return await serve(**quick | settings)

    return start
