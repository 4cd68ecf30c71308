"""The JSON behind profiles, the leaderboard, the list of rooms, TV and records."""

from typing import Any

from ..live.registry import Registry
from ..players.profile import ESTABLISHED, OPPONENTS_NEEDED, as_shown, rating_history, read_profile
from ..protocol.messages import RoomView
from ..rooms.codes import no_such_room, read_code
from ..rooms.names import ANONYMOUS, told_apart
from ..rooms.record import people_in, renamed
from ..rooms.room import is_player_id
from ..rooms.views import watch_only
from ..store import directory, players, records
from ..store.client import Store
from ..store.players import Account


async def profile(store: Store, player: str, seed: str = "") -> dict[str, Any] | None:
    account = await players.account(store, player) if is_player_id(player) else None
    if account is None:
        return None
    kept = as_shown(read_profile(account), store.now(), seed)
    oldest = store.now() - store.timings.record_kept
    (games, won), latest = kept.practice, kept.latest_best
    return _summary(account) | {
        "races": kept.races,
        "wins": kept.wins,
        "practice": {"games": games, "wins": won},
        "ratings": rating_history(kept),
        "bots_beaten": kept.bots_beaten,
        "latest_best": latest and {"race": latest[0], "previous_ms": latest[1]},
        "best_times": [time | await _availability(store, time["race"]) for time in kept.best_times],
        "recent": [await _as_sealed_now(store, r) for r in kept.recent if r["at"] > oldest],
    }


async def leaderboard(store: Store) -> dict[str, Any]:
    leaders = [_summary(account) for account in await players.leaders(store)]
    return {"players": leaders, "established": ESTABLISHED, "opponents": OPPONENTS_NEEDED}


async def rooms(store: Store) -> dict[str, Any]:
    listed = await directory.public_rooms(store)
    people = {seat.get("person") for room in listed for seat in room["seats"]} - {None}
    names = await players.names(store, people)
    for room in listed:
        for seat in room["seats"]:
            if person := seat.pop("person", None):
                seat["name"] = names.get(person, ANONYMOUS)
        shown = told_apart((seat["name"], False) for seat in room["seats"])
        room["seats"] = [
            seat | {"name": name} for seat, name in zip(room["seats"], shown, strict=True)
        ]
    return {"rooms": listed}


async def room(store: Store, registry: Registry, typed: str) -> RoomView:
    """What a spectator who joined now would be sent. Raises Refusal."""
    link = read_code(typed)
    with registry.open(await directory.room_at(store, link)) as live:
        await live.replica.sync()
        stored = live.state.room
        if link not in (stored.public_code, stored.watch_code) or stored.closed:
            raise no_such_room()
        shown = live.audience.spectators_room()
        return watch_only(shown, link) if link == stored.watch_code else shown


async def tv(store: Store) -> dict[str, Any]:
    """The best public race on now, and races to replay."""
    live = (
        room["code"]
        for room in await directory.public_rooms(store)
        if room["phase"] in ("countdown", "racing") and room["settings"]["boards"] != "hidden"
    )
    return {"room": next(live, None), "replays": await records.replays(store)}


async def with_present_names(store: Store, record: str) -> str:
    return renamed(record, await players.names(store, people_in(record)), store.name_filter.allows)


async def _availability(store: Store, race: str) -> dict[str, Any]:
    found = await records.find(store, race)
    return {"revealed_at": found and found.sealed_until, "expired": found is None}


async def _as_sealed_now(store: Store, race: dict[str, Any]) -> dict[str, Any]:
    """A record may be opened before the time that was set for it."""
    if (race.get("revealed_at") or 0) <= store.now():
        return race
    return race | {"revealed_at": (await _availability(store, race["race"]))["revealed_at"]}


def _summary(account: Account) -> dict[str, Any]:
    kept = read_profile(account)
    rating = {"rating": kept.rating, "rated_races": kept.rated_races}
    return {"player": account.id, "name": account.name, **rating}
