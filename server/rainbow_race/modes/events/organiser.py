"""What only an event's organisers may ask. Each request is answered with the event."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from msgspec.structs import replace

from ...connection.dispatch import handler
from ...connection.user import User
from ...live.writer import new_caster_key
from ...players.names import read_name
from ...protocol.errors import Refusal
from ...store.client import Store
from . import entry, protocol
from . import event as rules
from .event import Event
from .followers import Follower
from .live import OpenEvents
from .replica import EventReplica


class OrganiserRequests:
    store: Store
    events: OpenEvents

    @handler
    async def configure_event(self, user: User, request: protocol.ConfigureEvent) -> None:
        async with self._organising(user) as replica:
            if (
                title := rules.read_title(request.settings.get("name"))
            ) != replica.event.settings.name:
                await user.identity.require_name(title)
            await replica.edit(lambda e: rules.configure(e, request.settings, self.store.now()))

    @handler
    async def start_event(self, user: User, request: protocol.StartEvent) -> None:
        async with self._organising(user) as replica:
            await replica.edit(
                lambda event: rules.start(
                    event, request.round, len(replica.table.next_racers), self.store.now()
                )
            )

    @handler
    async def close_entry(self, user: User, request: protocol.CloseEntry) -> None:
        await self._edit(user, lambda event: replace(event, closed=request.closed))

    @handler
    async def pause_event(self, user: User, request: protocol.PauseEvent) -> None:
        await self._edit(user, lambda e: rules.pause(e, self.store.now(), paused=request.paused))

    @handler
    async def end_round(self, user: User, request: protocol.EndRound) -> None:
        await self._edit(user, lambda event: rules.stop_round(event, request.round))

    @handler
    async def end_event(self, user: User, request: protocol.EndEvent) -> None:
        await self._edit(user, rules.end)

    @handler
    async def renew_event_keys(self, user: User, request: protocol.RenewEventKeys) -> None:
        keys = {"key": new_caster_key(), "caster_key": new_caster_key()}
        await self._edit(user, lambda event: replace(event, organisers=(user.id,), **keys))

    @handler
    async def rename_entrant(self, user: User, request: protocol.RenameEntrant) -> None:
        async with self._organising(user) as replica:
            await user.identity.require_name(name := read_name(request.name))
            await entry.rename(self.store, replica, request.player, name)

    @handler
    async def remove_entrant(self, user: User, request: protocol.RemoveEntrant) -> None:
        async with self._organising(user) as replica:
            if request.player in replica.event.organisers:
                sentence = "An organiser cannot be removed. They can leave the event instead."
                raise Refusal("not_allowed", "cannot_remove_self", sentence)
            await entry.remove(self.store, replica, request.player)

    async def _edit(self, user: User, edit: Callable[[Event], Event]) -> None:
        async with self._organising(user) as replica:
            await replica.edit(edit)

    @asynccontextmanager
    async def _organising(self, user: User) -> AsyncIterator[EventReplica]:
        follower = user.following
        if not isinstance(follower, Follower):
            raise Refusal("not_allowed", "not_in_event", "Create or join an event first.")
        with self.events.open(follower.code) as live:
            await live.replica.sync()
            if user.id not in live.replica.event.organisers:
                raise Refusal("not_allowed", "not_organiser", "Only an organiser can do that.")
            yield live.replica
            # The request is stored, and the event's timer sees to whatever this leaves undone.
            with suppress(Refusal):
                await live.rounds.advance()
            live.followers.answer(follower)
