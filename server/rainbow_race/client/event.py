"""Creating, entering and following an event."""

from __future__ import annotations

import re
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from typing import Any

from .racer import RaceError
from .requester import Requester, link_pattern

_URL = link_pattern("e")


class EventClient(Requester):
    """In a heat it is a `Racer`. Every method may raise RaceError."""

    def __init__(self, link: re.Match[str], request: dict[str, Any], name: str | None) -> None:
        super().__init__(link, request, name)
        self.event: dict[str, Any] = {}
        """The latest `event` message."""
        self.progress: dict[str, Any] = {}
        """The latest `event_progress` message."""

    @classmethod
    def create(
        cls, server_url: str, settings: Mapping[str, object] = {}, password: str | None = None
    ) -> AbstractAsyncContextManager[EventClient]:
        """Create an event, as its organiser. It goes on after the block's end."""
        if (link := _URL.fullmatch(server_url.strip())) is None:
            raise RaceError("That is not a server's address, such as http://127.0.0.1:8765.")
        request = {"type": "create_event", "settings": dict(settings), "password": password}
        return cls(link, request, None)._connected()

    @classmethod
    def enter(cls, url: str, name: str | None = None) -> AbstractAsyncContextManager[EventClient]:
        """Enter by an event's link, labelled as a bot. Leave at the block's end."""
        return cls._joining(url, "racer", name)

    @classmethod
    def follow(cls, url: str) -> AbstractAsyncContextManager[EventClient]:
        """Watch the standings. With the organiser's private link, organise too."""
        return cls._joining(url, "spectator", None)

    @classmethod
    def _joining(
        cls, url: str, role: str, name: str | None
    ) -> AbstractAsyncContextManager[EventClient]:
        if not ((link := _URL.fullmatch(url.strip())) and link[3]):
            raise RaceError("That is not an event's link, such as http://127.0.0.1:8765/e/ACDEFG.")
        request = {"type": "join_event", "event": link[3], "role": role, "key": link[4] or None}
        return cls(link, request, name)._connected()

    @property
    def url(self) -> str:
        """The link that people enter by."""
        return f"{self._home}/e/{self.event['code']}"

    async def next_heat(self) -> bool:
        """Wait for your next cards. False once the event has no more for you."""

        def is_out() -> bool:
            row = self.event["you"]
            return bool(self.event["phase"] == "over" or row is None or row["out"])

        await self._wait(lambda: self._race != self._begun or is_out())
        dealt, self._begun = self._race != self._begun, self._race
        return dealt

    async def until(self, condition: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
        """Wait for an `event` that meets the condition, and return it."""
        await self._wait(lambda: condition(self.event))
        return self.event

    async def updates(self) -> AsyncIterator[dict[str, Any]]:
        """The event now, and as it changes, until it is over."""
        shown: dict[str, Any] = {}
        while shown.get("phase") != "over":
            shown = await self.until(shown.__ne__)
            yield shown

    async def start_round(self) -> None:
        await self.organise("start_event", round=self.event["round"] + 1)

    async def organise(self, request: str, **fields: object) -> None:
        """Send one of the organiser's requests, until it has been stored."""
        await self._ask(request, fields)

    @property
    def _has_joined(self) -> bool:
        return bool(self.event)

    def _take(self, message: dict[str, Any]) -> bool:
        match message:
            case {"type": "event", "code": code}:
                self.event = message
                self._way_in = {"type": "join_event", "event": code, "role": self._role}
            case {"type": "event_progress"}:
                self.progress = message
            case {"type": "left"}:
                raise RaceError("The organiser has put this client out of the event.")
            case _:
                return super()._take(message)
        return True
