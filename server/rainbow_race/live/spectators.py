"""Writing to spectators. However many they are, racers never wait for them."""

import asyncio
from typing import Protocol

from msgspec.structs import replace

from ..protocol.messages import Chances, Message, RoomView, encode
from ..rooms import views
from ..rooms.lifecycle import Presence
from ..rooms.state import Race
from ..rooms.views import View

WRITES_PER_TURN = 16
"""Sockets written to before the event loop gets to run again."""


class Recipient(Protocol):
    link: str | None
    watch_only: bool

    def write(self, *encoded: bytes) -> None: ...


class _Batch:
    """Messages for a whole group. A `room` is encoded once for each code that it may give."""

    __slots__ = ("_by_code", "rest", "room")

    def __init__(self, rest: tuple[bytes, ...], room: RoomView | None = None) -> None:
        self.rest, self.room = rest, room
        self._by_code: dict[str | None, bytes] = {}

    def write_to(self, viewer: Recipient) -> None:
        if self.room is None:
            viewer.write(*self.rest)
            return
        code = viewer.link if viewer.watch_only else None
        if code not in self._by_code:
            self._by_code[code] = encode(views.watch_only(self.room, code) if code else self.room)
        viewer.write(self._by_code[code], *self.rest)


class SpectatorGroup:
    """Spectators who all see the same thing."""

    _shown: View
    _latest: View

    def __init__(self, *, caster: bool = False) -> None:
        """It must be shown a view `afresh` before anyone is added."""
        self.viewers: dict[Recipient, None] = {}
        self.chances: Chances | None = None
        """The latest that were sent, for as long as a newcomer can use them."""
        self.chances_at = 0.0
        self.chances_of: Race | None = None
        """When chances were last worked out, and for what."""
        self._caster, self._room = caster, views.RoomAfterMoves("spectator")
        self._rounds: list[tuple[_Batch, list[Recipient]]] = []

    @property
    def view(self) -> View:
        return self._shown

    def add(self, viewer: Recipient, presence: Presence) -> None:
        self.viewers[viewer] = None
        self._difference(None, replace(self._shown, presence=presence)).write_to(viewer)
        if self.chances:
            viewer.write(encode(self.chances))

    def remove(self, viewer: Recipient) -> None:
        del self.viewers[viewer]
        if not self.viewers:
            self.chances, self.chances_at = None, 0.0

    def show(self, view: View, *, afresh: bool = False) -> None:
        """While an earlier round is still going out, moves merge into one later round."""
        self._latest, before = view, None if afresh else self._shown
        if self._rounds and before and view.state.room is before.state.room:
            return
        self._shown = view
        setup = view.state.room.setup
        if self.chances and (afresh or setup is None or setup.id != self.chances.race):
            self.chances = None
        if self.viewers:
            self._send(self._difference(before, view))

    def send(self, *encoded: bytes) -> None:
        self._send(_Batch(encoded))

    def _send(self, batch: _Batch) -> None:
        if not (batch.room or batch.rest):
            return
        if len(self.viewers) <= WRITES_PER_TURN and not self._rounds:
            for viewer in list(self.viewers):
                batch.write_to(viewer)
        else:
            self._rounds.append((batch, list(self.viewers)))
            if len(self._rounds) == 1:
                self._write_some()

    def _difference(self, before: View | None, after: View) -> _Batch:
        messages: list[Message]
        if before and (seat := after.mover_since(before)) is not None:
            room = self._room.if_changed(before, after, seat)
            messages = [
                *views.progress_of_move(before.state, after.state, seat),
                *views.cards_of_move(before, after, seat, caster=self._caster),
            ]
        else:
            room = views.room_if_changed(before, after, "spectator")
            messages = [
                *views.progress(before, after),
                *views.boards(before, after, caster=self._caster),
                *views.story(before, after, caster=self._caster),
                *(views.history(after) if before is None else ()),
            ]
        return _Batch(tuple(map(encode, messages)), *room)

    def _write_some(self) -> None:
        batch, waiting = self._rounds[0]
        for _ in range(min(len(waiting), WRITES_PER_TURN)):
            viewer = waiting.pop()
            if viewer in self.viewers:
                batch.write_to(viewer)
        if not waiting:
            del self._rounds[0]
        if self._rounds:
            asyncio.get_running_loop().call_soon(self._write_some)
        elif self._latest is not self._shown:
            self.show(self._latest)
