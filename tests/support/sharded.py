"""A real Redis Cluster, and the ways in which its shards can change or fail."""

import asyncio
from contextlib import AsyncExitStack, suppress
from itertools import cycle

from redis.exceptions import RedisError

from rainbow_race.store import placement
from tests.support.replicated import HOST, PATIENCE
from tests.support.stores import Store, free_port
from tests.support.waiting import until


class Member(Store):
    def __init__(self, node_timeout, durable):
        self.port, self.bus = free_port(), free_port()
        super().__init__(
            *("--bind", HOST, "--port", self.port, "--cluster-port", self.bus),
            *("--cluster-enabled", "yes", "--cluster-node-timeout", node_timeout),
            *("--cluster-require-full-coverage", "no", "--cluster-replica-validity-factor", 0),
            *("--cluster-allow-replica-migration", "no", "--repl-diskless-sync-delay", 0),
            *("--repl-ping-replica-period", 1),
            durable=durable,
        )

    async def ask(self, *words):
        return await self.redis.execute_command("CLUSTER", *words)

    async def slots(self):
        """Each range, with its primary's port and then its replicas' ports."""
        ranges = await self.ask("SLOTS")
        return sorted((low, high, *(m[1] for m in members)) for low, high, *members in ranges)


class Placed:
    """Takes redis-py's commands on one key, named as one Redis would name it."""

    def __init__(self, cluster):
        self._cluster = cluster

    def __getattr__(self, name):
        async def command(key, *arguments, **options):
            tag = placement.tag_of(key)
            owner = await self._cluster.owner_of(tag)
            method = getattr(owner.redis, name)
            return await method(placement.placed(key, tag), *arguments, **options)

        return command

    async def keys(self, pattern="rr1:*"):
        pattern, primaries = placement.placed(pattern, "*"), await self._cluster.primaries()
        found = [key for each in primaries for key in await each.redis.keys(pattern)]
        return list(set(map(placement.unplaced, found)))

    async def client_kill_filter(self, **which):
        for member in self._cluster.members:
            await member.redis.client_kill_filter(**which)


class Sharded:
    def __init__(self, shards=3, replicas=0, node_timeout=1500, durable=False):
        self._replicas, self._settings = replicas, (node_timeout, durable)
        self.members, self._first = [], [Member(*self._settings) for _ in range(shards)]
        self.url = "redis+cluster://" + ",".join(f"{HOST}:{each.port}" for each in self._first)
        self.redis = Placed(self)
        self._stack, self._groups = AsyncExitStack(), cycle(placement.GROUPS[::5])

    async def __aenter__(self):
        try:
            await self._start(self._first)
            for n, member in enumerate(self._first):
                low, end = (placement.SLOTS * m // len(self._first) for m in (n, n + 1))
                await member.ask("SET-CONFIG-EPOCH", n + 1)
                await member.ask("ADDSLOTSRANGE", low, end - 1)
            await self._join(self._first)
        except BaseException:
            await self._stack.aclose()
            raise
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    async def primaries(self):
        ports = {port for _, _, port, *_ in await self.members[0].slots()}
        return [member for member in self.members if member.port in ports]

    async def owner_of(self, tag):
        return (await self._shard_of(tag, self.members[0]))[0]

    async def add_shard(self):
        """It takes every fourth group of rooms."""
        await self._start([new := Member(*self._settings)])
        await self._join([new])
        for group in placement.GROUPS[::4]:
            await self.move_slot(group, new)
        return new

    async def move_slot(self, tag, target=None, pause=0.0):
        """As `redis-cli --cluster reshard` does it, with a pause after each ten keys."""
        source, slot = await self.owner_of(tag), placement.slot_of(tag)
        primaries = await self.primaries()
        target = target or primaries[primaries.index(source) - 1]
        if source is target:
            return
        await target.ask("SETSLOT", slot, "IMPORTING", source.id)
        await source.ask("SETSLOT", slot, "MIGRATING", target.id)
        while some := await source.ask("GETKEYSINSLOT", slot, 10):
            await source.redis.migrate(HOST, target.port, some, 0, 10_000)
            await asyncio.sleep(pause)
        for member in dict.fromkeys((target, source, *primaries)):
            await member.ask("SETSLOT", slot, "NODE", target.id)

    async def move_slots(self):
        for _ in range(5):
            await self.move_slot(next(self._groups), pause=0.01)

    async def fail_over(self):
        """The planned kind."""
        tag = next(self._groups)
        _, replica, *_ = await self._shard_of(tag, self.members[0])

        async def promoted():
            if await self.owner_of(tag) is replica:
                return True
            with suppress(RedisError):
                await replica.ask("FAILOVER")
            await asyncio.sleep(0.5)
            return False

        await until(promoted, PATIENCE)

    async def kill_primary(self):
        primary = await self.owner_of(tag := next(self._groups))
        await primary.kill()
        await self._until_replaced(primary, tag)
        await primary.start()

    async def freeze_primary(self):
        primary = await self.owner_of(tag := next(self._groups))
        primary.freeze()
        await self._until_replaced(primary, tag)
        primary.thaw()

    async def settle(self):
        """Wait until every member has the same map, and every replica is up to date."""
        await until(self._is_settled, PATIENCE)

    async def _start(self, members):
        await asyncio.gather(*map(self._stack.enter_async_context, members))
        for member in members:
            member.id = await member.ask("MYID")

    async def _join(self, primaries):
        replicas = {Member(*self._settings): p for p in primaries for _ in range(self._replicas)}
        await self._start(list(replicas))
        for new in (*primaries, *replicas):
            for member in self.members:
                await new.ask("MEET", HOST, member.port, member.bus)
            self.members.append(new)
        await until(self._all_have_met, PATIENCE)
        for replica, primary in replicas.items():
            await replica.ask("REPLICATE", primary.id)
        await self.settle()

    async def _all_have_met(self):
        known = [await member.ask("NODES") for member in self.members]
        return all(member.id in text for text in known for member in self.members)

    async def _shard_of(self, tag, asked):
        slot, by_port = placement.slot_of(tag), {member.port: member for member in self.members}
        [ports] = [ports for low, high, *ports in await asked.slots() if low <= slot <= high]
        return [by_port[port] for port in ports]

    async def _until_replaced(self, primary, tag):
        other = next(member for member in self.members if member is not primary)

        async def replaced():
            return (await self._shard_of(tag, other))[0] is not primary

        await until(replaced, PATIENCE)

    async def _is_settled(self):
        await asyncio.sleep(0.1)
        with suppress(RedisError, OSError):
            first, *others = [await member.slots() for member in self.members]
            if any(other != first for other in others):
                return False
            for member in self.members:
                info = await member.redis.info("replication", "persistence")
                saving = info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]
                healthy = "cluster_state:ok" in await member.ask("INFO")
                if saving or not healthy or info.get("master_link_status") == "down":
                    return False
            return all(len(each) == 3 + self._replicas for each in first)
        return False
