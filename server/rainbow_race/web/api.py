"""The JSON behind profiles, the leaderboard and TV."""

from typing import Any

from ..players.profile import ESTABLISHED, read_profile
from ..rooms.room import is_player_id
from ..store import directory, players, records
from ..store.client import Store
from ..store.players import Account


async def profile(store: Store, player: str) -> dict[str, Any] | None:
    account = await players.account(store, player) if is_player_id(player) else None
    if account is None:
        return None
    kept, oldest = read_profile(account.profile), store.now() - store.timings.record_kept
    return _summary(account) | {
        "races": kept.races,
        "wins": kept.wins,
        "best_times": kept.best_times,
        "recent": [race for race in kept.recent if race["at"] > oldest],
    }


async def leaderboard(store: Store) -> dict[str, Any]:
    leaders = [_summary(account) for account in await players.leaders(store)]
    return {"players": leaders, "established": ESTABLISHED}


async def tv(store: Store) -> dict[str, Any]:
    """The best public race on now, by its people and then their ratings, and races to replay."""
    live = [
        room
        for room in await directory.public_rooms(store)
        if room["phase"] in ("countdown", "racing") and room["settings"]["boards"] != "hidden"
    ]
    best = max(live, key=_appeal, default=None)
    return {"room": best and best["code"], "replays": await records.replays(store)}


def _appeal(room: dict[str, Any]) -> tuple[bool, int, int]:
    people = [seat for seat in room["seats"] if not seat["bot"]]
    return len(people) > 1, max((seat["rating"] or 0 for seat in people), default=0), len(people)


def _summary(account: Account) -> dict[str, Any]:
    kept = read_profile(account.profile)
    rating = {"rating": kept.rating, "rated_races": kept.rated_races}
    return {"player": account.id, "name": account.name, **rating}
