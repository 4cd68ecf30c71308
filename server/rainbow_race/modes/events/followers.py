"""The connections that follow one event on this process: what they are sent, and their heats."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from ...connection.user import User
from ...protocol.errors import Refusal
from ...protocol.messages import RESTARTING, TAKEN_OVER, Left, Message, encode
from .progress import ProgressFeed
from .protocol import EventProgress, EventView, JoinEvent
from .replica import EventReplica
from .views import Views

GAP_SECONDS = 1.0
"""The least time between two messages of one type, changes of phase and answers aside."""
WRITES_PER_TURN = 32
SEATED_AT_ONCE = 32


@dataclass(slots=True, eq=False)
class Follower:
    user: User
    code: str
    claim: int | None
    """Set if the connection races. Of an entrant's connections, the highest claim does."""
    caster_key: str | None
    withdraw: Callable[[str], Awaitable[None]]
    among: dict["Follower", None]
    view: EventView | None = None
    view_at: float = 0
    progress: EventProgress | None = None
    progress_at: float = 0
    heat: str | None = None
    """The latest that they were put in, or are on their way to."""

    async def leave(self) -> None:
        if self.claim is not None:
            await self.withdraw(self.user.id)

    def drop(self) -> None:
        self.among.pop(self, None)


class Followers:
    def __init__(self, replica: EventReplica, feed: ProgressFeed) -> None:
        self.all: dict[Follower, None] = {}
        self._replica, self._feed = replica, feed
        self._views: tuple[object, Views] | None = None
        self._shared: dict[type, tuple[Message, bytes]] = {}
        self._seating = asyncio.Semaphore(SEATED_AT_ONCE)

    def answer(self, follower: Follower) -> None:
        """Send the event as it stands, however lately it was last sent."""
        follower.view = None
        self._show(follower, self._present_views(), time.monotonic())

    def claim_of(self, user: User) -> int | None:
        """If this connection has the entrant's place already."""
        follower, newest = user.following, int(self._replica.parts["claims"].get(user.id, 0))
        holds = isinstance(follower, Follower) and follower in self.all and follower.claim == newest
        return newest if holds else None

    async def update(self) -> None:
        """Send everyone what has changed for them, and put entrants in their heats."""
        for count, follower in enumerate(list(self.all), 1):
            if follower in self.all and self._may_stay(follower):
                self._show(follower, self._present_views(), time.monotonic())
                heat, user = self._heat_of(follower), follower.user
                if heat not in (None, follower.heat) and user.between_requests:
                    follower.heat = heat
                    user.between_requests(JoinEvent(follower.code), partial(self._move, follower))
            if not count % WRITES_PER_TURN:
                await asyncio.sleep(0)

    async def seat(self, follower: Follower) -> None:
        """Put an entrant in their heat, if they have one. Raises Refusal."""
        follower.heat = heat = self._heat_of(follower)
        if heat and follower in self.all:
            member = follower.user.current
            if member and member.room.code != heat:
                # It is another of this event's heats, which nothing more need be stored for.
                follower.user.drop_room()
            await follower.user.enter(heat)

    def dismiss(self, reason: str) -> None:
        for follower in list(self.all):
            follower.user.stop_following()
            follower.user.socket.close(RESTARTING, reason)

    async def _move(self, follower: Follower) -> None:
        async with self._seating:
            try:
                await self.seat(follower)
            except Refusal as refusal:
                if refusal.code == "unavailable":
                    follower.heat = None

    def _heat_of(self, follower: Follower) -> str | None:
        replica = self._replica
        heat = replica.heat_of.get(follower.user.id)
        racing = replica.plan and follower.claim is not None and heat is not None
        return replica.heat_code(heat or 0) if racing else None

    def _may_stay(self, follower: Follower) -> bool:
        replica, user = self._replica, follower.user
        newest = int(replica.parts["claims"].get(user.id, 0))
        if replica.table.details(user.id).removed:
            user.drop_room()
            user.send(Left("removed"))
        elif follower.caster_key not in (None, replica.event.caster_key):
            user.drop_room()
            user.send(Left("key_changed"))
        elif follower.claim is not None and follower.claim < newest:
            user.socket.close(TAKEN_OVER, "A newer connection has this place.")
        else:
            return True
        user.stop_following()
        return False

    def _present_views(self) -> Views:
        replica = self._replica
        basis = (replica.table, replica.head.get("heats"))
        if self._views is None or self._views[0] != basis:
            self._views = basis, Views(replica)
        return self._views[1]

    def _show(self, follower: Follower, views: Views, now: float) -> None:
        player, was, common = follower.user.id, follower.view, views.common
        new_phase = was is None or (was.phase, was.round) != (common.phase, common.round)
        due = new_phase or now >= follower.view_at + GAP_SECONDS
        if due and (view := views.for_player(player)) != was:
            follower.view, follower.view_at = view, now
            self._send(follower, view)
        racing = follower.claim is not None and player in self._replica.heat_of
        feed = self._feed.live if racing or follower.caster_key else self._feed.late
        if not feed or (common.phase, common.round) != ("round", feed.message.round):
            return
        due = new_phase or now >= follower.progress_at + GAP_SECONDS
        if due and ((progress := feed.for_player(player)) != follower.progress or new_phase):
            follower.progress, follower.progress_at = progress, now
            self._send(follower, progress)

    def _send(self, follower: Follower, message: Message) -> None:
        """Spectators are all sent the one message, which is encoded once."""
        shared = self._shared.get(type(message))
        if shared is None or shared[0] is not message:
            self._shared[type(message)] = shared = message, encode(message)
        follower.user.socket.send(shared[1])
