"""Entering and leaving a room."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..protocol.errors import Refusal
from ..rooms import lobby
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
                        await self._watch(room, player.id, key)
                    if earlier:
                        room.audience.remove(earlier)
                if old and not earlier:
                    try:
                        await self.leave(old)
                    except Refusal:
                        self.drop(old)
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
        if viewer.role != "racer" and room.state.room.host != player:
            return
        # The cards may come out at any moment up to the change, and then there is a race to stop.
        while viewer.present:
            await room.change(
                lambda now: now if room.state.is_racing(player) else lobby.leave(now, player)
            )
            if not room.state.is_racing(player) or viewer.role != "racer":
                return
            if not await self._moves.stop(room.replica, viewer):
                await room.change(lambda now: lobby.leave(now, player))
                return

    async def _watch(self, room: LiveRoom, player: str, key: str | None) -> None:
        await room.replica.sync()
        stored, attendance, most = room.state.room, room.attendance, self._most_spectators
        lobby.admit(stored, player)
        if key is not None and not hmac.compare_digest(key.encode(), stored.caster_key.encode()):
            sentence = "That caster's link is not this room's. Ask the host for it."
            raise Refusal("not_allowed", "wrong_key", sentence)
        arriving = sum(viewer.role != "racer" for viewer in attendance.arriving)
        if attendance.everyone.spectators - arriving >= most:
            sentence = f"This room has its limit of {most} spectators."
            raise Refusal("room_full", "too_many_spectators", sentence)

        def stand(now: Room) -> Room:
            if room.state.is_racing(player):
                sentence = "You are in this race. Stop before you watch it."
                raise Refusal("not_allowed", "still_racing", sentence)
            return lobby.stand(now, player)

        if stored.seat(player):
            await room.change(stand)


async def _sit(room: LiveRoom, player: Player, viewer: Viewer, earlier: Viewer | None) -> None:
    await room.change(lambda now: lobby.sit(now, room.state.rules, player))
    seated = earlier and room.audience.racers.get(player.id) is earlier
    if earlier and seated and earlier.claim >= room.audience.claims.get(player.id, 0):
        # A new claim whose reply was lost would put out this very connection.
        viewer.claim = earlier.claim
    else:
        await room.replica.sync(claimant=viewer)


@contextmanager
def _changing(viewer: Viewer) -> Iterator[None]:
    viewer.changing = True
    try:
        yield
    finally:
        viewer.changing = False
