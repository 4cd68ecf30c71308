"""Bans: of a player, and of the guests who are made at that player's address afterwards.

Those who were there before the ban are never touched, since a whole school may share an address.
Addresses are stored only as hashes keyed with the operator's secret, and without it not at all.
"""

import hmac
from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct

from ..protocol.errors import Refusal
from ..store import keys
from ..store.client import Store
from ..store.scripts import Script
from ..store.transaction import Transaction

Newcomers: TypeAlias = Literal["refused", "unnamed", "allowed"]
"""What becomes of new guests at the address. The `unnamed` play under made-up names."""

SEEN_KEPT = 7 * 24 * 3_600_000
MOST_SEEN = 50

_SEEN = Script("lua/seen.lua")


class Ban(Struct, frozen=True):
    player: str
    at: int
    until: int
    address: str
    newcomers: Newcomers


class Bans:
    """This process's copy of them. Each method that asks the store may raise Refusal."""

    def __init__(self, store: Store, secret: str | None) -> None:
        self._store, self._secret = store, secret
        self._of_players: dict[str, Ban] = {}
        self._of_addresses: dict[str, list[Ban]] = {}

    def replace(self, bans: Iterable[Ban]) -> None:
        self._of_players, self._of_addresses = {ban.player: ban for ban in bans}, {}
        for ban in self._of_players.values():
            self._of_addresses.setdefault(ban.address, []).append(ban)

    def digest(self, text: str) -> str:
        return hmac.new((self._secret or "").encode(), text.encode(), "sha256").hexdigest()[:20]

    async def admit(self, player: str, address: str) -> Ban | None:
        """Refuses whoever is banned. Returns any ban that keeps them from choosing names."""
        now, own = self._store.now(), self._of_players.get(player)
        if own and own.until > now:
            sentence = "The operator has banned you from this server for a time."
            raise Refusal("not_allowed", "banned", sentence, wait_ms=own.until - now)
        here = self._of_addresses.get(self.digest(address), []) if self._of_addresses else []
        if not (bans := [ban for ban in here if ban.until > now and ban.newcomers != "allowed"]):
            return None
        name, since = await self._store.call("HMGET", keys.player(player), "name", "since")
        bans = [ban for ban in bans if name is None or int(since or 0) >= ban.at]
        if ends := [ban.until for ban in bans if ban.newcomers == "refused"]:
            sentence = "Someone on your network is banned, so new players must wait for a time."
            raise Refusal("not_allowed", "address_banned", sentence, wait_ms=max(ends) - now)
        return max(bans, key=lambda ban: ban.until, default=None)

    async def note(self, player: str, address: str, *, new: bool) -> None:
        """Keep what a later ban would need: where the player is, and who else is there."""
        if not self._secret:
            return
        now, place, transaction = self._store.now(), self.digest(address), Transaction()
        await self._store.run(_SEEN, [keys.player(player)], place, now if new else "")
        transaction.write("ZADD", _seen_at(place), now, self.digest(player))
        transaction.write("ZREMRANGEBYRANK", _seen_at(place), 0, -MOST_SEEN - 1)
        transaction.write("PEXPIRE", _seen_at(place), SEEN_KEPT)
        await transaction.commit(self._store)

    async def address_of(self, player: str) -> tuple[str, int]:
        """The hash of their latest address, if known, and how many players it has lately had."""
        place = await self._store.call("HGET", keys.player(player), "address") or ""
        since = self._store.now() - SEEN_KEPT
        return place, await self._store.call("ZCOUNT", _seen_at(place), since, "+inf")


def _seen_at(place: str) -> str:
    """Sorted set: hashes of the latest players at an address, by when they said hello."""
    return f"{keys.PREFIX}seen:{place}"
