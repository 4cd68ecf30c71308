import pytest

from tests.support.sharded import Sharded
from tests.support.stored_rooms import stock_pools


@pytest.fixture(scope="session")
async def shared_cluster():
    async with Sharded(node_timeout=60_000) as cluster:
        yield cluster


@pytest.fixture
async def store(shared_cluster):
    """Three shards, for a test that does them no harm, with nothing in them but deals."""
    for member in shared_cluster.members:
        await member.redis.flushall()
    return await stock_pools(shared_cluster)


@pytest.fixture
def two_servers(serve):
    async def start(**settings):
        usual = {"moves_per_second": 10_000, "move_burst": 10_000, "deal_pool": 1}
        return [await serve(**usual | settings) for _ in range(2)]

    return start
