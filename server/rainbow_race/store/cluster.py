"""Redis Cluster: which primary has which slot, and sending each command to the right one.

A shard that is away stops only the calls for its own slots. A call whose slot is moving waits until
it has moved, since a script could otherwise find half of its keys gone.
"""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import ClusterDownError, MovedError, RedisError

from . import placement, subscription
from .address import cluster_clients
from .errors import Redirected, StoreDown, because
from .node import Command, Node, Policy
from .placement import SLOTS, slot_of
from .sentinels import Address

RETRY_SECONDS = 0.01
PROBE_SECONDS = 0.25
MAP_SECONDS = 0.5
"""A node that hangs must leave time to ask the next."""


class Cluster:
    groups = placement.GROUPS
    group_of = staticmethod(placement.group_of)
    tag_of = staticmethod(placement.tag_of)

    def __init__(self, url: str, policy: Policy) -> None:
        self._seeds, self._client_at = cluster_clients(url)
        self._policy = policy
        self._nodes: dict[Address, Node] = {}
        self._known = list(self._seeds)
        """Every node that can be asked for the map, replicas included."""
        self._owners: list[Node | None] = [None] * SLOTS
        self._primaries: set[Node] = set()
        self._mapping = asyncio.Lock()
        self._mapped_at = -PROBE_SECONDS
        self._fault: Exception = ClusterDownError("A slot has no shard.")
        self._changed = asyncio.Event()

    @property
    def down(self) -> bool:
        """Whether every shard is."""
        return bool(self._primaries) and all(node.down for node in self._primaries)

    def node_of(self, tag: str) -> Node | None:
        return self._owners[slot_of(tag)]

    async def shards(self) -> dict[str, Node]:
        """Each primary, by a tag that leads to it. Raises StoreDown."""
        await self._read_map()
        if None in self._owners:
            raise StoreDown from self._fault
        return {self._tag_for(node): node for node in self._primaries}

    async def send(
        self,
        commands: Sequence[Command],
        *,
        first: bool = False,
        probe: bool = False,
        retry: bool = True,
    ) -> list[Any]:
        """As `Node.send`, but `follow` does the probing. With `retry`, it follows redirections."""
        deadline = time.monotonic() + self._policy.timeout_ms / 1000
        replies, left = dict[int, Any](), list(range(len(commands)))
        while left:
            if not all(self.node_of(commands[n].tag) for n in left):
                await self._read_map()
            parts = defaultdict(list)
            for n in left:
                parts[self.node_of(commands[n].tag)].append(n)
            sent = [
                self._send(node, [commands[n] for n in ns], first) for node, ns in parts.items()
            ]
            answers = [await sent[0]] if len(sent) == 1 else await asyncio.gather(*sent)
            for numbers, answer in zip(parts.values(), answers, strict=True):
                replies.update(zip(numbers, answer, strict=True))
            may_retry = retry and time.monotonic() < deadline
            if left := [n for n in left if may_retry and type(replies[n]) is Redirected]:
                await asyncio.sleep(RETRY_SECONDS)
        return [replies[n] for n in range(len(commands))]

    async def follow(self) -> None:
        """While a shard is away, look for its return or for the replica that takes its place."""
        while True:
            await asyncio.sleep(PROBE_SECONDS)
            if any(node.down for node in self._primaries):
                await self._read_map()
                await asyncio.gather(*(self._probe(node) for node in self._primaries if node.down))

    async def listen(
        self, channel: str, heard: Callable[[str, str], None], subscribed: Callable[[], None]
    ) -> None:
        """To each group's copy of the channel, on the shard that has the group."""
        listening: dict[tuple[Node, tuple[str, ...]], asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._changed.clear()
                channels = defaultdict(list)
                for group in self.groups:
                    if node := self.node_of(group):
                        channels[node].append(placement.placed(channel, group))
                wanted = {(node, tuple(names)) for node, names in channels.items()}
                for old in listening.keys() - wanted:
                    listening.pop(old).cancel()
                for node, names in wanted - listening.keys():
                    listening[node, names] = tasks.create_task(
                        subscription.listen(node.redis, names, heard, subscribed, sharded=True)
                    )
                await self._changed.wait()

    async def close(self) -> None:
        for node in self._nodes.values():
            await node.close()

    async def _send(self, node: Node | None, commands: list[Command], first: bool) -> list[Any]:
        if node is None:
            return [because(StoreDown(), self._fault)] * len(commands)
        replies = await node.send(commands, first=first)
        for reply in replies:
            if type(reply) is Redirected and isinstance(moved := reply.__cause__, MovedError):
                await self._read_map()
                # The node that was asked for the map may be the last to know.
                self._owners[moved.slot_id] = owner = self._node_at((moved.host, moved.port))
                self._primaries.add(owner)
                self._changed.set()
        return replies

    async def _probe(self, node: Node) -> None:
        if node in self._owners:
            tag = self._tag_for(node)
            asked = Command(("EXISTS", placement.absent_key(tag)), tag=tag)
            await node.send([asked], first=True, probe=True)

    async def _read_map(self) -> None:
        """From the first node that answers, and at most four times a second."""
        async with self._mapping:
            if time.monotonic() < self._mapped_at + PROBE_SECONDS:
                return
            places = random.sample(self._known, len(self._known))
            for place in sorted(places, key=lambda place: self._node_at(place).down):
                try:
                    async with asyncio.timeout(MAP_SECONDS):
                        redis = self._node_at(place).redis
                        self._take_map(await _slots(redis), place)
                    break
                except (RedisError, OSError, TimeoutError) as fault:
                    self._fault = fault.with_traceback(None)
            self._mapped_at = time.monotonic()

    def _take_map(self, ranges: list[Any], asked: Address) -> None:
        known = set(self._seeds)
        for low, high, *members in ranges:
            primary, *replicas = [(host or asked[0], port) for host, port, *_ in members]
            self._owners[low : high + 1] = [self._node_at(primary)] * (high + 1 - low)
            known.update((primary, *replicas))
        self._known, self._primaries = list(known), set(filter(None, self._owners))
        self._changed.set()

    def _node_at(self, place: Address) -> Node:
        if place not in self._nodes:
            name = "{}:{}".format(*place)
            self._nodes[place] = Node(self._client_at(place), self._policy, shard=name)
        return self._nodes[place]

    def _tag_for(self, node: Node) -> str:
        return next(tag for n in count() if self.node_of(tag := str(n)) is node)


async def _slots(redis: Redis) -> Any:
    return await redis.execute_command("CLUSTER", "SLOTS")  # type: ignore[no-untyped-call]
