"""Who is paired with whom, and on what settings."""

from collections.abc import Iterable
from itertools import pairwise

from ...rooms.room import Seat, Skill
from ...rooms.settings import Stored, StoredSettings

KIND = "match"
SETTINGS = StoredSettings(difficulty="medium", boards="delayed", public=True)
FIRST_REACH = 100
REACH_PER_SECOND = 100
"""How many rating points further a seeker looks with each second of waiting."""


class Ticket(Stored, frozen=True):
    """A place in the queue."""

    id: str
    since: int
    seat: Seat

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
