"""Entering and leaving a room."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from ..protocol.errors import Refusal
from ..rooms import host, lobby
from ..rooms.room import Player, Room
from .audience import Viewer
from .moves import Moves
from .registry import Registry
from .room import LiveRoom
from .stuck import StuckChecks


class Member(NamedTuple):
    room: LiveRoom
    viewer: Viewer


class Membership:
    def __init__(
        self, registry: Registry, moves: Moves, stuck: StuckChecks, most_spectators: int
    ) -> None:
        self._registry, self._moves, self._stuck = registry, moves, stuck
        self._most_spectators = most_spectators

    async def enter(
        self, code: str, player: Player, viewer: Viewer, key: str | None, old: Member | None
    ) -> Member:
        """Take a place in a room, and only then give up the `old` one. Raises Refusal."""
        with self._registry.open(code) as room:
            earlier = old.viewer if old and old.room is room else None
            room.attendance.arriving.add(viewer)
            try:
                with _changing(earlier or viewer):
                    if viewer.role == "racer":
                        await _sit(room, player, viewer, earlier)
                    else:
                        await self._watch(room, viewer, key)
                    # Bots that were resting make their missed moves before anyone else can move.
                    await room.bots.settled()
                    if earlier:
                        room.audience.remove(earlier)
                if old and not earlier:
                    try:
                        await self.leave(old)
                    except Refusal:
                        self.drop(old)
                # The links may have changed since the newcomer was let in.
                _admit(room.state.room, viewer, key)
                room.attendance.count()
                room.audience.add(viewer)
                # The room may have changed while the newcomer was not yet part of its audience.
                room.audience.enforce_roles(room.state)
                room.audience.set_claims(room.audience.claims)
                room.schedule()
                if viewer.role == "racer":
                    self._stuck.moved[viewer] = room.replica
            finally:
                room.attendance.arriving.discard(viewer)
        return Member(room, viewer)

    async def make_host(self, code: str, player: str, key: str) -> None:
        """Raises Refusal."""
        with self._registry.open(code) as room:
            await room.change(lambda now: host.claim(now, player, key))

    async def leave(self, member: Member) -> None:
        """Leave for good. Mid-race, that is stopping. Raises Refusal, and then the viewer stays."""
        room, viewer = member
        with self._registry.open(room.code):
            viewer.muted, stays = True, True
            try:
                with _changing(viewer):
                    await self._give_up_place(room, viewer)
                stays = False
            finally:
                stays = stays and viewer.present
                room.audience.remove(viewer)
                viewer.muted, viewer.boards_from = False, None
                if stays:
                    room.audience.add(viewer)

    def drop(self, member: Member) -> None:
        """The connection is gone. Its seat waits."""
        member.room.audience.remove(member.viewer)
        self._registry.recount(member.room)

    async def _give_up_place(self, room: LiveRoom, viewer: Viewer) -> None:
        player = viewer.player
        if viewer.role != "racer":
            if player in (room.state.room.host, *room.state.room.queued()):
                twice = partial(room.attendance.has_twice, player)
                await room.change(
                    lambda r: r if twice() else lobby.leave(r, player, for_good=False)
                )
            return
        # The cards may come out at any moment up to the change, and then there is a race to stop.
        while viewer.present:
            await room.change(
                lambda now: now if room.state.is_racing(player) else lobby.leave(now, player)
            )
            if not room.state.is_racing(player):
                return
            if not await self._moves.stop(room.replica, viewer):
                await room.change(lambda now: lobby.leave(now, player))
                return

    async def _watch(self, room: LiveRoom, viewer: Viewer, key: str | None) -> None:
        await room.replica.sync()
        stored, attendance, most = room.state.room, room.attendance, self._most_spectators
        player = viewer.player
        _admit(stored, viewer, key)
        viewer.watch_only = host.only_watches(stored, viewer.link)
        if viewer.link and not viewer.watch_only:
            # An old link may have let them in for the seat that they are about to give up.
            viewer.link = stored.public_code
        arriving = sum(each.role != "racer" for each in attendance.arriving)
        if attendance.everyone.spectators - arriving >= most:
            sentence = f"This room has its limit of {most} spectators."
            raise Refusal("room_full", "too_many_spectators", sentence)

        def stand(now: Room) -> Room:
            if room.state.is_racing(player):
                sentence = "You are in this race. Stop before you watch it."
                raise Refusal("not_allowed", "still_racing", sentence)
            return host.take_back(lobby.stand(now, player), player)

        if stored.seat(player) or player in stored.former_hosts:
            await room.change(stand)


async def _sit(room: LiveRoom, player: Player, viewer: Viewer, earlier: Viewer | None) -> None:
    def sit(now: Room) -> Room:
        _admit(now, viewer, None)
        if host.only_watches(now, viewer.link):
            raise host.only_for_watching()
        return lobby.sit(now, room.state.rules, player)

    await room.change(sit)
    seated = earlier and room.audience.racers.get(player.id) is earlier
    if earlier and seated and earlier.claim >= room.audience.claims.get(player.id, 0):
        # A new claim whose reply was lost would put out this very connection.
        viewer.claim = earlier.claim
    else:
        await room.replica.sync(claimant=viewer)


def _admit(room: Room, viewer: Viewer, key: str | None) -> None:
    host.admit(room, viewer.player, viewer.link)
    if key is not None and not hmac.compare_digest(key.encode(), room.caster_key.encode()):
        sentence = "That caster's link is not this room's. Ask the host for it."
        raise Refusal("not_allowed", "wrong_key", sentence)


@contextmanager
def _changing(viewer: Viewer) -> Iterator[None]:
    viewer.changing = True
    try:
        yield
    finally:
        viewer.changing = False
