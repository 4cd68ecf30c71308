"""Appending racers' steps. One script call carries all that have gathered in a group of rooms."""

import asyncio
from typing import Any, Protocol

from msgspec import Struct, json, msgpack

from ..protocol.errors import Refusal
from ..rooms.room import Room, Step
from ..tasks import Tasks
from . import keys
from .client import Call, Store
from .errors import Redirected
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


class StepWriter:
    """Each shard is written to by a task of its own, so one that hangs holds up no other."""

    def __init__(self, store: Store, tasks: Tasks) -> None:
        self._store, self._tasks = store, tasks
        self._shards: dict[object, tuple[dict[str, _Batch], asyncio.Event]] = {}

    def add(
        self,
        pending: Pending,
        room: Room,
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
        group = self._store.layout.group_of(room.code)
        if (shard := self._store.layout.node_of(group)) not in self._shards:
            self._shards[shard] = {}, asyncio.Event()
            self._tasks.start(self._keep_writing(*self._shards[shard]))
        batches, wanted = self._shards[shard]
        if (batch := batches.get(group)) is None:
            batch = batches[group] = _Batch(group)
            wanted.set()
        batch.waiting.append(pending)
        batch.keys += room_keys
        step = pending.step
        batch.fields += room.code, room.setup.id, room.seats[step.seat].player, claim or False
        batch.fields += previous, deadline, timer or False, json.encode(step).decode()

    async def _keep_writing(self, batches: dict[str, _Batch], wanted: asyncio.Event) -> None:
        loop = asyncio.get_running_loop()
        while True:
            await wanted.wait()
            began, taken = loop.time(), [batch.take(MOST_IN_A_BATCH) for batch in batches.values()]
            for group in [group for group, batch in batches.items() if not batch.waiting]:
                del batches[group]
            if not (behind := bool(batches)):
                wanted.clear()
            await self._write(taken, retry=False)
            del taken
            # A quiet server stores a move at once; a busy one lets the next batch fill.
            if not behind:
                await asyncio.sleep(began + GATHER_SECONDS - loop.time())

    async def _write(self, batches: list[_Batch], *, retry: bool) -> None:
        store = self._store
        calls = [
            Call([keys.TIMERS, *b.keys], (store.server, msgpack.encode(b.fields)), b.group)
            for b in batches
        ]
        answers = await store.run_many(_APPEND, calls, first=not retry, retry=retry)
        for batch, answer in zip(batches, answers, strict=True):
            if type(answer) is Redirected and not retry:
                self._tasks.start(self._write([batch], retry=True))
            else:
                batch.answer(answer)
