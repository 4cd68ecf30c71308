"""A series lasts while the same people race, though they may come and go between races."""

from msgspec.structs import replace

from .room import Room, Seat


def reseat(room: Room, seats: tuple[Seat, ...]) -> Room:
    """With a newcomer seated the score shows as nil, but it is lost only if they race."""
    score = dict(room.series_score)
    if not (score and _has_newcomer(room)):
        score |= {seat.player: seat.wins for seat in room.seats}
    seated = {seat.player for seat in seats}
    goes_on = seated <= score.keys()
    seats = tuple(replace(seat, wins=score[seat.player] if goes_on else 0) for seat in seats)
    kept = room.settings.series > 1 and any(score.values()) and seated != score.keys()
    return replace(room, seats=seats, series_score=tuple(score.items()) if kept else ())


def begin_race(room: Room) -> Room:
    """Whoever sits the race out keeps their wins, unless someone new is in it."""
    return replace(room, series_score=()) if _has_newcomer(room) else room


def counts_win(room: Room) -> bool:
    """Playing alone while the others are away takes nobody nearer to winning their series."""
    return len(room.seats) > 1 or not room.series_score


def restart(room: Room) -> Room:
    return replace(room, seats=tuple(replace(seat, wins=0) for seat in room.seats), series_score=())


def _has_newcomer(room: Room) -> bool:
    return not {seat.player for seat in room.seats} <= dict(room.series_score).keys()
