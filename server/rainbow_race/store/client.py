"""The store as the rest of the server sees it, whether it is one Redis or a cluster."""

import logging
import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ..clock import Clock
from ..config import Timings
from ..protocol.errors import Refusal
from ..rooms.name_filter import NameFilter
from . import placement
from .address import is_cluster
from .cluster import Cluster
from .errors import ServerBusy, StoreDown, StoreFull
from .lone import Lone
from .node import Command, Policy, Word
from .overload import Overload
from .scripts import Script

__all__ = ["Call", "ServerBusy", "Store", "StoreDown", "StoreFull", "answered"]

log = logging.getLogger(__name__)

SPELL_SECONDS = 600.0
AT_MAXMEMORY = "The store has reached maxmemory, so new players and rooms are refused. Raise it."

_KEY_COUNTS = {"DEL": 2, "EXISTS": 2} | dict.fromkeys(
    ("DBSIZE", "EVAL", "SCAN", "SCRIPT", "TIME"), 0
)
"""The most keys that are given to each command. Any other takes one, as its first argument."""


class Call(NamedTuple):
    """A script's keys and arguments. `at` is their tag, which must be given if all are indexes."""

    keys: Sequence[str]
    args: Sequence[Word] = ()
    at: str = ""


class Store:
    def __init__(
        self,
        url: str,
        timings: Timings,
        clock: Clock | None = None,
        on_error: Callable[[], None] = lambda: None,
        replicas: int = 0,
    ) -> None:
        self.timings, self.replicas = timings, replicas
        self.server = secrets.token_hex(6)
        """This process's name in the store."""
        self.name_filter = NameFilter()
        """Names are read through it. It is replaced when the operator's words change."""
        self.overload = Overload(timings.store_timeout / 1000)
        policy = Policy(
            timings.store_timeout,
            replicas,
            self.overload,
            on_error,
            lambda: self.full(AT_MAXMEMORY),
        )
        self.is_cluster = is_cluster(url)
        self.layout = Cluster(url, policy) if self.is_cluster else Lone(url, policy)
        self.clock = clock or Clock()
        self._clock_offset = time.time() * 1000 - time.monotonic() * 1000
        self._full_until: dict[str, float] = {}

    @property
    def down(self) -> bool:
        return self.layout.down

    def now(self) -> int:
        """The store's clock. It errs on the early side, by at most a round trip."""
        return int(time.monotonic() * 1000 + self._clock_offset) + self.clock.ahead_ms

    def set_clock(self, redis_time: int, *, only_forward: bool = False) -> None:
        offset = redis_time - time.monotonic() * 1000
        self._clock_offset = max(offset, self._clock_offset) if only_forward else offset

    def by_group(self, codes: Iterable[str]) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for code in codes:
            groups[self.layout.group_of(code)].append(code)
        return groups

    async def call(self, *command: Word, at: str = "") -> Any:
        """Raises StoreDown or StoreFull, as do the methods below.

        `at` is a tag, which says which copy of an index is meant, or which shard is to be asked.
        """
        return answered(await self.layout.send([self._command(command, at)]))[0]

    async def call_many(self, commands: Sequence[tuple[Sequence[Word], str]]) -> list[Any]:
        """Each with its `at`. A Refusal takes the place of a reply, and is not raised."""
        return await self.layout.send([self._command(*each) for each in commands])

    async def call_in_groups(self, *command: Word) -> list[Any]:
        """On each copy of an index. Those that cannot be reached are left out, unless all are."""
        return answered(await self.call_many([(command, group) for group in self.layout.groups]))

    async def run(self, script: Script, declared: Sequence[str], *args: Word) -> Any:
        return answered(await self.run_many(script, [Call(declared, args)]))[0]

    async def run_many(
        self,
        script: Script,
        calls: Sequence[Call],
        *,
        first: bool = False,
        probe: bool = False,
        retry: bool = True,
    ) -> list[Any]:
        """In one round trip to each shard. A Refusal takes the place of a reply.

        `first` is not to wait for a turn, and is only for callers with one call in flight at most.
        """
        commands = [self._script_command(script, call) for call in calls]
        return await self.layout.send(commands, first=first, probe=probe, retry=retry)

    async def run_on_each(self, script: Script, each: Sequence[str], *args: Word) -> list[Any]:
        """For a script that gives one item for each key. The keys may be on any shards."""
        by_tag = defaultdict(list)
        for key in each:
            by_tag[self.layout.tag_of(key)].append(key)
        replies = await self.run_many(
            script, [Call(some, args, tag) for tag, some in by_tag.items()]
        )
        found: dict[str, Any] = {}
        for some, reply in zip(by_tag.values(), replies, strict=True):
            found.update(zip(some, answered([reply])[0], strict=True))
        return [found[key] for key in each]

    async def close(self) -> None:
        await self.layout.close()

    def full(self, why: str) -> StoreFull:
        """The refusal to raise. `why` is logged once for each spell of such refusals."""
        # While a server starts this log is silenced, and that must not use up the one line.
        if log.isEnabledFor(logging.WARNING):
            if time.monotonic() > self._full_until.get(why, 0):
                log.warning(why)
            self._full_until[why] = time.monotonic() + SPELL_SECONDS
        return StoreFull()

    def _command(self, words: Sequence[Word], at: str) -> Command:
        if not self.is_cluster:
            return Command(tuple(words))
        end = 1 + _KEY_COUNTS.get(str(words[0]), 1)
        declared = [str(key) for key in words[1:end]]
        tag = at or _shared_tag(declared)
        placed = (placement.placed(key, tag) for key in declared)
        return Command((words[0], *placed, *words[end:]), tag=tag)

    def _script_command(self, script: Script, call: Call) -> Command:
        tag = (call.at or _shared_tag(call.keys)) if self.is_cluster else ""
        return Command.of_script(script, call.keys, (*call.args, self.clock.ahead_ms), tag)


def _shared_tag(declared: Sequence[str]) -> str:
    own = {placement.tag_of(key) for key in declared} - {""}
    assert len(own) <= 1, "The keys of one call must share a slot."
    return own.pop() if own else placement.GROUPS[0]


def answered(replies: Sequence[Any]) -> list[Any]:
    """The replies that are not refusals. If all are, the first is raised."""
    found = [reply for reply in replies if not isinstance(reply, Refusal)]
    if replies and not found:
        # Raising the one that was returned would tie it to these frames, in a cycle.
        raise type(replies[0])() from replies[0].__cause__
    return found
