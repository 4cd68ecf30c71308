"""Whoever is on one connection: their player, and the room or queue that they are in."""

from collections.abc import Callable
from typing import Protocol

from ..live.audience import Socket, Viewer
from ..live.membership import Member, Membership
from ..live.moves import Work
from ..players.identity import Identity
from ..protocol.errors import Refusal
from ..protocol.messages import Message, encode
from ..protocol.requests import Request
from ..protocol.values import Role
from ..solving.fair_queue import Visitor
from ..tasks import Tasks


class Following(Protocol):
    """Something of a mode's that a user stays in as they go from one of its rooms to the next."""

    @property
    def code(self) -> str:
        """What its rooms are `part_of`."""

    async def leave(self) -> None:
        """They have asked to leave. Raises Refusal, and then they stay."""

    def drop(self) -> None:
        """They have hung up, or gone to a room that is no part of it."""


class User:
    identity: Identity
    """Exists once `id` is set, by `hello`."""

    def __init__(self, socket: Socket, address: str, membership: Membership, tasks: Tasks) -> None:
        self.socket, self.address, self.id = socket, address, ""
        self.is_operator = False
        self.ahead = False
        """Whether `hello` asked for cards ahead."""
        self.member: Member | None = None
        """The room last entered, which they may since have been put out of."""
        self.stop_waiting: Work | None = None
        """Set by a mode while they wait for a room. Called as they enter one, leave or hang up."""
        self.following: Following | None = None
        self.between_requests: Callable[[Request, Work], None] | None = None
        """Runs the rest of an earlier request's work, in its turn. None once they have hung up."""
        self._membership, self._tasks = membership, tasks

    @property
    def current(self) -> Member | None:
        return self.member if self.member and self.member.viewer.present else None

    @property
    def visitor(self) -> Visitor:
        return Visitor(self.address, self.id)

    def require_room(self) -> Member:
        if self.current is None:
            raise Refusal("not_allowed", "not_in_room", "Create or join a room first.")
        return self.current

    def send(self, *messages: Message) -> None:
        self.socket.send(*map(encode, messages))

    async def enter(
        self, code: str, role: Role = "racer", key: str | None = None, link: str | None = None
    ) -> None:
        """With the room's caster `key`, a spectator sees every board live."""
        viewer = Viewer(
            self.id, role if key is None else "caster", self.socket, link, self.ahead, self.address
        )
        player = self.identity.player
        self.member = await self._membership.enter(code, player, viewer, key, self.current)
        if self.following and self.following.code != self.member.room.state.room.part_of:
            self.stop_following()
        await self._stop_waiting()

    async def enter_as_host(self, code: str, role: Role, host_key: str) -> None:
        """With no seat to be had, they host from among the spectators."""
        await self._membership.make_host(code, self.id, host_key)
        try:
            await self.enter(code, role)
        except Refusal as refusal:
            if refusal.code != "room_full":
                raise
            await self.enter(code, "spectator")

    async def leave(self) -> None:
        if self.following:
            await self.following.leave()
            self.stop_following()
        await self.leave_room()

    async def leave_room(self) -> None:
        await self._stop_waiting()
        if self.current:
            await self._membership.leave(self.current)

    def drop_room(self) -> None:
        """Go from the room as a lost connection does, with no change to it."""
        if self.member:
            self._membership.drop(self.member)
            self.member = None

    def stop_following(self) -> None:
        following, self.following = self.following, None
        if following:
            following.drop()

    def disconnected(self) -> None:
        self.between_requests = None  # It leads back here.
        if self.stop_waiting:
            self._tasks.start(self._stop_waiting())
        self.stop_following()
        self.drop_room()

    async def _stop_waiting(self) -> None:
        stop, self.stop_waiting = self.stop_waiting, None
        if stop:
            await stop()
