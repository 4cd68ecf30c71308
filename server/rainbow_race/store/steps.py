"""Appending racers' steps. One script call carries all that have gathered in a group of rooms."""

import asyncio
from typing import Any, NamedTuple, Protocol

from msgspec import Struct, json, msgpack

from ..protocol.errors import Refusal
from ..rooms.room import Room, Step
from ..tasks import Tasks
from . import keys
from .client import Store
from .errors import Redirected
from .node import Command, Node
from .scripts import Script

GATHER_SECONDS = 0.004
MOST_IN_A_BATCH = 500
FIELDS = 8

_APPEND = Script("lua/append.lua")


class Pending(Protocol):
    step: Step

    def stored(self, previous: str, entry_id: str) -> None:
        """Given the id of the entry before the step's, and its own."""

    def refused(self, why: str | Refusal) -> None:
        """Given `stale`, `taken` or `late`; or the store's failure."""


class _Batch(Struct):
    group: str
    waiting: list[Pending] = []
    keys: list[str] = []
    fields: list[str | int] = []
    """For each waiting step, its room's two keys, and what lua/append.lua's `append` takes."""

    def take(self, most: int) -> "_Batch":
        keys, fields = self.keys[: 2 * most], self.fields[: FIELDS * most]
        taken = _Batch(self.group, self.waiting[:most], keys, fields)
        del self.waiting[:most], self.keys[: 2 * most], self.fields[: FIELDS * most]
        return taken

    def answer(self, reply: str | Refusal) -> None:
        words: list[Any]
        words = reply.split(" ") if isinstance(reply, str) else ["-", reply] * len(self.waiting)
        for pending, previous, outcome in zip(self.waiting, words[::2], words[1::2], strict=True):
            try:
                if previous == "-":
                    pending.refused(outcome)
                else:
                    pending.stored(previous, outcome)
            except Exception as fault:
                report = {"message": "A step failed.", "exception": fault}
                asyncio.get_running_loop().call_exception_handler(report)


class _Shard(NamedTuple):
    node: Node | None
    batches: dict[str, _Batch]
    wanted: asyncio.Event


class StepWriter:
    """Each shard is written to by a task of its own, so one that hangs holds up no other."""

    def __init__(self, store: Store, tasks: Tasks) -> None:
        self._store, self._tasks = store, tasks
        self._shards: dict[Node | None, _Shard] = {}
        self._by_group: dict[str, _Shard] = {}

    def add(
        self,
        pending: Pending,
        room: Room,
        group: str,
        room_keys: tuple[str, str],
        claim: int | None,
        previous: str,
        deadline: int,
        timer: int | None,
    ) -> None:
        """Store the step if it comes before `deadline`, and set the room's `timer` with it.

        `claim` is the connection's claim to the seat, or None for a seat that the server plays.
        `previous` is the id of the racer's latest step, if any. Both must still be the latest.
        """
        assert room.setup
        node, batches, wanted = self._by_group.get(group) or self._find_shard(group)
        if node is None or node.down:
            _, batches, wanted = self._find_shard(group)
        if (batch := batches.get(group)) is None:
            batch = batches[group] = _Batch(group)
            wanted.set()
        batch.waiting.append(pending)
        batch.keys += room_keys
        step = pending.step
        batch.fields += room.code, room.setup.id, room.seats[step.seat].player, claim or False
        batch.fields += previous, deadline, timer or False, json.encode(step).decode()

    def _find_shard(self, group: str) -> _Shard:
        if (node := self._store.layout.node_of(group)) not in self._shards:
            self._shards[node] = _Shard(node, {}, asyncio.Event())
            self._tasks.start(self._keep_writing(self._shards[node]))
        self._by_group[group] = self._shards[node]
        return self._shards[node]

    async def _keep_writing(self, shard: _Shard) -> None:
        loop, (node, batches, wanted) = asyncio.get_running_loop(), shard
        while True:
            await wanted.wait()
            began, taken = loop.time(), [batch.take(MOST_IN_A_BATCH) for batch in batches.values()]
            for group in [group for group, batch in batches.items() if not batch.waiting]:
                del batches[group]
            if not (behind := bool(batches)):
                wanted.clear()
            await self._write(node, taken)
            del taken
            # A quiet server stores a move at once; a busy one lets the next batch fill.
            if not behind:
                await asyncio.sleep(began + GATHER_SECONDS - loop.time())

    async def _write(self, node: Node | None, batches: list[_Batch]) -> None:
        commands = [self._command(batch) for batch in batches]
        answers = await node.send(commands, first=True) if node else [Redirected()] * len(batches)
        for batch, command, answer in zip(batches, commands, answers, strict=True):
            if type(answer) is Redirected:
                self._tasks.start(self._follow_slot(batch, command))
            else:
                batch.answer(answer)

    async def _follow_slot(self, batch: _Batch, command: Command) -> None:
        [answer] = await self._store.layout.send([command])
        self._find_shard(batch.group)
        batch.answer(answer)

    def _command(self, batch: _Batch) -> Command:
        args = self._store.server, msgpack.encode(batch.fields), self._store.clock.ahead_ms
        return Command.of_script(_APPEND, [keys.TIMERS, *batch.keys], args, batch.group)
