"""The runs that wait for an opponent.

A sorted set holds them by rating. Each player has a hash with their latest room, and with a field
for each run of theirs that is being made or is waiting.
"""

from typing import NamedTuple

from ...rooms.room import RaceSetup
from ...store import keys, scan
from ...store.client import Store
from ...store.transaction import Transaction

MOST_WAITING = 3
"""For each player."""
LATEST_ROOM = "room"


class Waiting(NamedTuple):
    player: str
    race: str
    until: int
    """When its deal is revealed."""

    @classmethod
    def read(cls, text: str) -> "Waiting":
        player, race, until = text.split()[:3]
        return cls(player, race, int(until))

    @property
    def text(self) -> str:
        return f"{self.player} {self.race} {self.until}"


class Own(NamedTuple):
    room: str | None
    runs: list[Waiting]


def pool(*, bots: bool) -> str:
    """A race with a bot in it is unrated, so bots must not use up people's runs."""
    return f"{keys.PREFIX}{{runs}}:waiting{':bots' if bots else ''}"


def key(player: str) -> str:
    return f"{keys.PREFIX}{{runs}}:of:{player}"


async def own(store: Store, player: str) -> Own:
    flat = await store.call("HGETALL", key(player))
    fields = dict(zip(flat[::2], flat[1::2], strict=True))
    room = fields.pop(LATEST_ROOM, None)
    return Own(room, [Waiting.read(text) for text in fields.values()])


async def nearest(
    store: Store, waiting: str, player: str, rating: int
) -> tuple[Waiting, str] | None:
    """Someone else's run, and its score in the pool."""
    page = ("LIMIT", 0, MOST_WAITING + 1, "WITHSCORES")
    flat = await store.call("ZRANGE", waiting, rating, "+inf", "BYSCORE", *page)
    flat += await store.call("ZRANGE", waiting, rating, "-inf", "BYSCORE", "REV", *page)
    runs = zip(map(Waiting.read, flat[::2]), flat[1::2], strict=True)
    others = [(run, score) for run, score in runs if run.player != player]
    return min(others, key=lambda each: (abs(int(each[1]) - rating), each[0].until), default=None)


def entering(store: Store, player: str, previous: str | None, room: str) -> Transaction:
    """The new room's claim, so that two taps never lead to two rooms."""
    transaction = Transaction()
    transaction.require(previous, "HGET", key(player), LATEST_ROOM)
    transaction.write("HSET", key(player), LATEST_ROOM, room)
    transaction.write("PEXPIRE", key(player), store.timings.run_kept + store.timings.room_kept)
    return transaction


def begin(transaction: Transaction, player: str, setup: RaceSetup) -> None:
    run = Waiting(player, setup.id, setup.shared_until or 0)
    transaction.write("HSET", key(player), run.race, f"{run.text} unfinished")


async def offer(store: Store, waiting: str, run: Waiting, rating: int) -> None:
    """Does nothing if the run has been offered before, or its player has been deleted."""
    transaction = Transaction()
    transaction.require(f"{run.text} unfinished", "HGET", key(run.player), run.race)
    transaction.write("HSET", key(run.player), run.race, run.text)
    transaction.write("ZADD", waiting, rating, run.text)
    transaction.write("PEXPIRE", waiting, store.timings.run_kept)
    await transaction.commit(store)


def withdraw(transaction: Transaction, run: Waiting) -> Transaction:
    transaction.write("HDEL", key(run.player), run.race)
    for bots in (False, True):
        transaction.write("ZREM", pool(bots=bots), run.text)
    return transaction


async def withdraw_all(store: Store) -> int:
    """Returns how many were waiting. Each stays sealed for its time, as if nobody had taken it."""
    waiting = 0
    for bots in (False, True):
        waiting += await store.call("ZCARD", pool(bots=bots))
        await store.call("DEL", pool(bots=bots))
    async for own_runs in scan.keys_like(store, key("*")):
        await store.call("DEL", own_runs)
    return waiting


async def forget(store: Store, player: str) -> None:
    transaction = Transaction()
    for run in (await own(store, player)).runs:
        withdraw(transaction, run)
    transaction.write("DEL", key(player))
    await transaction.commit(store)
