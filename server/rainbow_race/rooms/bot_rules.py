"""When the seats that the server plays may rest, and how steps are stored for them in bulk."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from .lifecycle import BOT_SILENCE, Presence, next_phase
from .room import Room
from .state import State

Plan: TypeAlias = Sequence[tuple[int, str]]
"""Steps, each with its time since the start."""


def number_in(room: Room) -> int:
    return sum(seat.strategy is not None for seat in room.seats)


def racing_seats(state: State) -> list[int]:
    racing = state.racing_bots()
    return [index for index, seat in enumerate(state.room.seats) if seat.player in racing]


def may_rest(state: State, presence: Presence, now: int) -> bool:
    """Whether nobody is connected, and no racer has moved so lately that they may be right back."""
    setup, race = state.room.setup, state.race
    if presence.players or presence.spectators:
        return False
    if setup is None or race is None:
        return True
    since = now - setup.starts_at - state.rules.timings.bots_alone
    return not any(
        run.status == "racing" and run.ms > since and not seat.strategy
        for seat, run in zip(state.room.seats, race.runs, strict=True)
    )


def have_rested(state: State, now: int) -> bool:
    """Whether one has been silent for longer than a dead process would explain."""
    setup, race = state.room.setup, state.race
    if setup is None or race is None:
        return False
    since = now - setup.starts_at - 2 * BOT_SILENCE
    return any(race.runs[seat].ms < since for seat in racing_seats(state))


def result_matters(state: State, presence: Presence) -> bool:
    """No search is spent on a race that no person has moved in, and nobody is there to see."""
    seats, runs = state.room.seats, state.race.runs if state.race else ()
    staying = presence.players - {seat.player for seat in seats if seat.left}
    moved = any(run.n and not seat.strategy for seat, run in zip(seats, runs, strict=False))
    return bool(moved or staying or presence.spectators or state.rules.rated)


def only_bots_race(state: State) -> bool:
    people = [seat.player for seat in state.room.seats if not seat.strategy]
    return bool(state.racing_bots()) and not any(map(state.is_racing, people))


def keep_people_waiting(state: State) -> bool:
    """Whether the people are all done, and have gone, want the next race or await a rating."""
    people = [seat for seat in state.room.seats if not seat.strategy]
    waiting = state.rules.rated or any(s.ready for s in people) or all(s.left for s in people)
    return bool(people) and waiting and only_bots_race(state)


def may_play_out(state: State, now: int) -> bool:
    """A rated ghost that an outage has held up still gets the moves that it made in time."""
    time_is_up = state.rules.rated and now >= (state.ends_at() or 0)
    return only_bots_race(state) or (time_is_up and bool(state.racing_bots()))


def play_out(state: State, room: Room, began: State, plans: Mapping[int, Plan], now: int) -> Room:
    """End the race as it would have ended. Each plan is the rest of a bot's run at `began`."""
    steps = catch_up(state, room, began, plans).played_out if may_play_out(state, now) else ()
    return replace(next_phase(room), played_out=steps) if steps else room


def catch_up(state: State, room: Room, began: State, plans: Mapping[int, Plan]) -> Room:
    """The room with those steps of the plans, made at `began`, that are not yet stored."""
    race = state.race
    if not (race and began.race and room.setup == began.room.setup and room.phase == "racing"):
        return room
    steps = [
        (ms, seat, move)
        for seat, plan in plans.items()
        if race.runs[seat].status == "racing"
        for ms, move in plan[race.runs[seat].n - began.race.runs[seat].n :]
    ]
    return replace(room, played_out=tuple(sorted(steps, key=lambda step: step[0])))
