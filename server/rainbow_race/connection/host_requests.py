"""A host's say over who is in the room, and who can find it."""

import secrets

from msgspec.structs import replace

from ..live.room import LiveRoom
from ..live.writer import new_caster_key
from ..protocol import requests
from ..protocol.messages import CasterKey, Spectator, Spectators
from ..rooms import host, lobby
from ..rooms.codes import new_code
from ..rooms.names import told_apart
from ..rooms.room import Room
from ..store import directory, players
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
        watching = (await _hosts_room(user, "hand the room over")).attendance.watchers()
        await change_room(user, lambda r, _: host.hand_over(r, user.id, request.player, watching))

    @handler
    async def spectators(self, user: User, request: requests.ListSpectators) -> None:
        watching = (await _hosts_room(user, "list the spectators")).attendance.watchers()
        names = await players.names(self._store, watching)
        shown = told_apart((name, False) for name in names.values())
        user.send(
            Spectators([Spectator(p, n, watching[p]) for p, n in zip(names, shown, strict=True)])
        )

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
        room, link = await _hosts_room(user, action), new_code(secrets.SystemRandom())
        self._limits.spend("new_rooms", user.address)
        while not await directory.reserve_link(self._store, link, room.code):
            link = new_code(secrets.SystemRandom())
        await room.change(lambda r: _set(r, user, action, link=link, caster_key=new_caster_key()))

    @handler
    async def hide_code(self, user: User, request: requests.HideCode) -> None:
        await change_room(
            user, lambda r, _: _set(r, user, "hide the code", code_hidden=request.hidden)
        )


async def _hosts_room(user: User, action: str) -> LiveRoom:
    room = user.require_room().room
    await room.replica.sync()
    host.require_host(room.state.room, user.id, action)
    return room


def _set(room: Room, user: User, action: str, **changes: object) -> Room:
    host.require_host(room, user.id, action)
    return replace(room, **changes)
