"""What a room's host and an event's organiser share: requests that wait for their answer."""

import asyncio
import re
from collections.abc import Callable, Mapping
from typing import Any

from .racer import RESEND_SECONDS, RaceError, Racer


def link_pattern(page: str) -> re.Pattern[str]:
    """Its groups are the scheme, the server, and any code and fragment."""
    server = r"(?:(https?)://)?([^/\s]+(?:/\S*?)??)"
    return re.compile(rf"{server}(?:/{page}/([^/?#]+)(?:/\w*)?)?/?(?:#(.*))?", re.I)


class Requester(Racer):
    def __init__(self, link: re.Match[str], request: dict[str, Any], name: str | None) -> None:
        """`request` is the one that leads in."""
        secure = (link[1] or "").lower() == "https"
        super().__init__(f"{'wss' if secure else 'ws'}://{link[2]}/ws", "", name)
        self._home = f"{'https' if secure else 'http'}://{link[2]}"
        self._way_in, self._role = request, request.get("role", "spectator")
        self._asking = asyncio.Lock()
        self._asked = self._answered = 0
        self._refusal: dict[str, Any] | None = None

    async def _ask(
        self, request: str, fields: Mapping[str, object], is_done: Callable[[], bool] = bool
    ) -> None:
        """Send a request until it is stored. `is_done` says if one with no clear answer was."""
        async with self._asking:
            while not await self._try(request, fields):
                await asyncio.sleep(RESEND_SECONDS)
                # Joining again brings the room as it is stored now.
                while not await self._try(self._way_in["type"], self._way_in):
                    await asyncio.sleep(RESEND_SECONDS)
                if is_done():
                    return

    async def _try(self, request: str, fields: Mapping[str, object]) -> bool:
        """False if it may or may not have been stored. A connection's answers come in order."""
        self._asked, self._refusal, socket = self._asked + 1, None, self._socket
        await self._send(request, **fields)
        await self._send("ping", sent=self._asked)
        while self._answered < self._asked and self._socket is socket:
            await self._wait(lambda: self._answered == self._asked, RESEND_SECONDS)
        refusal: dict[str, Any] = self._refusal or {}
        if self._answered < self._asked or refusal.get("code") == "unavailable":
            return False
        if refusal:
            raise RaceError(refusal["message"])
        return True

    def _take(self, message: dict[str, Any]) -> bool:
        match message:
            case {"type": "pong"}:
                self._answered = message["sent"]
            case {"type": "error", "about": about} if about in ("hello", self._way_in["type"]):
                return super()._take(message | {"about": "join"})
            case {"type": "error", "about": about} if about not in ("move", "stop"):
                self._refusal = message
            case _:
                return super()._take(message)
        return True
