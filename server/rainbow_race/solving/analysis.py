"""What the solver can say of a race that is over. Worked out on first request, then stored."""

import asyncio

import msgspec

from ..protocol.errors import Refusal
from ..rooms.record import Record
from ..rooms.room import STOP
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
        race = record.race
        if known := await records.analysis_text(self._store, race):
            return known
        if self._waiting >= MOST_WAITING:
            sentence = "The solver is busy. Try again in a minute."
            raise Refusal("unavailable", "solver_busy", sentence)
        self._waiting += 1
        try:
            async with self._turn:
                # Everyone in a room tends to ask at once, and one answer serves them all.
                known = await records.analysis_text(self._store, race)
                return known or await self._work_out(record)
        finally:
            self._waiting -= 1

    async def _work_out(self, record: Record) -> str:
        lines = [[move for _, move in racer.moves if move != STOP] for racer in record.racers]
        found = await self._process.ask(
            "analyse", record.variant, record.seed, record.solution, lines
        )
        text = msgspec.json.encode(found).decode()
        await records.keep_analysis(self._store, record.race, text)
        return text
