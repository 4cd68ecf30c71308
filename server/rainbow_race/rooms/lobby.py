"""What people ask of a room. Each function returns the next room, or raises Refusal."""

from collections.abc import Container, Mapping
from typing import Any

from msgspec.structs import replace

from ..protocol.errors import Refusal
from ..protocol.values import BotLevel
from . import host, seat_queue, series
from .room import UNNAMED, Player, Room, Seat
from .rules import Rules
from .settings import amend, custom_seed


def create(blank: Room, creator: Player, changes: Mapping[str, object], *, seated: bool) -> Room:
    settings, seed = amend(blank.settings, changes), custom_seed(None, changes)
    room = replace(blank, settings=settings, host=creator.id, custom_seed=seed)
    return _add_seat(room, _seat_for(creator)) if seated else room


def create_unhosted(blank: Room, host_key: str, changes: Mapping[str, object]) -> Room:
    settings, seed = amend(blank.settings, changes), custom_seed(None, changes)
    return replace(blank, settings=settings, custom_seed=seed, host_key=host_key)


def configure(room: Room, rules: Rules, player: str, changes: Mapping[str, object]) -> Room:
    room = _hosts_lobby(room, player, "change the settings", rules.configurable)
    settings = amend(room.settings, changes)
    if settings.series != room.settings.series:
        room = series.restart(room)
    if settings.seats < len(room.seats):
        sentence = f"{len(room.seats)} seats are taken. Free one first."
        raise Refusal("not_allowed", "seats_taken", sentence)
    return replace(
        room,
        settings=settings,
        custom_seed=custom_seed(room.custom_seed, changes),
        seats=_unready(room.seats),
        start_asked=False,
    )


def sit(room: Room, rules: Rules, player: Player) -> Room:
    """Take a seat, or retake one's own."""
    own = room.seat(player.id, even_if_left=True)
    if own is None:
        seat_queue.require_turn(room, player.id)
    room = seat_queue.leave(room, player.id)
    if own:
        room = _with_seat(room, player.id, left=False)
    elif room.fixed:
        raise Refusal("room_full", "no_seat_free", "This room's seats are fixed. You can watch.")
    elif not room.between_races:
        sentence = "This race has begun. You can watch, and join the next one."
        raise Refusal("room_full", "race_begun", sentence)
    else:
        room = _add_seat(reopen(room), _seat_for(player))
    if room.unseated == player.id:
        room = replace(room, unseated=None)
    room = host.take_back(room, player.id)
    needs_host = rules.has_host and not (room.host or room.host_key)
    return replace(room, host=player.id) if needs_host else room


def stand(room: Room, player: str) -> Room:
    """Give up one's seat, if any. A host stays the host."""
    if not room.seat(player, even_if_left=True):
        return room
    if room.phase in ("racing", "over") or room.fixed:
        return _with_seat(room, player, left=True, ready=False)
    seats = tuple(seat for seat in room.seats if seat.player != player)
    return _in_lobby(replace(room, cancelled=room.cancelled + (room.phase == "countdown")), seats)


def leave(room: Room, player: str, *, for_good: bool = True) -> Room:
    room = seat_queue.leave(stand(room, player), player)
    return host.pass_on(room, for_good=for_good) if room.host == player else room


def close(room: Room) -> Room:
    """Everyone leaves, and it is no longer listed."""
    for seat in room.seats:
        if not seat.strategy:
            room = stand(room, seat.player)
    room = replace(room, closed=True, queue=None, host=None, former_hosts=(), start_asked=False)
    return replace(room, host_key=None, settings=replace(room.settings, public=False))


def require_next_race(room: Room) -> None:
    if room.fixed:
        raise Refusal("not_allowed", "fixed_room", "This room has only the one race.")


def set_ready(room: Room, player: str, *, ready: bool) -> Room:
    require_next_race(room)
    if room.seat(player) is None:
        raise Refusal("not_allowed", "not_seated", "Take a seat first.")
    if room.phase == "countdown":
        return room
    if not ready:
        return replace(_with_seat(room, player, ready=False), start_asked=False)
    if room.phase == "racing":
        sentence = "A race is on. Ask for a rematch to be ready for the next."
        raise Refusal("not_allowed", "race_on", sentence)
    return _with_seat(reopen(room), player, ready=True)


def rematch(room: Room, player: str, *, mid_race: bool) -> Room:
    """One asked for `mid_race` leaves the result standing, even if its stop has ended the race."""
    if room.seat(player) is None and room.host == player and room.between_races:
        return reopen(room)
    if room.seat(player) is not None and (room.phase == "racing" or mid_race):
        return _with_seat(room, player, ready=True)
    return set_ready(room, player, ready=True)


