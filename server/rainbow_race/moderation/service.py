"""Moderation's parts, for one process."""

import asyncio
from collections.abc import Callable, Collection, Mapping

from ..connection.address_limits import AddressLimits
from ..connection.user import User
from ..live.registry import Registry
from ..modes.base import Mode
from ..players.bans import Bans
from ..store.client import Store
from . import overview
from .operator import OperatorRequests
from .protocol import ProcessRow
from .reports import Reports
from .rules import RuleUpdates


class Moderation:
    def __init__(
        self,
        store: Store,
        secret: str | None,
        registry: Registry,
        limits: AddressLimits,
        modes: Mapping[str, Mode],
        renamed: Callable[[str], object],
    ) -> None:
        self._store, self._is_open = store, bool(secret)
        self.bans = bans = Bans(store, secret)
        self.updates = RuleUpdates(store, bans, registry, renamed)
        self.requests = (
            Reports(store, bans, registry, limits, modes),
            OperatorRequests(store, secret, bans, self.updates, registry, modes),
        )

    async def run(self, users: Callable[[], Collection[User]], release: str) -> None:
        store, started_at = self._store, self._store.now()

        def status() -> ProcessRow:
            return ProcessRow(store.server, release, started_at, len(users()), self.updates.lag_ms)

        async with asyncio.TaskGroup() as group:
            group.create_task(self.updates.run(users))
            if self._is_open:
                group.create_task(overview.share_status(store, status))
