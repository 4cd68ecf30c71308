"""What the solver can say of a race that is over. Worked out on first request, then stored."""

import asyncio

import msgspec

from ..protocol.errors import Refusal
from ..rooms.record import Record
from ..store import records
from ..store.client import Store
from .process import SearchProcess

MOST_WAITING = 16


class Analyses:
    def __init__(self, store: Store, process: SearchProcess) -> None:
        self._store, self._process = store, process
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def of(self, record: Record) -> str:
        """As JSON. Raises Refusal."""
        if known := await self._stored(record.race):
            return known
        if self._waiting >= MOST_WAITING:
            sentence = "The solver is busy. Try again in a minute."
            raise Refusal("unavailable", "solver_busy", sentence)
        self._waiting += 1
        try:
            async with self._turn:
                # Everyone in a room tends to ask at once, and one answer serves them all.
                return await self._stored(record.race) or await self._work_out(record)
        finally:
            self._waiting -= 1

    async def _stored(self, race: str) -> str | None:
        """Release 0.1 stores an analysis with fewer fields, and can serve ours in its place."""
        text = await records.analysis_text(self._store, race)
        return text if text and "chances" in msgspec.json.decode(text) else None

    async def _work_out(self, record: Record) -> str:
        found = await self._process.ask("analyse", msgspec.to_builtins(record))
        text = msgspec.json.encode(found).decode()
        await records.keep_analysis(self._store, record.race, text)
        return text
