"""How one kind of room differs from another. These defaults are those of a plain room."""

from ..config import Timings
from .room import RaceSetup, Room, Seat


class Rules:
    kind: str
    """The mode's name, as rooms, records and profiles carry it."""
    has_host = True
    configurable = True
    """Whether the host may change its settings, and seat or remove anyone."""
    rated = False
    """If so, a ghost races for the player who made its run."""
    needs_first_move = False
    """Whether the race is called off unless every racer soon makes a move."""
    full_time = False
    """Whether everyone has the whole clock, with neither of the 60-second rules."""
    walkover = False
    """Whether a racer who makes no move is placed below one who did, even with both on 1."""
    secret_deal = False
    """Whether the room never shows its seed, nor anyone else's cards, even after the race."""
    allows_hints = True
    """In a room of one seat."""
    counts_wins = True
    """Whether beating the other seats adds to a player's wins."""

    def __init__(self, timings: Timings) -> None:
        self.timings = timings

    def after_race(self, lobby: Room, setup: RaceSetup) -> Room:
        """What the room becomes as it returns to the lobby, from a race or from its countdown."""
        return lobby

    def is_practice(self, room: Room) -> bool:
        """Whether a profile counts the race as practice."""
        return len(room.seats) == 1

    def counts_time(self, seat: Seat) -> bool:
        """Whether this seat's finish may be a personal best."""
        return True

    def revealed_at(self, setup: RaceSetup) -> int | None:
        """When the race's record becomes public, if that is later than its end."""
        return None

    def date(self, setup: RaceSetup) -> str | None:
        """The date that the deal goes by, if any."""
        return None
