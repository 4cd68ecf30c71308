"""What is settled at the moment that a race ends."""

from msgspec.structs import replace

from .room import Room, Skill
from .settings import Stored
from .state import State


class Result(Stored, frozen=True):
    """All that does not follow from the log, so that every process delivers the same result."""

    room: Room
    """As it is to be shown once the race is over."""
    skills: dict[str, tuple[Skill, Skill]]
    """Each rated player's skill before and after."""


def is_rated(state: State) -> bool:
    called_off = state.race is None or state.race.lacks_a_first_move
    return state.rules.rated and not called_off and not any(s.bot for s in state.room.seats)


def result_of(state: State, over: Room, skills: dict[str, tuple[Skill, Skill]]) -> Result:
    assert state.race
    _, winner = state.race.result(over=True)
    seats = []
    for index, seat in enumerate(over.seats):
        if seat.player in skills:
            before, after = skills[seat.player]
            seat = replace(seat, rating=after.rating, rating_change=after.rating - before.rating)
        seats.append(replace(seat, wins=seat.wins + (index == winner)))
    return Result(replace(over, seats=tuple(seats)), skills)
