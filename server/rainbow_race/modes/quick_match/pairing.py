"""Who is paired with whom, and on what settings."""

from collections.abc import Iterable
from itertools import pairwise
from secrets import token_hex

from msgspec.structs import replace

from ...rooms.room import Seat, Skill
from ...rooms.settings import Stored, StoredSettings

KIND = "match"
SETTINGS = StoredSettings(difficulty="tricky", boards="delayed", public=True)
FALLBACK = replace(SETTINGS, difficulty="medium")
"""For a pair who would otherwise wait for a tricky deal, or whose server cannot read one."""
FIRST_REACH = 100
REACH_PER_SECOND = 100
"""How many rating points further a seeker looks with each second of waiting."""
_KNOWS_TRICKY = "t-"
"""Begins a ticket's id. An older server could not read a ticket with a field for this."""


class Ticket(Stored, frozen=True):
    """A place in the queue."""

    id: str
    since: int
    seat: Seat

    @classmethod
    def new(cls, seat: Seat, now: int) -> "Ticket":
        return cls(_KNOWS_TRICKY + token_hex(6), now, seat)

    @property
    def knows_tricky(self) -> bool:
        """Whether the seeker's server can read a room with a tricky deal."""
        return self.id.startswith(_KNOWS_TRICKY)

    @property
    def rating(self) -> int:
        return Skill().rating if self.seat.rating is None else self.seat.rating


def pairs(tickets: Iterable[Ticket], now: int) -> list[tuple[Ticket, Ticket]]:
    """Nearest ratings first. In each pair, the one who has waited longer comes first."""
    by_rating = sorted(tickets, key=lambda ticket: (ticket.rating, ticket.since, ticket.id))
    found, taken = [], set[str]()
    for one, other in sorted(pairwise(by_rating), key=lambda two: two[1].rating - two[0].rating):
        first, second = sorted((one, other), key=lambda ticket: (ticket.since, ticket.id))
        reach = FIRST_REACH + REACH_PER_SECOND * (now - first.since) / 1000
        if other.rating - one.rating <= reach and taken.isdisjoint((one.id, other.id)):
            taken.update((one.id, other.id))
            found.append((first, second))
    return found
