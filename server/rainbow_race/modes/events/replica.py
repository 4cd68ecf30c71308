"""This process's copy of one event."""

import asyncio
from collections.abc import Callable, Mapping
from functools import lru_cache

import msgspec

from ...protocol.errors import Refusal
from ...rooms.name_filter import NameFilter
from ...store import entries, players
from ...store.client import Store, StoreDown
from . import storage
from .event import Details, Event, Round, Score
from .storage import Change, Part
from .table import Table

TRIES = 40
NAMES_TRUSTED_MS = 1_000

_DETAILS, _ROUND = msgspec.json.Decoder(Details), msgspec.json.Decoder(Round)
_SCORES = msgspec.json.Decoder(tuple[Score, ...])


class EventReplica:
    event: Event
    table: Table
    """These exist from the first `sync` on."""

    def __init__(self, code: str, store: Store) -> None:
        self.code = code
        self.head: dict[str, str] = {}
        self.parts: dict[Part, dict[str, str]] = {part: {} for part in storage.PARTS}
        """As stored. Each is replaced, never changed."""
        self.plans: list[Round] = []
        self.heat_of: dict[str, int] = {}
        """Each racer's heat in the latest round."""
        self._store = store
        self._reading = asyncio.Lock()
        self._reads_begun = self._last_read_done = self._names_read_at = 0
        self._names: dict[str, str] = {}
        self._table_of: object = None

    @property
    def name_filter(self) -> NameFilter:
        return self._store.name_filter

    @property
    def due(self) -> int | None:
        return int(self.head.get("due") or 0) or None

    @property
    def plan(self) -> Round | None:
        """That of the round that is on."""
        return self.plans[-1] if self.event.phase == "round" else None

    def heat_code(self, heat: int, number: int | None = None) -> str | None:
        """None until the heat has been opened."""
        return self.parts["heats"].get(f"{number or self.event.round}:{heat}")

    def scores(self, part: Part, number: int) -> dict[int, tuple[Score, ...]]:
        """A round's `results` or `progress`, by heat."""
        fields = {n: f"{number}:{n}" for n in range(len(self.plans[number - 1].heats))}
        stored = self.parts[part]
        return {heat: _scores(stored[field]) for heat, field in fields.items() if field in stored}

    def doubt_names(self) -> None:
        self._names_read_at = 0

    async def sync(self) -> None:
        """Catch up with all that was stored before this call. Raises Refusal."""
        begun = self._reads_begun
        async with self._reading:
            if self._last_read_done > begun:
                return
            self._reads_begun = number = self._reads_begun + 1
            head, changed = await storage.read(self._store, self.code, self.head)
            if "event" not in head:
                raise no_such_event()
            parts = self.parts | changed
            await self._read_names(parts["entrants"])
            self._take(head, parts)
            self._last_read_done = number

    def begin(self) -> Change:
        return Change(self.event, self.head)

    def replacing(self, event: Event) -> Change:
        """A change that stores this event in place of the one that was read."""
        change, now = self.begin(), self._store.now()
        kept = self._store.timings.record_kept if event.phase == "over" else storage.UNFINISHED_KEPT
        change.set_event(event, now, kept)
        if event.phase == "over":
            self.note_aliases(change)
        change.set_due(now)
        return change

    def note_aliases(self, change: Change) -> None:
        """For a change that may give the event a much later expiry."""
        for player in self.parts["details"]:
            if self.table.details(player).alias:
                change.note_alias(player, self._store.now())

    async def change(self, make: Callable[[], Change | None]) -> None:
        """Commit what `make` gives for the event as it stands, and catch up. Raises Refusal."""
        for _ in range(TRIES):
            await self.sync()
            if (change := make()) is None:
                return None
            if await change.commit(self._store):
                return await self.sync()
        raise StoreDown

    async def edit(self, edit: Callable[[Event], Event]) -> None:
        def make() -> Change | None:
            event = edit(self.event)
            return None if event == self.event else self.replacing(event)

        await self.change(make)

    async def _read_names(self, entrants: Mapping[str, str]) -> None:
        if (now := self._store.now()) >= self._names_read_at + NAMES_TRUSTED_MS:
            self._names_read_at = now
            self._names = await players.names(self._store, entrants)
        elif entrants is not self.parts["entrants"]:
            new = [player for player in entrants if player not in self._names]
            self._names = self._names | await players.names(self._store, new)

    def _take(self, head: dict[str, str], parts: dict[Part, dict[str, str]]) -> None:
        event, rounds = entries.decode(head["event"], storage.EVENT), parts["rounds"]
        if rounds is not self.parts["rounds"]:
            self.plans = [entries.decode(rounds[str(n)], _ROUND) for n in range(1, len(rounds) + 1)]
            heats = self.plans[-1].heats if self.plans else ()
            self.heat_of = {player: n for n, heat in enumerate(heats) for player in heat.players}
        self.event, self.head, self.parts = event, head, parts
        # A result changes no row until its round is over, and that changes the event.
        basis = (event, parts["entrants"], parts["details"], self._names, self.name_filter)
        if basis != self._table_of:
            numbers = {player: int(number) for player, number in parts["entrants"].items()}
            details = {p: self._details(text) for p, text in parts["details"].items()}
            results = [self.scores("results", n) for n in range(1, event.rounds_over + 1)]
            self.table = Table(event, numbers, details, self._names, self.plans, results)
            self._table_of = basis

    def _details(self, text: str) -> Details:
        details = entries.decode(text, _DETAILS)
        allowed = self.name_filter.allows(details.alias or "")
        return details if allowed else msgspec.structs.replace(details, alias="")


async def exists(replica: EventReplica) -> bool:
    try:
        await replica.sync()
    except Refusal as refusal:
        if refusal.code != "no_such_room":
            raise
        return False
    return True


def no_such_event() -> Refusal:
    sentence = "No event has that code. Check it, or ask for a new link."
    return Refusal("no_such_room", "unknown_code", sentence)


@lru_cache(maxsize=4096)
def _scores(text: str) -> tuple[Score, ...]:
    return entries.decode(text, _SCORES)
