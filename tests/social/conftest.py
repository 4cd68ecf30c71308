import pytest

from tests.support.stored_rooms import stock_pools
from tests.support.stores import Store


@pytest.fixture
async def store(cleanup):
    """Queues and tables are shared by a whole store, so each test has its own."""
    return await stock_pools(await cleanup.enter_async_context(Store(durable=True)))


@pytest.fixture
def two_servers(serve, store):
    async def start(**settings):
        usual = {"redis_url": store.url, "moves_per_second": 10_000, "move_burst": 10_000}
        return [await serve(**usual | {"deal_pool": 1} | settings) for _ in range(2)]

    return start
