"""Appending racers' steps. One script call carries all that have gathered, from every room."""

import asyncio
from collections.abc import Sequence
from typing import Protocol

from msgspec import json

from ..protocol.errors import Refusal
from ..rooms.room import Room, Step
from . import keys
from .client import Store
from .scripts import Script

GATHER_SECONDS = 0.004
MOST_IN_A_BATCH = 500

_APPEND = Script("lua/append.lua")


class Pending(Protocol):
    step: Step

    def done(self, reply: str | Refusal) -> None:
        """Given `<previous id> <new id>`; or `stale`, `taken` or `late`; or the store's failure."""


class StepWriter:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: list[Pending] = []
        self._keys: list[str] = []
        self._lines: list[str] = []
        """For each waiting step, its room's two keys and its line."""
        self._wanted = asyncio.Event()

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
        step = pending.step
        line = (
            f"{room.code} {room.setup.id} {room.seats[step.seat].player} {claim or '-'}"
            f" {previous or '-'} {deadline} {timer or '-'} {json.encode(step).decode()}"
        )
        self._waiting.append(pending)
        self._keys += room_keys
        self._lines.append(line)
        self._wanted.set()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            await self._wanted.wait()
            began = loop.time()
            await self._write_batch()
            # A quiet server stores a move at once; a busy one lets the next batch fill.
            if len(self._waiting) < MOST_IN_A_BATCH:
                await asyncio.sleep(began + GATHER_SECONDS - loop.time())

    async def _write_batch(self) -> None:
        batch, most, store = self._waiting[:MOST_IN_A_BATCH], MOST_IN_A_BATCH, self._store
        declared, lines = [keys.TIMERS, *self._keys[: 2 * most]], "\n".join(self._lines[:most])
        del self._waiting[:most], self._keys[: 2 * most], self._lines[:most]
        if not self._waiting:
            self._wanted.clear()
        replies: Sequence[str | Refusal]
        try:
            replies = (await store.run_first(_APPEND, declared, store.server, lines)).split("\n")
        except Refusal as refusal:
            replies = [refusal.copy()] * len(batch)
        for pending, reply in zip(batch, replies, strict=True):
            try:
                pending.done(reply)
            except Exception as fault:
                report = {"message": "A step failed.", "exception": fault}
                asyncio.get_running_loop().call_exception_handler(report)
