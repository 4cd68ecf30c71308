"""What a mode is given, and what it may add besides its rules and hooks."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from ..connection.opening import RoomOpener
from ..live.hooks import Hooks
from ..live.registry import Registry
from ..live.writer import RoomWriter
from ..solving.dealer import Dealer
from ..solving.process import SearchProcess
from ..store.client import Store


class Parts(NamedTuple):
    store: Store
    opener: RoomOpener
    writer: RoomWriter
    registry: Registry
    dealer: Dealer
    bot_search: SearchProcess


class Mode(Hooks):
    """Its methods that are marked `@handler` answer requests."""

    pages: ClassVar[Mapping[tuple[str, int], str]] = {}
    """Its pages' titles, by the first part of the path and the number of parts after it."""

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts.store.timings)
        self.store, self.opener, self.registry = parts.store, parts.opener, parts.registry
        self.bot_search = parts.bot_search

    async def run(self) -> None:
        """Background work, for as long as the process serves."""

    async def api(self, path: list[str], query: Mapping[str, str]) -> object | None:
        """The JSON for `/api/<kind>/<path>`, or None if there is none."""
        return None

    @classmethod
    async def forget(cls, store: Store, player: str) -> None:
        """Delete what the mode keeps of a player. The command line calls this with no server."""
