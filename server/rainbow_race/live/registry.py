"""The rooms that this process has open."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import cast

from ..protocol.errors import Refusal
from ..protocol.messages import Reacted
from ..protocol.values import Reaction
from ..rooms.state import State
from ..store import entries, notices
from ..tasks import Tasks
from .room import LiveRoom


class Registry:
    def __init__(self, new_room: Callable[[str], LiveRoom], tasks: Tasks) -> None:
        self.rooms: dict[str, LiveRoom] = {}
        self._new_room, self._tasks = new_room, tasks

    @contextmanager
    def open(self, code: str) -> Iterator[LiveRoom]:
        """The room, which may not be loaded yet. It is kept open at least this long."""
        room = self.rooms.get(code)
        if room is None or room.replica.closed:
            room = self.rooms[code] = self._new_room(code)
        room.holds += 1
        try:
            yield room
        finally:
            room.holds -= 1
            self.recount(room)

    async def state_of(self, code: str) -> State | None:
        """As it stands in the store; None if there is no such room. Raises Refusal."""
        with self.open(code) as room:
            try:
                await room.replica.sync()
            except Refusal as refusal:
                if refusal.code != "no_such_room":
                    raise
                return None
            return room.state

    def recount(self, room: LiveRoom) -> None:
        """Tell the store who has come or gone, and let the room go if it is not needed here."""
        if room.replica.loaded:
            room.attendance.count()
        if room.is_idle:
            self._tasks.start(self._release(room))
        elif room.replica.loaded and room.attendance.unreported:
            room.refresh()

    def take_notice(self, text: str, *, trusted: bool) -> None:
        """Unless it is `trusted`, an entry is read from the store before it is shown."""
        match text.split(" ", 3):
            case [notices.REACTION, code, player, reaction]:
                if (room := self.rooms.get(code)) and room.audience:
                    room.audience.announce(Reacted(player, cast(Reaction, reaction)))
            case [code, *new] if room := self.rooms.get(code):
                with suppress(entries.NewerData):
                    whole = trusted and len(new) == 3
                    entry = entries.decode(new[2], entries.ENTRY) if whole else None
                    if entry and room.replica.apply(new[0], new[1], entry):
                        return
                room.refresh()

    async def _release(self, room: LiveRoom) -> None:
        if not room.is_idle or self.rooms.get(room.code) is not room:
            return
        if room.attendance.listed:
            try:
                await room.replica.withdraw()
            except Refusal:
                return  # The heartbeat tries again.
        if room.is_idle and self.rooms.get(room.code) is room:
            room.attendance.withdrawn = True
            room.close()
            del self.rooms[room.code]
