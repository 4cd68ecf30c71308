"""Bringing a process's connections and rooms up to date when a player changes or is deleted."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial

from ..live.registry import Registry
from ..protocol.errors import Refusal
from ..protocol.messages import RESTARTING
from ..protocol.requests import Hello
from ..store import notices, players
from ..store.client import Store
from .user import User

GATHER_SECONDS = 0.1
"""Each round goes through every connection and room, so a flood of renames shares its rounds."""


class PlayerChanges:
    def __init__(
        self, store: Store, registry: Registry, is_banned: Callable[[User], Awaitable[bool]]
    ) -> None:
        self._store, self._registry, self._is_banned = store, registry, is_banned
        self._changed: set[str] = set()
        self._recalled: set[str] = set()
        self._wanted = asyncio.Event()

    def take_notice(self, text: str) -> bool:
        """False if it is not about a player."""
        kind, _, player = text.partition(" ")
        if kind not in (notices.CHANGED, notices.RECALL):
            return False
        (self._changed if kind == notices.CHANGED else self._recalled).add(player)
        self._wanted.set()
        return True

    def renamed(self, player: str) -> None:
        self.take_notice(f"{notices.CHANGED} {player}")

    async def run(self, users: Callable[[], Iterable[User]]) -> None:
        while await self._wanted.wait():
            self._wanted.clear()
            self._pass_on(users())
            await asyncio.sleep(GATHER_SECONDS)

    def _pass_on(self, users: Iterable[User]) -> None:
        changed, self._changed = self._changed, set()
        recalled, self._recalled = self._recalled, set()
        for user in users:
            if user.between_requests and (user.id in recalled or user.id in changed):
                work = self._recall if user.id in recalled else _welcome_if_changed
                user.between_requests(Hello(), partial(work, user))
        changed |= recalled
        for room in self._registry.rooms.values():
            if room.replica.names.doubt(changed):
                room.refresh()

    async def _recall(self, user: User) -> None:
        """A deleted or banned player cannot come back to their seat, so nobody should wait."""
        with suppress(Refusal):
            if not await players.names(self._store, [user.id]) or await self._is_banned(user):
                await user.leave()
        user.socket.close(RESTARTING, "This player has changed. Say hello again.")


async def _welcome_if_changed(user: User) -> None:
    await user.identity.refresh()
    if user.identity.has_news:
        user.send(user.identity.welcome())
