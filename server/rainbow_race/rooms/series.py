"""A series lasts while the same people race, though they may come and go between races."""

from msgspec.structs import replace

from .room import Room, Seat


def reseat(room: Room, seats: tuple[Seat, ...]) -> Room:
    """With a newcomer seated the score shows as nil, but it is lost only if they race."""
    score = dict(room.series_score) or {seat.player: seat.wins for seat in room.seats}
    seated = {seat.player for seat in seats}
    goes_on = seated <= score.keys()
    seats = tuple(replace(seat, wins=score[seat.player] if goes_on else 0) for seat in seats)
    kept = room.settings.series > 1 and any(score.values()) and seated != score.keys()
    return replace(room, seats=seats, series_score=tuple(score.items()) if kept else ())


def restart(room: Room) -> Room:
    return replace(room, seats=tuple(replace(seat, wins=0) for seat in room.seats), series_score=())
