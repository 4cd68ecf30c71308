"""What a room does by itself, as time passes and people come and go."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from ..config import Timings
from ..protocol.errors import Refusal
from . import lobby, seat_queue
from .room import RaceSetup, Room
from .state import State

MOST_CHANGES = 200
FREE_CANCELS = 3
BOT_SILENCE = 5_000
"""Milliseconds without a step after which any process may take over a room's bots."""


class Presence(NamedTuple):
    """Who is connected to a room, over every process, and what its people are called."""

    players: frozenset[str] = frozenset()
    """Those at a seat or in the queue, and the host."""
    spectators: int = 0
    casters: int = 0
    """Those of the spectators who see every board live."""
    names: Mapping[str, str | None] = {}


def note_absence(room: Room, presence: Presence, now: int, timings: Timings) -> Room:
    """Between races, clear the ready of whoever is away, and in time let their seat go."""
    if not room.between_races or room.fixed:
        return room
    seats = []
    for seat in room.seats:
        if seat.strategy or seat.left or seat.player in presence.players:
            seats.append(seat if seat.away_since is None else replace(seat, away_since=None))
        else:
            seats.append(replace(seat, ready=False, away_since=seat.away_since or now))
    host_here = room.host is None or room.host in presence.players
    host_away_since = None if host_here else room.host_away_since or now
    room = replace(room, seats=tuple(seats), host_away_since=host_away_since)
    for player, since in _absentees(room):
        if now >= since + timings.seat_kept:
            room = lobby.leave(room, player, for_good=False)
    return seat_queue.advance(room, presence.players, now, timings)


def after_result(before: State, room: Room) -> Room:
    """If `room` is the lobby that follows a result, its losers give way to any queue."""
    if not (room.queue and before.race and (before.room.phase, room.phase) == ("over", "lobby")):
        return room
    places, (_, winner) = before.race.places(over=True), before.race.result(over=True)
    return seat_queue.give_way(room, before.room, places, winner)


def wants_deal(room: Room) -> bool:
    if room.phase != "lobby":
        return False
    # Bots are always ready, so a table of bots alone waits for the host, or it would never rest.
    return room.start_asked or (
        len(room.seats) == room.settings.seats
        and all(seat.ready for seat in room.seats)
        and any(seat.strategy is None for seat in room.seats)
    )


def limit_changes(state: State, room: Room) -> Room:
    """Keep the log bounded against someone who comes and goes without end. Raises Refusal."""
    before = state.room
    if state.changes < MOST_CHANGES or room == before or room.phase != before.phase:
        return room
    if room.played_out or (room.closed and not before.closed):
        return room
    if room.phase == "over" and not room.fixed:
        return lobby.reopen(room)
    seats = list(zip(before.seats, room.seats, strict=True))
    by_host = all(replace(was, alias=seat.alias) == seat for was, seat in seats)
    # The host has as many again, so that no racer can keep them from removing a spectator.
    undoes = any(
        was.left > seat.left or (was.ready > seat.ready and not seat.left) for was, seat in seats
    )
    queues = len(room.queued()) > len(before.queued())
    if undoes or queues or (by_host and state.changes >= 2 * MOST_CHANGES):
        sentence = "This room has changed too often. Wait for the race to end."
        raise Refusal("too_fast", "too_many_changes", sentence)
    return room


def may_deal(state: State, now: int) -> bool:
    """A room that keeps calling its countdown off must rest before it uses up another deal."""
    return state.room.cancelled < FREE_CANCELS or now >= state.at + state.rules.timings.countdown


def count_down(room: Room, setup: RaceSetup) -> Room:
    seats = tuple(replace(seat, away_since=None) for seat in room.seats)
    room = seat_queue.without_turns(room)
    room = replace(room, start_asked=False, dealing=False, host_away_since=None)
    return replace(room, phase="countdown", setup=setup, seats=seats)


def phase_due(state: State) -> int | None:
    """When the room moves to its next phase with nobody asking."""
    room = state.room
    if room.phase == "countdown" and room.setup:
        return room.setup.starts_at
    if room.phase == "racing":
        return state.ends_at()
    if room.phase == "over" and any(seat.ready and not seat.strategy for seat in room.seats):
        return state.at + (state.rules.timings.series_shown if room.series_winner else 0)
    if room.phase == "over" and seat_queue.is_waited_for(room):
        return state.at + state.rules.timings.series_shown
    return None


def check_due(state: State, now: int) -> int | None:
    """When some process must look at the room, in case those that have it open have died."""
    due = phase_due(state)
    return min(due, now + BOT_SILENCE) if due is not None and state.racing_bots() else due


def is_deserted(room: Room) -> bool:
    """Whether its keys may expire soon. A race's log is needed until its result is delivered."""
    if room.part_of:
        return room.phase == "over" and not room.sealed
    empty = room.host is None and all(seat.left or seat.strategy for seat in room.seats)
    return empty and room.phase != "racing" and not room.host_key


def next_phase(room: Room) -> Room:
    if room.phase == "countdown":
        return lobby.deal_cards(room)
    if room.phase == "racing" and room.setup:
        return replace(room, phase="over", last_race=room.setup.id)
    return lobby.reopen(room)


def absence_due(room: Room, presence: Presence, now: int, timings: Timings) -> int | None:
    """When `note_absence` next has something to do."""
    if note_absence(room, presence, now, timings) != room:
        return now
    seats_freed = [since + timings.seat_kept for _, since in _absentees(room)]
    return min([*seats_freed, *seat_queue.drops_due(room, timings)], default=None)


def _absentees(room: Room) -> list[tuple[str, int]]:
    away = [(s.player, s.away_since) for s in room.seats if s.away_since and not s.left]
    if room.host and room.host_away_since:
        away.append((room.host, room.host_away_since))
    return away
