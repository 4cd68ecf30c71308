"""Requests about who someone is, and which room they are in."""

from collections.abc import Sequence
from functools import partial

from ..players import moderation
from ..players.bans import Bans
from ..players.identity import Identity
from ..protocol.errors import Refusal
from ..protocol.messages import Forgotten, Left, Pong
from ..protocol.requests import Dismiss, Forget, Hello, Join, Leave, Ping, Rename
from ..rooms.codes import read_code
from ..store import directory, notices
from ..store.client import Store
from .address_limits import AddressLimits
from .dispatch import handler
from .user import User


class PlayerRequests:
    def __init__(
        self,
        store: Store,
        limits: AddressLimits,
        modes: Sequence[moderation.Forget],
        release: str,
        bans: Bans,
    ) -> None:
        self._store, self._limits, self._modes = store, limits, modes
        self._release, self._bans = release, bans

    @handler
    async def hello(self, user: User, request: Hello) -> None:
        if user.id:
            raise Refusal("not_allowed", "second_hello", "This connection has already said hello.")
        spend = partial(self._limits.spend, "new_players", user.address)
        user.identity = await Identity.of(
            self._store, request, spend, self._release, self._bans, user.address
        )
        user.id, user.ahead = user.identity.player.id, request.ahead
        user.send(user.identity.welcome())

    @handler
    async def rename(self, user: User, request: Rename) -> None:
        await user.identity.rename(request.name)
        if user.current and user.current.room.replica.names.doubt({user.id}):
            await user.current.room.replica.sync()
        user.send(user.identity.welcome())

    @handler
    async def dismiss(self, user: User, request: Dismiss) -> None:
        await user.identity.dismiss(request.race)
        user.send(user.identity.welcome())

    @handler
    async def forget(self, user: User, request: Forget) -> None:
        await user.leave()
        await moderation.forget(self._store, user.id, self._modes)
        user.send(Forgotten())
        await notices.recall(self._store, user.id)

    @handler
    async def join(self, user: User, request: Join) -> None:
        await user.identity.refresh()
        key = request.key if request.role == "spectator" else None
        with self._limits.trying_a_code(user.address):
            link = read_code(request.room)
            code = await directory.room_at(self._store, link)
            if request.host_key is None:
                await user.enter(code, request.role, key, link)
            else:
                await user.enter_as_host(code, request.role, request.host_key)

    @handler
    async def leave(self, user: User, request: Leave) -> None:
        await user.leave()
        user.send(Left())

    @handler
    async def ping(self, user: User, request: Ping) -> None:
        user.send(Pong(request.sent, self._store.now()))
