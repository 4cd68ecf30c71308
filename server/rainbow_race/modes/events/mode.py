"""Creating and joining an event, its routes, and the rules of its heats."""

import hmac
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from ...connection.dispatch import handler
from ...connection.user import User
from ...live.writer import new_caster_key
from ...players.names import made_up_name, read_name
from ...protocol.api import Created
from ...protocol.errors import Refusal
from ...rooms.codes import new_code, read_code
from ...rooms.room import RaceSetup, Room
from ...rooms.state import State
from ...store.client import Store
from ..base import GivenName, Mode, Parts
from . import api, entry, heats, storage, upkeep, views
from . import event as rules
from .event import Event, StoredEventSettings
from .followers import Follower
from .live import LiveEvent, OpenEvents
from .organiser import OrganiserRequests
from .protocol import CreateEvent, JoinEvent
from .replica import EventReplica, exists, no_such_event


class Events(OrganiserRequests, Mode):
    kind, api_name = heats.KIND, "events"
    has_host = configurable = allows_hints = counts_wins = False
    full_time = True
    pages: ClassVar = {
        ("events", 0): "Run a solitaire event",
        ("e", 1): "You're invited to a solitaire event",
        ("e", 2): "A solitaire event",
    }
    endpoints, webhooks = api.ENDPOINTS, api.WEBHOOKS

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self.events, self._limits, self._dealer = OpenEvents(parts), parts.limits, parts.dealer

    @handler
    async def create_event(self, user: User, request: CreateEvent) -> None:
        await self.opener.admit(user, request.password)
        changes, spend = (
            request.settings or {},
            partial(self._limits.spend, "new_events", user.address),
        )
        await user.identity.require_name(rules.read_title(changes.get("name")))
        event = await self._create(changes, (user.id,), spend)
        with self.events.open(event.code) as live:
            await live.replica.sync()
            await self._follow(user, live, None, None)

    async def create_unhosted(self, settings: Mapping[str, object]) -> Created:
        self.store.name_filter.require(rules.read_title(settings.get("name")))
        event = await self._create(settings, (), lambda: None)
        return Created(event.code, f"e/{event.code}", f"e/{event.code}/organise#{event.key}")

    async def _create(
        self, changes: Mapping[str, object], organisers: tuple[str, ...], spend: Callable[[], None]
    ) -> Event:
        rng = secrets.SystemRandom()
        settings = StoredEventSettings(_made_up_title())
        while True:
            blank = Event(new_code(rng), settings, organisers, new_caster_key(), new_caster_key())
            now = self.store.now()
            event = rules.configure(replace(blank, created_at=now), changes, now)
            spend()
            if await storage.create(self.store, event):
                self._dealer.expect(heats.room_settings(event), next(iter(event.seeds), None))
                return event

    @handler
    async def join_event(self, user: User, request: JoinEvent) -> None:
        player, key = await user.identity.refresh(), (request.key or "").strip()
        with (
            self._limits.trying_a_code(user.address),
            self.events.open(_code(request.event)) as live,
        ):
            replica = live.replica
            await replica.sync()
            entry.admit(replica, user.id)
            casting = _matches(key, replica.event.caster_key)
            if key and not casting:
                await replica.edit(partial(self._with_organiser, user, key))
            claim = None
            if request.role == "racer":
                # A new claim would take the place from this very connection.
                held = live.followers.claim_of(user)
                claim = held or await entry.enter(self.store, replica, player)
            await self._follow(user, live, claim, key if casting else None)

    def _with_organiser(self, user: User, key: str, event: Event) -> Event:
        if not _matches(key, event.key):
            self._limits.spend("wrong_codes", user.address)
            sentence = "That private link is not this event's any more. Ask the organiser for it."
            raise Refusal("not_allowed", "wrong_key", sentence)
        return rules.add_organiser(event, user.id)

    async def _follow(
        self, user: User, live: LiveEvent, claim: int | None, caster_key: str | None
    ) -> None:
        code, followers, member = live.replica.code, live.followers, user.current
        if not (member and member.room.state.room.part_of == code):
            await user.leave_room()
        user.stop_following()
        withdraw = partial(entry.leave, self.store, live.replica)
        user.following = follower = Follower(user, code, claim, caster_key, withdraw, followers.all)
        followers.all[follower] = None
        followers.answer(follower)
        await followers.seat(follower)

    def is_practice(self, room: Room) -> bool:
        return False

    def revealed_at(self, setup: RaceSetup) -> int | None:
        return setup.shared_until

    async def on_result(self, state: State) -> None:
        room, race = state.room, state.race
        assert room.part_of
        assert room.setup
        assert race
        with self.events.open(room.part_of) as live:
            if not (await exists(live.replica) and live.replica.plans):
                return
            replica, races = live.replica, [h.race for h in live.replica.plans[-1].heats]
            if room.setup.id in races:
                heat, scores = races.index(room.setup.id), heats.scores_of(race)
                await heats.report(self.store, replica, replica.event.round, heat, scores)

    async def run(self) -> None:
        await self.events.run()

    async def api(self, path: list[str], query: Mapping[str, str]) -> object | None:
        if not path:
            return {
                "events": [
                    views.summary(*each, self.store.name_filter)
                    for each in await storage.listed(self.store)
                ]
            }
        name, *rest = path
        code = name.lower().removesuffix(".csv")
        if rest:
            return None
        with self.events.open(_code(code)) as live:
            replica, key = live.replica, query.get("key", "")
            replica.doubt_names()
            await replica.sync()
            if key and not _matches(key, views.export_key(replica.event)):
                raise Refusal("not_allowed", "wrong_key", "That is not this event's export key.")
            form = views.standings if code == name.lower() else views.spreadsheet
            return form(replica, own_names=bool(key))

    async def given_name(self, code: str, player: str | None) -> GivenName | None:
        if not await exists(replica := EventReplica(code, self.store)):
            return None
        name = replica.table.details(player).alias if player else replica.event.settings.name
        return GivenName(name, next(iter(replica.event.organisers), "")) if name else None

    async def give_name(self, code: str, player: str | None, name: str) -> bool:
        if not await exists(replica := EventReplica(code, self.store)):
            return False
        new = read_name(name) if player else rules.read_title(name)
        self.store.name_filter.require(new)
        if player:
            await entry.rename(self.store, replica, player, new)
        else:
            title = new or _made_up_title()
            await replica.edit(lambda e: replace(e, settings=replace(e.settings, name=title)))
        return True

    async def close(self, code: str) -> bool:
        if found := await exists(replica := EventReplica(code, self.store)):
            await replica.edit(
                lambda e: replace(rules.end(e), settings=replace(e.settings, public=False))
            )
        return found

    @classmethod
    async def forget(cls, store: Store, player: str) -> None:
        """A row stays, so that others keep their points. With its player gone, it has no name."""
        for code in await store.call("ZRANGE", storage.events_of(player), 0, -1):
            replica = EventReplica(code, store)
            if await exists(replica):
                await entry.forget(replica, player)
        await store.call("DEL", storage.events_of(player))

    @classmethod
    def redate(cls, store: Store) -> AsyncIterator[object]:
        return upkeep.redate(store)

    @classmethod
    async def after_restore(cls, store: Store) -> Counter[str]:
        return await upkeep.after_restore(store)


def _made_up_title() -> str:
    return f"{made_up_name()} Cup"


def _code(text: str) -> str:
    with suppress(Refusal):
        return read_code(text)
    raise no_such_event()


def _matches(typed: str, key: str) -> bool:
    return hmac.compare_digest(typed.encode(), key.encode())
