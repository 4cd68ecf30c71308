"""Players and the leaderboard. A token is all there is to an identity, so only its hash is kept."""

import secrets
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple
from zlib import crc32

from ..rooms.room import UNNAMED
from . import keys, notices
from .client import Store
from .scripts import FIELDS, Script
from .transaction import Transaction

LEADERS_KEPT = 1000
LEADERS_SHOWN = 50

_NEW_PLAYER = Script("lua/new_player.lua", when_full=False)
_SIGN_IN, _PLAYERS = Script("lua/sign_in.lua"), Script("lua/players.lua")


class Account(NamedTuple):
    id: str
    name: str
    profile: str = ""
    more: str = ""
    """The profile's two parts as stored, which a change to it must still find there."""
    chosen_name: str = ""
    """As stored. `name` is a stand-in while the filter does not allow this one."""


async def create(store: Store, name: str) -> tuple[Account, str]:
    """A new player, and their token."""
    token = secrets.token_urlsafe(24)
    player, digest = _identify(token)
    await store.run(_NEW_PLAYER, [keys.player(player)], digest, name, store.timings.stranger_kept)
    return Account(player, name, chosen_name=name), token


async def sign_in(store: Store, token: str, new_name: str | None) -> Account | None:
    """The token's player, renamed if a name is given; None if the store does not know them."""
    player, digest = _identify(token)
    kept = (store.timings.player_kept, store.timings.stranger_kept)
    found = await store.run(_SIGN_IN, [keys.player(player)], digest, new_name or "", *kept)
    if found and found.pop():
        await notices.changed(store, player)
    return _account(store, player, *found) if found else None


async def names(store: Store, players: Iterable[str]) -> dict[str, str]:
    """The one place that a name is read from. A deleted player is left out."""
    players = list(players)
    found = await store.run_on_each(FIELDS, [*map(keys.player, players)], "name")
    return {p: _shown(store, p, name) for p, name in zip(players, found, strict=True) if name}


async def accounts(store: Store, players: Iterable[str]) -> dict[str, Account]:
    """Those of the players whom the store knows."""
    players = list(players)
    found = await store.run_on_each(_PLAYERS, [keys.player(player) for player in players])
    return {p: _account(store, p, *row) for p, row in zip(players, found, strict=True) if row[0]}


async def account(store: Store, player: str) -> Account | None:
    return (await accounts(store, [player])).get(player)


def while_unchanged(account: Account) -> Transaction:
    transaction = Transaction()
    transaction.require(account.chosen_name, "HGET", keys.player(account.id), "name")
    transaction.require(account.profile, "HGET", keys.player(account.id), "profile")
    transaction.require(account.more, "HGET", keys.player(account.id), "more")
    return transaction


def rank(transaction: Transaction, player: str, rating: int) -> None:
    transaction.write("ZADD", keys.LEADERS, rating, player)
    transaction.write("ZREMRANGEBYRANK", keys.LEADERS, 0, -LEADERS_KEPT - 1)


async def leaders(store: Store) -> list[Account]:
    """The best established players, best first."""
    players = await store.call("ZRANGE", keys.LEADERS, 0, LEADERS_SHOWN - 1, "REV")
    found = await accounts(store, players)
    if expired := set(players) - set(found):
        await store.call("ZREM", keys.LEADERS, *expired)
    return list(found.values())


def id_of(token: str) -> str:
    return _identify(token)[0]


def read_id(text: str) -> str:
    """From an id, or a profile's link."""
    return text.strip().rstrip("/").rpartition("/")[2].lower()


def stand_in(player: str) -> str:
    """What a player is called while the filter does not allow their name."""
    return f"{UNNAMED} {crc32(player.encode()) % 9000 + 1000}"


def _shown(store: Store, player: str, name: str) -> str:
    return name if store.name_filter.allows(name) else stand_in(player)


def _account(store: Store, player: str, name: str, profile: str, more: str) -> Account:
    return Account(player, _shown(store, player, name), profile, more, name)


def _identify(token: str) -> tuple[str, str]:
    digest = sha256(token.strip().encode()).hexdigest()
    return digest[:16], digest
