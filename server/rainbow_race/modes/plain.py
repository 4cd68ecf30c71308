"""A room that its host sets up as they like."""

from collections.abc import Mapping
from functools import partial

from ..connection.dispatch import handler
from ..connection.user import User
from ..live.writer import blank_room, new_caster_key
from ..protocol.api import Created, Endpoint, NewRoomSettings
from ..protocol.requests import Create
from ..rooms import lobby
from .base import Mode, Parts


class Plain(Mode):
    kind = "plain"
    endpoints = (
        Endpoint("create_room", "/api/rooms", "Create a room", Created, settings=NewRoomSettings),
    )

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._writer, self._dealer = parts.writer, parts.dealer

    @handler
    async def create(self, user: User, request: Create) -> None:
        host, role = await self.opener.admit(user, request.password), request.role or "racer"
        changes = request.settings or {}
        build = partial(lobby.create, creator=host, changes=changes, seated=role == "racer")
        await self.opener.open(user, self.kind, build, role)

    async def create_unhosted(self, settings: Mapping[str, object]) -> Created:
        while True:
            room = lobby.create_unhosted(blank_room(self.kind), new_caster_key(), settings)
            if await self._writer.create(room):
                self._dealer.expect(room.settings, room.custom_seed)
                return Created(room.code, f"r/{room.code}", f"r/{room.code}#host={room.host_key}")
