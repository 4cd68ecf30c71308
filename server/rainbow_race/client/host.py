"""Creating and hosting a room."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager
from typing import Any

from .racer import RaceError
from .requester import Requester, link_pattern

_URL = link_pattern("r")


class Host(Requester):
    """With a seat it is a `Racer` too. Every method may raise RaceError."""

    def __init__(self, link: re.Match[str], request: dict[str, Any], name: str | None) -> None:
        super().__init__(link, request, name)
        self._ended: dict[str, Any] = {}
        """The room as the latest race that was seen to end left it."""
        self._reported: str | None = None

    @classmethod
    def create(
        cls,
        server_url: str,
        settings: Mapping[str, object] = {},
        password: str | None = None,
        *,
        seated: bool = False,
        name: str | None = None,
    ) -> AbstractAsyncContextManager[Host]:
        """Create a room, and host it until the block's end. Then it passes to those seated."""
        if (link := _URL.fullmatch(server_url.strip())) is None:
            raise RaceError("That is not a server's address, such as http://127.0.0.1:8765.")
        request = {"type": "create", "settings": dict(settings), "password": password}
        return cls(link, request | {"role": _role(seated)}, name)._connected()

    @classmethod
    def open(
        cls, host_url: str, *, seated: bool = False, name: str | None = None
    ) -> AbstractAsyncContextManager[Host]:
        """Host a room by the `host_url` that `POST /api/rooms` gave."""
        link = _URL.fullmatch(host_url.strip())
        if not (link and link[3] and (link[4] or "").startswith("host=")):
            raise RaceError(
                "That is not a host's link, such as http://example.org/r/ACDEFG#host=…."
            )
        request = {"type": "join", "room": link[3], "host_key": link[4].removeprefix("host=")}
        return cls(link, request | {"role": _role(seated)}, name)._connected()

    @property
    def url(self) -> str:
        """The invitation."""
        return f"{self._home}/r/{self.room['code']}"

    async def until(self, condition: Callable[[dict[str, Any]], object]) -> dict[str, Any]:
        """Wait for a `room` that meets the condition, and return it."""
        await self._wait(lambda: bool(condition(self.room)))
        return self.room

    async def configure(self, **settings: object) -> None:
        await self._ask("configure", {"settings": settings})

    async def add_bot(self, level: str = "steady") -> None:
        before = self._server_bots()
        await self._ask("add_bot", {"level": level}, lambda: bool(self._server_bots() - before))

    async def remove(self, player: str) -> None:
        """Take a bot away, or put a player out for good."""
        await self._ask("remove", {"player": player}, lambda: player not in self._seated())

    async def watch_code(self) -> str:
        """A code that only watches, made if the room has none. It suits an embed."""
        await self._ask("watch_link", {}, lambda: bool(self.room["watch_code"]))
        return str(self.room["watch_code"])

    async def end_watch_code(self) -> None:
        await self._ask("watch_link", {"on": False})

    async def unseat(self, player: str) -> None:
        """Free a player's seat, or their place in the queue. They stay to watch."""

        def has_no_place() -> bool:
            return player not in self._seated() | {q["player"] for q in self.room["queue"] or ()}

        await self._ask("unseat", {"player": player}, has_no_place)

    async def hide_name(self, player: str, *, hidden: bool = True) -> None:
        await self._ask("hide_name", {"player": player, "hidden": hidden})

    async def make_up_names(self, *, on: bool = True) -> None:
        await self._ask("make_up_names", {"on": on})

    async def run_queue(self, *, on: bool = True) -> None:
        """Give the seats out in turn. The winner stays on."""
        await self._ask("run_queue", {"on": on})

    async def start(self) -> None:
        """Count down with those who are seated, ready or not."""
        await self._ask("start", {}, self._next_race_has_come())

    async def rematch(self) -> None:
        """Return to the lobby. The next race starts once everyone is ready, or with `start`."""
        await self._ask("rematch", {}, self._next_race_has_come())

    async def result(self) -> dict[str, Any]:
        """Wait for a race's end that this has not yet returned, and return the room as it was."""
        await self._wait(lambda: self.room["last_race"] != self._reported)
        self._reported = race = self.room["last_race"]
        if self._ended.get("race") != race:
            where = f"{self._home}/api/races/{race}"
            raise RaceError(f"A race ended while this client was cut off. Its record is {where}.")
        return self._ended

    def _seated(self) -> set[str]:
        return {seat["player"] for seat in self.room["seats"]}

    def _server_bots(self) -> set[str]:
        return {seat["player"] for seat in self.room["seats"] if seat["level"]}

    def _next_race_has_come(self) -> Callable[[], bool]:
        before = self.room["race"]
        return lambda: self.room["race"] not in (None, before)

    def _take(self, message: dict[str, Any]) -> bool:
        if message["type"] == "unseated":
            return True
        if message["type"] != "room":
            return super()._take(message)
        if not self.room and message["phase"] != "over":
            self._reported = message["last_race"]
        if message["phase"] == "over":
            self._ended = message
        self._way_in = {"type": "join", "room": message["code"], "role": message["role"]}
        super()._take(message)
        return True


def _role(seated: bool) -> str:
    return "racer" if seated else "spectator"
