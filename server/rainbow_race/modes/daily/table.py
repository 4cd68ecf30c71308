"""One day's deal, who has tried it, and its table."""

from datetime import UTC, datetime
from typing import Any

from ...rooms.room import Deal, Room
from ...rooms.state import Run
from ...store import keys, players
from ...store.client import Store
from ...store.transaction import Transaction

SHOWN = 50
DAYS_KEPT = 2
"""Past the day on which its deal is revealed."""
ARCHIVE = f"{keys.PREFIX}daily:archive"
"""Sorted set: the seed of each day on which someone played, by day."""
DAYS_ARCHIVED = 366

_UNFINISHED = 10**10
_PER_CARD = 10**7


class Day:
    def __init__(self, store: Store, number: int) -> None:
        """Days are counted from 1970."""
        self.number, self._store, timings = number, store, store.timings
        self.date = datetime.fromtimestamp(number * timings.day / 1000, UTC).date().isoformat()
        self.ends_at = (number + 1) * timings.day
        self.secret_until = self.ends_at + timings.daily_try
        """A try begun in the day's last moment has ended by then."""
        self._expiry = self.secret_until + DAYS_KEPT * timings.day
        # The deal; hashes of each player's first try and of its room; a sorted set of standings.
        self._deal, self._tries, self._rooms, self._table = (
            f"{keys.PREFIX}daily:{number}:{part}" for part in ("deal", "tries", "rooms", "table")
        )

    @classmethod
    def at(cls, store: Store, time: int) -> "Day":
        return cls(store, time // store.timings.day)

    async def deal(self) -> Deal | None:
        text = await self._store.call("GET", self._deal)
        return None if text is None else Deal(*text.split(" ", 1))

    async def offer(self, deal: Deal) -> Deal | None:
        """The day's deal: this one, unless another process has offered one first."""
        text = f"{deal.seed} {deal.solution}"
        await self._store.call("SET", self._deal, text, "NX", "PXAT", self._expiry)
        return await self.deal()

    async def begin_try(self, transaction: Transaction, player: str, room: Room) -> bool:
        """Whether this is the try that counts, in which case the transaction notes it."""
        assert room.setup
        too_late = room.setup.starts_at >= self.ends_at
        noted = await self._store.call("HGET", self._tries, player)
        # On a cluster the note is made first, so this room may have made it and then not begun.
        if too_late or (noted and await self.room_of(player) != room.code):
            return False
        transaction.require(noted, "HGET", self._tries, player)
        for key, value in ((self._tries, room.setup.id), (self._rooms, room.code)):
            transaction.write("HSET", key, player, value)
            transaction.write("PEXPIREAT", key, self._expiry)
        transaction.write("ZADD", ARCHIVE, self.number, room.setup.deal.seed)
        transaction.write("ZREMRANGEBYRANK", ARCHIVE, 0, -DAYS_ARCHIVED - 1)
        return True

    async def take_back_try(self, player: str, race: str) -> None:
        """If it was noted for this race, which never began."""
        transaction = Transaction()
        transaction.require(race, "HGET", self._tries, player)
        for key in (self._tries, self._rooms):
            transaction.write("HDEL", key, player)
        await transaction.commit(self._store)

    async def room_of(self, player: str) -> str | None:
        """Where the player's first try is, until it is in the table."""
        code: str | None = await self._store.call("HGET", self._rooms, player)
        return code

    async def enter(self, player: str, run: Run) -> None:
        """Put a first try in the table, unless the player has been forgotten since it began."""
        if race := await self._store.call("HGET", self._tries, player):
            transaction = Transaction()
            transaction.require(race, "HGET", self._tries, player)
            transaction.write("ZADD", self._table, _standing(run), player)
            transaction.write("HDEL", self._rooms, player)
            transaction.write("PEXPIREAT", self._table, self._expiry)
            await transaction.commit(self._store)

    async def forget(self, player: str) -> None:
        await self._store.call("HDEL", self._tries, player)
        await self._store.call("HDEL", self._rooms, player)
        await self._store.call("ZREM", self._table, player)

    async def table(self, viewer: str | None) -> dict[str, Any]:
        """The day's best tries, and the viewer's own. Nothing in it tells of the cards too soon."""
        store, key = self._store, self._table
        flat = await store.call("ZRANGE", key, 0, SHOWN - 1, "WITHSCORES")
        standings = dict(zip(flat[::2], flat[1::2], strict=True))
        places = {player: place for place, player in enumerate(standings, 1)}
        shown = list(standings)
        if viewer and (rank := await store.call("ZRANK", key, viewer)) is not None:
            standings[viewer], places[viewer] = await store.call("ZSCORE", key, viewer), rank + 1
        names = await players.names(store, standings)
        races = await store.call("HMGET", self._tries, *names) if names else []
        rows = {}
        for (player, name), race in zip(names.items(), races, strict=True):
            best, time_ms = _read_standing(int(float(standings[player] or 0)))
            who = {"place": places[player], "player": player, "name": name}
            rows[player] = who | {"best": best, "time_ms": time_ms, "race": race}
        deal = await self.deal() if self.secret_until <= store.now() else None
        return {
            "date": self.date,
            "ends_at": self.ends_at,
            "revealed_at": self.secret_until,
            "seed": deal.seed if deal else None,
            "players": await store.call("ZCARD", key),
            "table": [rows[player] for player in shown if player in rows],
            "tried": bool(viewer and await store.call("HEXISTS", self._tries, viewer)),
            "you": rows.get(viewer or ""),
        }


async def archive(store: Store) -> list[dict[str, str]]:
    """The deals that have been revealed, newest first."""
    flat = await store.call("ZRANGE", ARCHIVE, 0, -1, "REV", "WITHSCORES")
    days = zip((Day(store, int(number)) for number in flat[1::2]), flat[::2], strict=True)
    return [
        {"date": day.date, "seed": seed} for day, seed in days if day.secret_until <= store.now()
    ]


def _standing(run: Run) -> int:
    """A try as one number, lower being better: finishers by time, then the rest by best score."""
    return run.ms if run.game.won else _UNFINISHED + (52 - run.best) * _PER_CARD + run.best_ms


def _read_standing(number: int) -> tuple[int, int | None]:
    """The best score, and the time if the try finished."""
    if number < _UNFINISHED:
        return 52, number
    return 52 - (number - _UNFINISHED) // _PER_CARD, None
