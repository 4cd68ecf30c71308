"""What the solver can say of a race that is over. Worked out on first request, then stored."""

import msgspec

from ..rooms.record import Record
from ..store import records
from ..store.client import Store
from .fair_queue import FairQueue, Visitor
from .process import SearchProcess

WAITING_PER_ADDRESS = 32


class Analyses:
    def __init__(self, store: Store, process: SearchProcess) -> None:
        self._store, self._process = store, process
        self.queue = FairQueue(WAITING_PER_ADDRESS, WAITING_PER_ADDRESS)

    async def of(self, record: Record, address: str = "") -> str:
        """As JSON. Raises Refusal."""
        if known := await self._stored(record.race):
            return known
        # A request names no player, so an address's time is shared between its races.
        async with self.queue.turn(Visitor(address, record.race)):
            # Everyone in a room tends to ask at once, and one answer serves them all.
            return await self._stored(record.race) or await self._work_out(record)

    async def _stored(self, race: str) -> str | None:
        """Release 0.1 stores an analysis with fewer fields, and can serve ours in its place."""
        text = await records.analysis_text(self._store, race)
        return text if text and "chances" in msgspec.json.decode(text) else None

    async def _work_out(self, record: Record) -> str:
        found = await self._process.ask("analyse", msgspec.to_builtins(record))
        text = msgspec.json.encode(found).decode()
        await records.keep_analysis(self._store, record.race, text)
        return text