def start(room: Room, player: str) -> Room:
    room = _hosts_lobby(room, player, "start the race")
    if not room.seats:
        raise Refusal("not_allowed", "nobody_seated", "Nobody is seated yet.")
    return replace(room, start_asked=True)


def call_off_start(room: Room) -> Room:
    return replace(room, start_asked=False, seats=_unready(room.seats))


def add_bot(room: Room, rules: Rules, player: str, bot_id: str, level: BotLevel) -> Room:
    room = _hosts_lobby(room, player, "seat a bot", rules.configurable)
    taken = {seat.name for seat in room.seats}
    names = (f"{level.title()} Bot {number}".removesuffix(" 1") for number in range(1, 10))
    name = next(name for name in names if name not in taken)
    return _add_seat(room, Seat(bot_id, name, bot=True, strategy=level, ready=True))


def remove(room: Room, rules: Rules, player: str, other: str, watching: Container[str]) -> Room:
    """Put a player or a spectator out for good, or take a bot away."""
    is_watching = other in watching or other in room.queued()
    if player == room.host != other and is_watching and not room.seat(other):
        return host.bar(seat_queue.leave(room, other), other)
    room = _hosts_lobby(room, player, "remove a player", rules.configurable)
    if other == player:
        sentence = "You cannot remove yourself. Leave the room instead."
        raise Refusal("not_allowed", "cannot_remove_self", sentence)
    seat = room.seat(other)
    if seat is None:
        raise Refusal("not_allowed", "no_such_seat", "That player has no seat here.")
    return stand(room if seat.strategy else host.bar(room, other), other)


def unseat(room: Room, rules: Rules, player: str, other: str) -> Room:
    """Free a seat, or a place in the queue. Whoever had it stays to watch, and may take another."""
    if player == room.host and other in room.queued():
        return seat_queue.leave(room, other)
    room = _hosts_lobby(room, player, "unseat a player", rules.configurable)
    if room.seat(other) is None:
        raise Refusal("not_allowed", "no_such_seat", "That player has no seat here.")
    return stand(replace(room, unseated=other), other)


def reopen(room: Room) -> Room:
    """Return to the lobby if the race is over. A custom seed is public by then, so it goes."""
    if room.phase != "over":
        return room
    if room.series_winner:
        room = series.restart(room)
    seats = tuple(
        replace(seat, rating_change=None, rating_note=None, hinted=False, first_try=False)
        for seat in room.seats
        if not seat.left
    )
    return _in_lobby(replace(room, custom_seed=None), seats)


def without_names(room: Room) -> Room:
    """Release 0.1 kept people's names in their seats."""
    seats = (replace(seat, name=UNNAMED) if seat.person else seat for seat in room.seats)
    return replace(room, seats=tuple(seats))


def note_hint(room: Room, player: str) -> Room:
    return _with_seat(room, player, hinted=True) if room.phase == "racing" else room


def _in_lobby(room: Room, seats: tuple[Seat, ...]) -> Room:
    return replace(series.reseat(room, seats), phase="lobby", setup=None, start_asked=False)


def _hosts_lobby(room: Room, player: str, action: str, allowed: bool = True) -> Room:
    host.require_host(room, player, action)
    if not room.between_races:
        raise Refusal("not_allowed", "race_on", f"You can {action} once this race is over.")
    host.require_allowed(allowed, action)
    return reopen(room)


def _seat_for(player: Player) -> Seat:
    return Seat(player.id, UNNAMED, bot=player.bot, rating=player.rating)


def _add_seat(room: Room, seat: Seat) -> Room:
    if len(room.seats) >= room.settings.seats:
        raise Refusal("room_full", "no_seat_free", "Every seat is taken. You can watch instead.")
    return series.reseat(room, (*room.seats, seat))


def _with_seat(room: Room, player: str, **changes: Any) -> Room:
    seats = (replace(seat, **changes) if seat.player == player else seat for seat in room.seats)
    return replace(room, seats=tuple(seats))


def _unready(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """The server's own bots are always ready."""
    return tuple(replace(seat, ready=seat.strategy is not None) for seat in seats)


def deal_cards(room: Room) -> Room:
    """End the countdown. From here on, `ready` means ready for the next race."""
    return replace(series.begin_race(room), phase="racing", cancelled=0, seats=_unready(room.seats))
