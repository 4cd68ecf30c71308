"""A room that its host sets up as they like."""

from functools import partial

from ..connection.dispatch import handler
from ..connection.user import User
from ..protocol.requests import Create
from ..rooms import lobby
from .base import Mode


class Plain(Mode):
    kind = "plain"

    @handler
    async def create(self, user: User, request: Create) -> None:
        host, role = await self.opener.admit(user, request.password), request.role or "racer"
        changes = request.settings or {}
        build = partial(lobby.create, creator=host, changes=changes, seated=role == "racer")
        await self.opener.open(user, self.kind, build, role)
