"""The names of one room's people. A name is kept with its player, and never in a room's log."""

from collections.abc import Iterable, Set

from ..rooms.room import Entry, Room
from ..store import players
from ..store.client import Store

TRUSTED_MS = 5_000
"""The notice of a rename can be lost, so names this old are read again with the room."""
MOST_KEPT = 512
"""Delayed spectators still see people who have gone."""


class Names:
    def __init__(self, store: Store) -> None:
        self.known: dict[str, str | None] = {}
        """None for a player who has been deleted. It is replaced, never changed."""
        self._store = store
        self._trusted_until = 0

    def doubt(self, changed: Set[str]) -> bool:
        """Whether any of these players is here, in which case the next `read` takes them in."""
        if self.known.keys().isdisjoint(changed):
            return False
        self._trusted_until = 0
        return True

    def cover(self, room: Room) -> bool:
        return all(person in self.known for person in room.named())

    async def read(self, entries: Iterable[Entry]) -> None:
        """Learn the names in these entries. Raises Refusal."""
        named = dict.fromkeys(p for entry in entries if type(entry) is Room for p in entry.named())
        if self._store.now() < self._trusted_until and named.keys() <= self.known.keys():
            return
        people = [*(person for person in self.known if person not in named), *named][-MOST_KEPT:]
        self._trusted_until = self._store.now() + TRUSTED_MS
        try:
            found = await players.names(self._store, people)
        except BaseException:
            self._trusted_until = 0
            raise
        self.known = {person: found.get(person) for person in people}
