"""A queue for a room's seats, in which the winner stays on.

Nobody is seated by the server. A free seat is kept for the next person for a short time, and they
take it by joining as a racer. So someone who has wandered off holds nobody up for long.
"""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from ..config import Timings
from ..protocol.errors import Refusal
from . import series
from .room import Queued, Room

MOST_QUEUED = 50


def switch(room: Room, *, on: bool) -> Room:
    return replace(room, queue=(room.queue or ()) if on else None)


def join(room: Room, player: str) -> Room:
    """Raises Refusal."""
    if room.queue is None:
        raise Refusal("not_allowed", "no_queue", "This room has no queue for its seats.")
    if room.seat(player) or player in room.queued():
        return room
    if len(room.queue) >= MOST_QUEUED:
        raise Refusal("room_full", "queue_full", "The queue is full. Try again after this race.")
    return replace(room, queue=(*room.queue, Queued(player)))


def leave(room: Room, player: str) -> Room:
    if player not in room.queued():
        return room
    return replace(room, queue=tuple(each for each in room.queue or () if each.player != player))


def require_turn(room: Room, player: str) -> None:
    """Raises Refusal unless a seat is left for them once all who are ahead have one."""
    if room.queue is None:
        return
    turns = [each for each in room.queue if each.turn_ends_at]
    others = [each for each in room.queue if each.is_waiting and not each.turn_ends_at]
    order = [each.player for each in (*turns, *others)]
    ahead = order.index(player) if player in order else len(order)
    if not room.between_races or ahead >= _free_seats(room):
        sentence = "There is a queue for the seats here. Watch, and join it."
        raise Refusal("room_full", "must_queue", sentence)


def is_waited_for(room: Room) -> bool:
    return any(each.is_waiting for each in room.queue or ())


def give_way(lobby: Room, over: Room, places: Sequence[int | None], winner: int | None) -> Room:
    """After a race, or a whole series, free a seat for each person who waits.

    The worst placed go first, and of equals the one who has sat longest. They join the queue.
    """
    if not lobby.queue or (over.settings.series > 1 and not over.series_winner):
        return lobby
    wanted = sum(each.is_waiting for each in lobby.queue) - _free_seats(lobby)
    # In a room of one seat there is nobody to beat, and everyone takes a turn.
    stays = winner if lobby.settings.seats > 1 else None
    order = sorted(range(len(over.seats)), key=lambda index: -(places[index] or 0))
    losers = [lobby.seat(over.seats[index].player) for index in order if index != stays]
    going = [seat for seat in losers if seat][: max(wanted, 0)]
    if not going:
        return lobby
    people = [seat for seat in reversed(going) if not seat.strategy]
    queue = (*lobby.queue, *(Queued(seat.player, away_since=seat.away_since) for seat in people))
    room = series.reseat(lobby, tuple(seat for seat in lobby.seats if seat not in going))
    return replace(room, queue=queue, start_asked=False)


def advance(room: Room, present: Container[str], now: int, timings: Timings) -> Room:
    """Between races, drop whoever is gone or has let their turn pass, and give out turns."""
    if not room.queue:
        return room
    noted = [
        replace(each, away_since=None if each.player in present else each.away_since or now)
        for each in room.queue
    ]
    queue = [each for each in noted if now < (_dropped_at(each, timings) or now + 1)]
    waiting = sorted((e for e in queue if e.is_waiting), key=lambda e: e.turn_ends_at is None)
    turns = waiting[: _free_seats(room)] if room.phase == "lobby" else []
    ends = {each.player: each.turn_ends_at or now + timings.turn for each in turns}
    return replace(room, queue=tuple(replace(e, turn_ends_at=ends.get(e.player)) for e in queue))


def without_turns(room: Room) -> Room:
    """The race starts without them, and they keep their places."""
    queue = room.queue and tuple(replace(each, turn_ends_at=None) for each in room.queue)
    return replace(room, queue=queue)


def drops_due(room: Room, timings: Timings) -> list[int]:
    queue = room.queue or () if room.between_races else ()
    return [due for each in queue if (due := _dropped_at(each, timings))]


def _dropped_at(queued: Queued, timings: Timings) -> int | None:
    return queued.turn_ends_at or (queued.away_since and queued.away_since + timings.seat_kept)


def _free_seats(room: Room) -> int:
    return room.settings.seats - sum(not seat.left for seat in room.seats)
