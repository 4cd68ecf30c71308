"""Who is the host, and whom they let in. Each function returns the next room, or raises Refusal."""

import hmac
from collections.abc import Container

from msgspec.structs import replace

from ..protocol.errors import Refusal
from .codes import no_such_room
from .room import Room

MOST_REMOVED = 200
MOST_FORMER_HOSTS = 8


def require_host(room: Room, player: str, action: str) -> None:
    if room.host != player:
        raise Refusal("not_allowed", "not_host", f"Only the host can {action}.")


def require_allowed(allowed: bool, action: str) -> None:
    if not allowed:
        raise Refusal("not_allowed", "fixed_room", f"Nobody can {action} in this kind of room.")


def admit(room: Room, player: str, link: str | None) -> None:
    """`link` is the code that they came by. An old one works only for the room's own people."""
    if room.closed:
        raise Refusal("not_allowed", "room_closed", "The operator has closed this room.")
    if player in room.removed:
        raise Refusal("not_allowed", "removed", "The host has removed you from this room.")
    if only_watches(room, link):
        if has_place(room, player):
            sentence = "You have a place in this room already. This link is for others to watch by."
            raise Refusal("not_allowed", "has_place", sentence)
    elif link not in (None, room.public_code) and not belongs(room, player):
        raise no_such_room()


def only_watches(room: Room, link: str | None) -> bool:
    return link is not None and link == room.watch_code


def belongs(room: Room, player: str) -> bool:
    return room.seat(player) is not None or player in (room.host, *room.former_hosts)


def has_place(room: Room, player: str) -> bool:
    return belongs(room, player) or player in room.queued()


def only_for_watching() -> Refusal:
    sentence = "This link is only for watching. Ask the host for an invitation to race."
    return Refusal("room_full", "watch_only", sentence)


def pass_on(room: Room, *, for_good: bool) -> Room:
    """The host has gone. Unless that is `for_good`, the room is theirs again when they return."""
    successors = [seat for seat in room.seats if not seat.left and seat.strategy is None]
    successors.sort(key=lambda seat: (seat.bot, seat.away_since is not None))
    former = room.former_hosts if for_good or not room.host else (*room.former_hosts, room.host)
    return _hosted_by(room, successors[0].player if successors else None, former)


def take_back(room: Room, player: str) -> Room:
    if player not in room.former_hosts:
        return room
    return _hosted_by(room, player, room.former_hosts[: room.former_hosts.index(player)])


def claim(room: Room, player: str, key: str) -> Room:
    """The host's key outranks whoever is the host, and whatever they have done."""
    if not (room.host_key and hmac.compare_digest(key.encode(), room.host_key.encode())):
        sentence = "That host's link does not work for this room. Ask for a new one."
        raise Refusal("not_allowed", "wrong_host_key", sentence)
    removed = tuple(other for other in room.removed if other != player)
    return _hosted_by(replace(room, removed=removed), player, ())


def relink(room: Room, player: str, link: str, caster_key: str) -> Room:
    """The host's link ends with the others, unless this host only stands in for its holder."""
    require_host(room, player, "change the room's links")
    host_key = room.host_key if room.former_hosts else None
    # Everyone else in the queue is a spectator, and so is put out.
    queue = room.queue and tuple(each for each in room.queue if each.player == player)
    return replace(
        room, link=link, watch_code=None, caster_key=caster_key, host_key=host_key, queue=queue
    )


def hand_over(room: Room, player: str, other: str, watching: Container[str]) -> Room:
    require_host(room, player, "hand the room over")
    seat = room.seat(other)
    if not (other in watching or (seat and not seat.bot)):
        raise Refusal("not_allowed", "no_such_person", "That person is not in this room.")
    # Someone who only stands in for an absent host cannot give that host's claim away.
    return _hosted_by(room, other, room.former_hosts)


def bar(room: Room, player: str) -> Room:
    return replace(room, removed=(*room.removed, player)[-MOST_REMOVED:])


def _hosted_by(room: Room, host: str | None, former: tuple[str, ...]) -> Room:
    return replace(room, host=host, host_away_since=None, former_hosts=former[:MOST_FORMER_HOSTS])
