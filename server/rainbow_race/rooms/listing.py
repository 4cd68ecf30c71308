"""A public room's line in the list of rooms, and its place there."""

from msgspec.structs import astuple

from ..protocol.values import Settings
from .lifecycle import Presence
from .room import Room
from .state import State


def listing(room: Room) -> dict[str, object] | None:
    """Names are filled in as it is served, for each seat that has a `person`."""
    seats = [seat for seat in room.seats if not seat.left]
    if not room.settings.public or not (seats or room.host):
        return None
    return {
        "code": room.public_code,
        "phase": room.phase,
        "settings": Settings(*astuple(room.settings)),
        "custom": room.custom_seed is not None,
        "kind": room.kind,
        "seats": [
            {
                "name": seat.alias or seat.name,
                "bot": seat.bot,
                "rating": seat.rating,
                "person": None if seat.alias else seat.person,
            }
            for seat in seats
        ],
    }


def rank(room: Room) -> int:
    """The best race to watch is highest, and the lobby nearest to a start lowest.

    Races go by visible boards, then by having several people, their best rating and their number.
    """
    people = [seat for seat in room.seats if not (seat.bot or seat.left)]
    if room.between_races:
        free = room.settings.seats - sum(not seat.left for seat in room.seats)
        return free - 9 if free else 0
    rating = max((max(seat.rating or 0, 0) for seat in people), default=0)
    visible, several = room.settings.boards != "hidden", len(people) > 1
    return 1 + len(people) + 10 * rating + 10**6 * several + 10**7 * visible


def is_attended(state: State, presence: Presence) -> bool:
    """Spectators alone keep no room listed, or TV would keep an abandoned race on for itself."""
    racing = {s.player for s in state.room.seats if not s.strategy and state.is_racing(s.player)}
    return bool(presence.players & racing if racing else presence.players)
