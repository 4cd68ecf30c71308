"""What is settled at the moment that a race ends."""

from msgspec.structs import replace

from ..protocol.values import RatingNote
from . import series
from .room import Room, Skill
from .settings import Stored
from .state import State


class Rated(Stored, frozen=True):
    before: Skill
    after: Skill
    note: RatingNote | None
    opponent: str
    against_new: bool


class Result(Stored, frozen=True):
    """All that does not follow from the log, so that every process delivers the same result."""

    room: Room
    """As it is to be shown once the race is over."""
    rated: dict[str, Rated]


def is_rated(state: State) -> bool:
    called_off, seats = state.race is None or state.race.lacks_a_first_move, state.room.seats
    people = [seat for seat in seats if seat.ghost or not seat.bot]
    return state.rules.rated and not called_off and len(people) == 2


def result_of(state: State, over: Room, rated: dict[str, Rated]) -> Result:
    assert state.race
    _, winner = state.race.result(over=True)
    seats, counts = [], series.counts_win(over)
    for index, seat in enumerate(over.seats):
        if own := rated.get(seat.person or ""):
            rating, change = own.after.rating, own.after.rating - own.before.rating
            seat = replace(seat, rating=rating, rating_change=change, rating_note=own.note)
        seats.append(replace(seat, wins=seat.wins + (counts and index == winner)))
    return Result(replace(over, seats=tuple(seats)), rated)
