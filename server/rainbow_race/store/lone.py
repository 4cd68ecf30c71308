"""One primary that holds every key, found directly or through Sentinels."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from . import subscription
from .address import client_for, follow_primary
from .node import Command, Node, Policy


class Lone:
    """See `Cluster` for what each method does. Here every tag is empty."""

    groups: tuple[str, ...] = ("",)

    def __init__(self, url: str, policy: Policy) -> None:
        self._node = Node(client_for(url), policy)

    @property
    def down(self) -> bool:
        return self._node.down

    def group_of(self, code: str) -> str:
        return ""

    def tag_of(self, key: str) -> str:
        return ""

    def node_of(self, tag: str) -> Node:
        return self._node

    async def shards(self) -> dict[str, Node]:
        return {"": self._node}

    async def send(
        self,
        commands: Sequence[Command],
        *,
        first: bool = False,
        probe: bool = False,
        retry: bool = True,
    ) -> list[Any]:
        return await self._node.send(commands, first=first, probe=probe) if commands else []

    async def follow(self) -> None:
        await follow_primary(self._node.redis, self._node.leave)

    async def listen(
        self, channel: str, heard: Callable[[str, str], None], subscribed: Callable[[], None]
    ) -> None:
        while True:
            moved = self._node.moved
            async with asyncio.TaskGroup() as group:
                listening = subscription.listen(self._node.redis, [channel], heard, subscribed)
                task = group.create_task(listening)
                await moved.wait()
                task.cancel()

    async def close(self) -> None:
        await self._node.close()
