"""What a mode is given, and what it may add besides its rules and hooks."""

from collections import Counter
from collections.abc import AsyncIterator, Mapping
from typing import ClassVar, NamedTuple

from ..connection.address_limits import AddressLimits
from ..connection.opening import RoomOpener
from ..live.hooks import Hooks
from ..live.registry import Registry
from ..live.writer import RoomWriter
from ..protocol.api import Created, Endpoint
from ..solving.dealer import Dealer
from ..solving.process import SearchProcess
from ..store.client import Store
from ..store.outbox import Outbox
from ..tasks import Tasks


class Parts(NamedTuple):
    store: Store
    opener: RoomOpener
    writer: RoomWriter
    registry: Registry
    dealer: Dealer
    bot_search: SearchProcess
    limits: AddressLimits
    tasks: Tasks
    outbox: Outbox


class GivenName(NamedTuple):
    name: str
    author: str
    """The player who answers for it."""


class Mode(Hooks):
    """Its methods that are marked `@handler` answer requests."""

    pages: ClassVar[Mapping[tuple[str, int], str]] = {}
    """Its pages' titles, by the first part of the path and the number of parts after it."""
    api_name: str | None = None
    """The part after `/api/` in its routes, if that is not its `kind`."""
    endpoints: ClassVar[tuple[Endpoint, ...]] = ()
    """Its routes under `/api`, for the API's description. One that has `settings` is a POST."""
    webhooks: ClassVar[Mapping[str, type]] = {}
    """The `data` of each type of result that it adds to the outbox itself."""

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts.store.timings)
        self.store, self.opener, self.registry = parts.store, parts.opener, parts.registry
        self.bot_search = parts.bot_search

    async def run(self) -> None:
        """Background work, for as long as the process serves."""

    async def api(self, path: list[str], query: Mapping[str, str]) -> object | None:
        """The JSON or Download for `/api/<kind>/<path>`, or None if there is none.

        A Refusal for an unknown code is a 404, and counts as a wrong code.
        """
        return None

    async def given_name(self, code: str, player: str | None) -> GivenName | None:
        """The name of what the mode keeps under this code, or one that a player was given there."""
        return None

    async def give_name(self, code: str, player: str | None, name: str) -> bool:
        """Replace that name, for the operator. False if the code is not the mode's."""
        return False

    async def close(self, code: str) -> bool:
        """End and unlist what has this code, for the operator. False if it is not the mode's."""
        return False

    async def create_unhosted(self, settings: Mapping[str, object]) -> Created:
        """Answer its POST route, with links below the home page. Raises Refusal."""
        raise NotImplementedError

    @classmethod
    async def forget(cls, store: Store, player: str) -> None:
        """Delete what the mode keeps of a player. The command line calls this with no server."""

    @classmethod
    async def redate(cls, store: Store) -> AsyncIterator[object]:
        """Apply a new `record_kept` to what the mode has stored, yielding after each thing."""
        yield None

    @classmethod
    async def after_restore(cls, store: Store) -> Counter[str]:
        """Take out of play any seed kept outside rooms that may have been revealed since a backup.

        Returns counts for the operator, by the words for what was done.
        """
        return Counter()
