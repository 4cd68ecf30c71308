"""A host's say over who is in the room, and who can find it."""

import secrets
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from ..live.room import LiveRoom
from ..live.writer import new_caster_key
from ..protocol import requests
from ..protocol.errors import Refusal
from ..protocol.messages import CasterKey, Spectator, Spectators
from ..rooms import aliases, host, lobby, seat_queue
from ..rooms.codes import new_code
from ..rooms.names import told_apart
from ..rooms.record import with_aliases
from ..rooms.room import Room, is_player_id
from ..rooms.rules import Rules
from ..store import directory, players, records
from ..store.client import Store
from .address_limits import AddressLimits
from .dispatch import handler
from .room_requests import change_room
from .user import User


class HostRequests:
    def __init__(self, store: Store, limits: AddressLimits) -> None:
        self._store, self._limits = store, limits

    @handler
    async def remove(self, user: User, request: requests.Remove) -> None:
        watching = (await _hosts_room(user, "remove a player")).attendance.watchers()
        other = request.player
        await change_room(user, lambda r, rules: lobby.remove(r, rules, user.id, other, watching))

    @handler
    async def hand_over(self, user: User, request: requests.HandOver) -> None:
        attendance = (await _hosts_room(user, "hand the room over")).attendance
        watching = attendance.watchers()
        if request.player in attendance.watch_only():
            sentence = "That person came by the watch-only link. Send them an invitation first."
            raise Refusal("not_allowed", "only_watching", sentence)
        await change_room(user, lambda r, _: host.hand_over(r, user.id, request.player, watching))

    @handler
    async def spectators(self, user: User, request: requests.ListSpectators) -> None:
        room = await _hosts_room(user, "list the spectators")
        watching = room.attendance.watchers()
        names = await players.names(self._store, watching)
        made_up = aliases.choose(room.state.room, sorted(names))
        shown = told_apart((made_up.get(player, name), False) for player, name in names.items())
        watch_only = room.attendance.watch_only()
        listed = [
            Spectator(player, name, watching[player], player in made_up, player in watch_only)
            for player, name in zip(names, shown, strict=True)
        ]
        user.send(Spectators(listed))

    @handler
    async def unseat(self, user: User, request: requests.Unseat) -> None:
        await change_room(user, lambda r, rules: lobby.unseat(r, rules, user.id, request.player))

    @handler
    async def hide_name(self, user: User, request: requests.HideName) -> None:
        action = "hide a name"
        watching = (await _hosts_room(user, action)).attendance.watchers()
        hide = partial(aliases.hide, other=request.player, watching=watching, hidden=request.hidden)
        await self._change_names(user, action, hide)

    @handler
    async def make_up_names(self, user: User, request: requests.MakeUpNames) -> None:
        edit = partial(replace, made_up_names=request.on)
        await self._change_names(user, "give everyone a made-up name", edit)

    @handler
    async def caster(self, user: User, request: requests.Caster) -> None:
        action = "hand out the caster's link"
        room = await _hosts_room(user, action)
        if request.renew:
            await room.change(lambda now: _set(now, user, action, caster_key=new_caster_key()))
        user.send(CasterKey(room.state.room.public_code, room.state.room.caster_key))

    @handler
    async def new_links(self, user: User, request: requests.NewLinks) -> None:
        action = "change the room's links"
        room = await _hosts_room(user, action)
        link, watch_code = await self._new_link(user, room), room.state.room.watch_code
        await room.change(lambda r: host.relink(r, user.id, link, new_caster_key()))
        await self._release(room, watch_code)

    @handler
    async def watch_link(self, user: User, request: requests.WatchLink) -> None:
        action = "hand out a watch-only link"
        room = await _hosts_room(user, action)
        old = room.state.room.watch_code
        new = (old or await self._new_link(user, room)) if request.on else None
        # Another of the host's tabs may have made one meanwhile, and handed it out.
        await _configure(
            user, action, lambda r: replace(r, watch_code=new and (r.watch_code or new))
        )
        await self._release(room, old)

    @handler
    async def hide_code(self, user: User, request: requests.HideCode) -> None:
        await change_room(
            user, lambda r, _: _set(r, user, "hide the code", code_hidden=request.hidden)
        )

    @handler
    async def run_queue(self, user: User, request: requests.RunQueue) -> None:
        await _configure(user, "run a queue", partial(seat_queue.switch, on=request.on))

    @handler
    async def queue(self, user: User, request: requests.Queue) -> None:
        """The one request here that is anyone's."""
        room, viewer = user.require_room()
        if request.waiting:
            if viewer.watch_only:
                raise host.only_for_watching()
            # Each one is written to the store and sent to the whole room.
            self._limits.spend("queue_places", user.address)
        edit = seat_queue.join if request.waiting else seat_queue.leave
        await change_room(user, lambda now, _: edit(now, user.id))
        # Only now does this process's report count them as present, for the others to read.
        await room.replica.sync()

    async def _new_link(self, user: User, room: LiveRoom) -> str:
        self._limits.spend("new_rooms", user.address)
        rng = secrets.SystemRandom()
        while not await directory.reserve_link(self._store, link := new_code(rng), room.code):
            pass
        return link

    async def _release(self, room: LiveRoom, watch_code: str | None) -> None:
        """Once it has ended. As an old code, it would cost the room's own people their seats."""
        if watch_code and watch_code != room.state.room.watch_code:
            await directory.release_link(self._store, watch_code)

    async def _change_names(self, user: User, action: str, edit: Callable[[Room], Room]) -> None:
        """The record of the room's last race follows, since its result and its lobby lead there."""
        live = user.require_room().room
        await _configure(user, action, edit)
        room = live.state.room
        last = room.last_race and await records.record(self._store, room.last_race, sealed_too=True)
        # A quick match's room becomes a plain one, but its host had no say in that race.
        if last and last.kind == room.kind:
            people = [racer.player for racer in last.racers if is_player_id(racer.player)]
            made_up = aliases.choose(room, people)
            own = await players.names(self._store, people)
            await records.rewrite(self._store, last.race, lambda t: with_aliases(t, made_up, own))


async def _configure(user: User, action: str, edit: Callable[[Room], Room]) -> None:
    """Make a change that a host may make at any time, in a room that is theirs to set up."""

    def checked(room: Room, rules: Rules) -> Room:
        host.require_host(room, user.id, action)
        host.require_allowed(rules.configurable, action)
        return edit(room)

    await change_room(user, checked)


async def _hosts_room(user: User, action: str) -> LiveRoom:
    room = user.require_room().room
    await room.replica.sync()
    host.require_host(room.state.room, user.id, action)
    return room


def _set(room: Room, user: User, action: str, **changes: object) -> Room:
    host.require_host(room, user.id, action)
    return replace(room, **changes)
