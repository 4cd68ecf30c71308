"""How many days in a row a player has played the daily deal."""

from typing import NamedTuple

from ...store import keys, players
from ...store.client import Store


class Streak(NamedTuple):
    last_day: int = 0
    days: int = 0
    longest: int = 0

    @classmethod
    def read(cls, text: str | None) -> "Streak":
        return cls(*map(int, (text or "").split()[:3]))


def key(player: str) -> str:
    return f"{keys.PREFIX}streak:{player}"


async def extend(store: Store, player: str, day: int) -> None:
    """Does nothing if that day, or a later one, has been counted."""
    while account := await players.account(store, player):
        streak = Streak.read(text := await store.call("GET", key(player)))
        if day <= streak.last_day:
            return
        days = streak.days + 1 if day == streak.last_day + 1 else 1
        longer = " ".join(map(str, Streak(day, days, max(days, streak.longest))))
        transaction = players.while_unchanged(account)
        transaction.require(text, "GET", key(player))
        transaction.write("SET", key(player), longer, "PX", store.timings.player_kept)
        if await transaction.commit(store):
            return


async def as_of(store: Store, player: str, today: int) -> dict[str, int]:
    """A streak stands until a whole day has been missed."""
    streak = Streak.read(await store.call("GET", key(player)))
    return {"days": streak.days if streak.last_day >= today - 1 else 0, "longest": streak.longest}
