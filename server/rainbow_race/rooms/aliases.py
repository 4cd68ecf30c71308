"""Made-up names that stand in for people's own, in one room, because its host asked."""

from collections.abc import Collection, Container
from hashlib import sha256

from msgspec.structs import replace

from ..protocol.errors import Refusal
from .names import MADE_UP_NAMES
from .room import Queued, Room, Seat

MOST_HIDDEN = 200


def hide(room: Room, other: str, watching: Container[str], *, hidden: bool) -> Room:
    """It lasts if they rename themselves, or go and come back."""
    if hidden == (other in room.hidden_names):
        return room
    if not hidden:
        return replace(room, hidden_names=tuple(p for p in room.hidden_names if p != other))
    if other not in room.named() and other not in watching:
        raise Refusal("not_allowed", "no_such_person", "That person is not in this room.")
    return replace(room, hidden_names=(*room.hidden_names, other)[-MOST_HIDDEN:])


def assign(room: Room, before: Room) -> Room:
    """Give an alias to everyone who needs one, and to nobody else. Those of `before` are kept."""
    known = _given(before)
    if not (known or room.made_up_names or room.hidden_names):
        return room
    aliases = choose(room, room.named(), known)
    seats = tuple(replace(seat, alias=aliases.get(seat.player)) for seat in room.seats)
    queue = room.queue and tuple(replace(q, alias=aliases.get(q.player)) for q in room.queue)
    return replace(room, seats=seats, queue=queue)


def as_now(earlier: Room, present: Room) -> Room:
    """An earlier room with the names that it would have now, for those who see it late."""
    asked = replace(earlier, made_up_names=present.made_up_names, hidden_names=present.hidden_names)
    return assign(asked, replace(present, seats=(*earlier.seats, *present.seats)))


def choose(
    room: Room, people: Collection[str], known: dict[str, str] | None = None
) -> dict[str, str]:
    """An alias for each of these people who needs one. No two are alike while names remain."""
    known = _given(room) if known is None else known
    needing = [p for p in people if room.made_up_names or p in room.hidden_names]
    aliases = {person: known[person] for person in needing if person in known}
    taken = set(known.values())
    for person in needing:
        if person not in aliases:
            aliases[person] = name = _first_free(room, person, taken)
            taken.add(name)
    return aliases


def _given(room: Room) -> dict[str, str]:
    places: list[Seat | Queued] = [*room.seats, *(room.queue or ())]
    return {place.player: place.alias for place in places if place.alias}


def _first_free(room: Room, person: str, taken: Container[str]) -> str:
    """Someone who comes back mostly gets the same name again, and another in another room."""
    # Names that followed from the room's code would let it be worked out from them.
    digest = sha256(f"{room.caster_key} {person}".encode()).digest()
    start = int.from_bytes(digest) % len(MADE_UP_NAMES)
    names = MADE_UP_NAMES[start:] + MADE_UP_NAMES[:start]
    return next((name for name in names if name not in taken), names[0])
