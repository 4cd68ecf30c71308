"""Following Sentinel to the primary, and away from it as soon as a failover begins.

In a planned failover the old primary takes writes for some seconds after a replica has been
promoted, and they are then lost. The Sentinel in charge announces the failover just before it
promotes anyone, so a server that stops at that moment has nothing acknowledged in between.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from redis.asyncio import Redis, Sentinel
from redis.asyncio.sentinel import MasterNotFoundError
from redis.exceptions import RedisError

from . import subscription

Address: TypeAlias = tuple[str, int]

BEGUN, SWITCHED = "+elected-leader", "+switch-master"
BEFORE_PROMOTION = ("select_slave", "send_slaveof_noone", "wait_promotion")
POLL_SECONDS = 1.0
"""An announcement is lost if its subscription is broken at that moment."""


class Opinion(NamedTuple):
    epoch: int
    promoting: bool
    primary: Address


class Sentinels(Sentinel):
    _primary: Address | None = None
    _announcements = 0

    async def discover_master(self, service_name: str) -> Address:
        """redis-py takes the first Sentinel's word, and that one may not know of a failover yet."""
        if self._primary is None:
            heard, found = self._announcements, await self._ask_all(service_name)
            if found is None or found.promoting or heard != self._announcements:
                raise MasterNotFoundError("No Sentinel knows of a settled primary.")
            self._primary = found.primary
        return self._primary

    async def follow(self, service: str, on_move: Callable[[], None]) -> None:
        """Call `on_move` whenever the primary in use is no longer to be used."""

        def leave() -> None:
            self._primary = None
            on_move()

        def heard(kind: str, text: str) -> None:
            words = text.split()
            if kind == BEGUN and words[1] == service:
                self._announcements += 1
                leave()
            elif kind == SWITCHED and words[0] == service:
                self._announcements += 1
                if self._primary != (words[3], int(words[4])):
                    leave()

        async with asyncio.TaskGroup() as group:
            for sentinel in self.sentinels:
                group.create_task(subscription.listen(sentinel, [BEGUN, SWITCHED], heard))
            while True:
                await asyncio.sleep(POLL_SECONDS)
                used, found = self._primary, await self._ask_all(service)
                outdated = found and (found.promoting or found.primary != used)
                if used and used == self._primary and outdated:
                    leave()

    async def _ask_all(self, service: str) -> Opinion | None:
        """The newest opinion of those who answer."""
        answers = await asyncio.gather(*(_ask(each, service) for each in self.sentinels))
        return max(filter(None, answers), default=None)


async def _ask(sentinel: Redis, service: str) -> Opinion | None:
    both = sentinel.pipeline(transaction=False)
    both.execute_command("SENTINEL", "MASTER", service)
    # Once a replica is promoted, only this names it until the other replicas have followed.
    both.execute_command("SENTINEL", "GET-MASTER-ADDR-BY-NAME", service)
    with suppress(RedisError, OSError):
        flat, (host, port) = await both.execute()
        state: dict[str, Any] = dict(zip(flat[::2], flat[1::2], strict=True))
        promoting = state.get("failover-state") in BEFORE_PROMOTION
        return Opinion(int(state["config-epoch"]), promoting, (host, int(port)))
    return None
