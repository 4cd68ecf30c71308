"""A cluster of stores that are each set up as the lone one is."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from urllib.parse import urlsplit

from redis import Redis

from rainbow_race.store import placement

from .programs import free_port
from .store import Store, new_store
from .wire import HOST


class ShardedStore(Store):
    def __init__(self, shards: list[Store]) -> None:
        self.pids = [pid for shard in shards for pid in shard.pids]
        self.url = shards[0].url.replace("redis:", "redis+cluster:")
        self.nodes = [node for shard in shards for node in shard.nodes]

    def place(self, key: str) -> tuple[Redis, str]:
        tag = placement.tag_of(key)
        shard = placement.slot_of(tag) * len(self.nodes) // placement.SLOTS
        return self.nodes[shard], placement.placed(key, tag)


@asynccontextmanager
async def new_cluster(count: int) -> AsyncIterator[Store]:
    async with AsyncExitStack() as stack:
        shards = list[Store]()
        for number in range(count):
            options = ("--cluster-enabled", "yes", "--cluster-port", bus := free_port())
            shard = await stack.enter_async_context(new_store(*options))
            low, end = (-(-placement.SLOTS * n // count) for n in (number, number + 1))
            shard.redis.execute_command("CLUSTER", "ADDSLOTSRANGE", low, end - 1)
            for other in shards:
                other.redis.execute_command("CLUSTER", "MEET", HOST, urlsplit(shard.url).port, bus)
            shards.append(shard)
        async with asyncio.timeout(60):
            for shard in shards:
                while "cluster_state:ok" not in shard.redis.execute_command("CLUSTER", "INFO"):
                    await asyncio.sleep(0.1)
        yield ShardedStore(shards)
