"""Opening a room for someone, within the operator's password and limits."""

import hmac
from collections.abc import Callable

from ..live.writer import RoomWriter, blank_room
from ..protocol.errors import Refusal
from ..protocol.values import Role
from ..rooms.room import Player, Room
from .address_limits import AddressLimits
from .user import User


class RoomOpener:
    """Each method raises Refusal."""

    def __init__(self, writer: RoomWriter, limits: AddressLimits, password: str | None) -> None:
        self._writer, self._limits, self._password = writer, limits, password

    async def admit(self, user: User, typed: str | None) -> Player:
        """The player as they now stand, if they may open a room with that password."""
        if self._password:
            self._limits.check("wrong_codes", user.address)
            if not hmac.compare_digest((typed or "").strip().encode(), self._password.encode()):
                if typed:
                    self._limits.spend("wrong_codes", user.address)
                sentence = "Creating a room here needs the server's password."
                raise Refusal("not_allowed", "needs_password", sentence, needs_password=True)
        return await user.identity.refresh()

    async def open(
        self, user: User, kind: str, build: Callable[[Room], Room], role: Role = "racer"
    ) -> None:
        """Store the room that `build` makes of a blank one, and put the user in it."""
        self._limits.spend("new_rooms", user.address)
        while not await self._writer.create(room := build(blank_room(kind))):
            pass
        await user.enter(room.code, role)
