"""Builds one process's parts, and hands each what it needs."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress

from .clock import Clock
from .config import Config
from .connection.address_limits import AddressLimits
from .connection.dispatch import handlers_of
from .connection.host_requests import HostRequests
from .connection.opening import RoomOpener
from .connection.player_changes import PlayerChanges
from .connection.player_requests import PlayerRequests
from .connection.room_requests import RoomRequests
from .connection.session import Session
from .connection.user import User
from .live.audience import Socket
from .live.bot_limits import BotLimits
from .live.chances import ChanceUpdates
from .live.heartbeat import Heartbeat
from .live.membership import Membership
from .live.moves import Moves
from .live.registry import Registry
from .live.room import LiveRoom
from .live.stuck import StuckChecks
from .live.writer import RoomWriter
from .metrics import Metrics
from .moderation import reports
from .moderation.service import Moderation
from .modes import installed
from .modes.base import Mode, Parts
from .players.retention import Retention
from .protocol.errors import Refusal
from .solving.analysis import Analyses
from .solving.dealer import Dealer
from .solving.process import SearchProcess
from .store import directory, notices, subscription
from .store.client import Store
from .store.outbox import Outbox
from .store.steps import StepWriter
from .tasks import Tasks


class App:
    def __init__(self, config: Config, clock: Clock | None = None, release: str = "") -> None:
        """`release` names the page's build. Raises ValueError for an unreadable Redis URL."""
        self._limits = limits = config.limits
        self.metrics, self.tasks = metrics, tasks = Metrics(), Tasks()
        self.store = store = Store(
            config.redis_url, config.timings, clock, metrics.store_errors.inc, config.replicas
        )
        self.address_limits = AddressLimits(limits.per_address)
        self.modes: dict[str, Mode] = {}

        self._searches = [SearchProcess(niceness) for niceness in (5, 10, 6, 8, 15)]
        for_racers, for_deals, for_bots, for_chances, for_reviews = self._searches
        self.analyses = Analyses(store, for_reviews)
        dealer = Dealer(store, for_deals, metrics, limits.deal_pool)
        stuck = StuckChecks(for_racers, tasks)
        bots = BotLimits(limits.per_address, limits.bots_per_player)

        outbox = Outbox(store, enabled=config.webhook is not None)
        steps = StepWriter(store, tasks)
        writer = RoomWriter(store, self.modes, limits.rooms, outbox)
        self.registry = registry = Registry(
            lambda code: LiveRoom(code, store, steps, writer, dealer, self.modes, tasks, bots),
            tasks,
        )
        self._moves = Moves(store, metrics, stuck, limits.moves_per_race)
        self._membership = Membership(registry, self._moves, stuck, limits.spectators)

        opener = RoomOpener(writer, self.address_limits, config.create_password)
        parts = Parts(
            store, opener, writer, registry, dealer, for_bots, self.address_limits, tasks, outbox
        )
        self.modes.update((mode.kind, mode(parts)) for mode in installed())
        modes = self.modes.values()
        self._player_changes = changes = PlayerChanges(
            store, registry, lambda user: self._moderation.updates.is_banned(user)
        )
        moderation = Moderation(
            store,
            config.operator_secret,
            registry,
            self.address_limits,
            self.modes,
            changes.renamed,
        )
        self._moderation: Moderation = moderation
        self._release, forget = release, [*(mode.forget for mode in modes), reports.forget]
        self._handlers = handlers_of(
            PlayerRequests(store, self.address_limits, forget, release, moderation.bans),
            RoomRequests(store, self._moves, for_racers),
            HostRequests(store, self.address_limits),
            *moderation.requests,
            *modes,
        )
        self._retention = Retention(store, config.keep_records, [mode.redate for mode in modes])
        heartbeat = Heartbeat(store, registry, metrics, tasks)
        chances = ChanceUpdates(registry, for_chances, store.now, limits.chances_cpu / 100)
        looping = (dealer, stuck, chances, heartbeat, metrics, self.address_limits)
        self._loops = [part.run for part in looping] + [mode.run for mode in modes]
        self._loops.append(store.overload.run)
        if config.webhook:
            # Its HTTP client would add to the start and the memory of every other server.
            from .webhook import Webhook

            count = metrics.webhook_waiting.set
            self._loops.append(
                Webhook(config.webhook, config.webhook_secret, store, outbox, count).run
            )

    def new_session(self, socket: Socket, address: str) -> Session:
        user = User(socket, address, self._membership, self.tasks)
        return Session(user, self._handlers, self._moves, self.tasks, self._limits)

    async def start(self, users: Callable[[], Collection[User]]) -> None:
        """`users` gives whoever is connected. Raises StoreDown."""
        self.tasks.start(self.store.layout.follow())
        if not self.store.down:
            await directory.heartbeat(self.store, {}, 0)
            await self._moderation.updates.read()
            await self._retention.follow()
        self.tasks.start(self._moderation.run(users, self._release))
        self.tasks.start(self._retention.run())
        subscribed = asyncio.Event()
        self.tasks.start(notices.listen(self.store, self._heard, subscribed))
        self.tasks.start(self._player_changes.run(users))
        for loop in self._loops:
            self.tasks.start(loop())
        with suppress(TimeoutError):
            await asyncio.wait_for(subscribed.wait(), subscription.QUIET_SECONDS)

    async def stop(self) -> None:
        for room in self.registry.rooms.values():
            room.close()
        await self.tasks.stop()
        for process in self._searches:
            await process.stop()
        with suppress(Refusal):
            await directory.retire(self.store)
        await self.store.close()

    def _heard(self, notice: str) -> None:
        if not self._player_changes.take_notice(notice):
            # A notice is sent before the replicas have its entry.
            self.registry.take_notice(notice, trusted=not self.store.replicas)
