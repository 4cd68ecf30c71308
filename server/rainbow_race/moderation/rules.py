"""The operator's words and bans: changing them, and bringing each process up to date."""

import asyncio
import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

import msgspec

from ..connection.user import User
from ..live.registry import Registry
from ..players.bans import Ban, Bans, Newcomers
from ..protocol.errors import Refusal
from ..protocol.messages import RESTARTING
from ..protocol.requests import Hello
from ..rooms.name_filter import NameFilter
from ..rooms.spelling import letters_of, tidy
from ..store import players
from ..store.client import Store
from . import storage
from .protocol import Action, LogRow, WordList

MOST_WORDS, LONGEST_WORD, MOST_BANS = 2000, 60, 2000
SHARED_FROM = 5
"""With this many players in a week, an address may well be a school's."""
USERS_PER_TURN = 50

_WORD_ACTIONS: dict[WordList | None, Action] = {
    "blocked": "block_words",
    "allowed": "allow_words",
    None: "remove_words",
}


async def word_lists(store: Store) -> tuple[list[str], list[str]]:
    """The blocked words, and the allowed."""
    words = sorted((await storage.fields(store, storage.WORDS)).items())
    return [w for w, on in words if on == "blocked"], [w for w, on in words if on == "allowed"]


async def set_words(store: Store, typed: str, to: WordList | None) -> None:
    """One to a line, or with commas between. Raises Refusal, and then none is set."""
    rows = (row for line in typed.splitlines() for row in re.split("[,;\t\u3001\u060c]", line))
    words = {word for row in rows if (word := tidy(row).strip("\"' ").lower())}
    for word in sorted(words):
        if len(word) > LONGEST_WORD or (word.isascii() and len(letters_of(word)) < 2):
            sentence = f"{word[:20]!r} is not a word of 2 to {LONGEST_WORD} letters or digits."
            raise Refusal("bad_message", "bad_word", sentence)
    while True:
        version, change = await store.call("GET", storage.VERSION), storage.changing_rules()
        change.require(version, "GET", storage.VERSION)
        kept = await storage.fields(store, storage.WORDS)
        if not (changed := [word for word in words if kept.get(word) != to]):
            return
        if to and len(kept.keys() | words) > MOST_WORDS:
            sentence = f"The lists hold at most {MOST_WORDS} words together. Remove some first."
            raise Refusal("not_allowed", "too_many_words", sentence)
        for word in changed:
            change.write("HSET" if to else "HDEL", storage.WORDS, word, *[to] if to else [])
        row = LogRow(store.now(), _WORD_ACTIONS[to], words=len(changed))
        if await storage.commit_action(store, row, change):
            return


async def stored_bans(store: Store) -> list[Ban]:
    """With those that have run out since the last ban was made."""
    texts = (await storage.fields(store, storage.BANS)).values()
    return [msgspec.json.decode(text, type=Ban) for text in texts]


async def ban(
    store: Store, bans: Bans, player: str, minutes: int, newcomers: Newcomers | None
) -> None:
    """A second ban of a player sets a new end to the first. Raises Refusal."""
    now, change, stored = store.now(), storage.changing_rules(), await stored_bans(store)
    running = {ban.player: ban for ban in stored if ban.until > now}
    earlier = running.pop(player, None)
    if not (earlier or await players.account(store, player)):
        raise no_such_player()
    if len(running) >= MOST_BANS:
        sentence = f"There are {MOST_BANS} bans already. Lift some first."
        raise Refusal("not_allowed", "too_many_bans", sentence)
    address, seen = await bans.address_of(player)
    address = address or (earlier.address if earlier else "")
    newcomers = newcomers or ("unnamed" if seen >= SHARED_FROM else "refused")
    since, until = earlier.at if earlier else now, now + minutes * 60_000
    made = Ban(player, since, until, address, newcomers if address else "allowed")
    if ended := [ban.player for ban in stored if ban.until <= now]:
        change.write("HDEL", storage.BANS, *ended)
    change.write("HSET", storage.BANS, player, msgspec.json.encode(made).decode())
    await storage.commit_action(store, LogRow(now, "ban", player, until=until), change)


async def lift_ban(store: Store, player: str) -> None:
    if text := await store.call("HGET", storage.BANS, player):
        change = storage.changing_rules()
        change.require(text, "HGET", storage.BANS, player)
        change.write("HDEL", storage.BANS, player)
        await storage.commit_action(store, LogRow(store.now(), "lift_ban", player), change)


def no_such_player() -> Refusal:
    return Refusal("not_allowed", "no_such_player", "That player is no longer on this server.")


class RuleUpdates:
    """Once a pulse, one small read says whether the words or the bans have changed."""

    def __init__(
        self, store: Store, bans: Bans, registry: Registry, renamed: Callable[[str], object]
    ) -> None:
        """`renamed` is told of each player here whose name may now be shown differently."""
        self._store, self._bans, self._registry, self._renamed = store, bans, registry, renamed
        self._version: str | None = None
        self._words: tuple[list[str], list[str]] = [], []
        self._names_due = self._bans_due = False
        self._reading = asyncio.Lock()
        self.lag_ms = 0
        """How late the event loop ran the latest pulse."""

    async def read(self) -> None:
        """Raises Refusal."""
        async with self._reading:
            version = await self._store.call("GET", storage.VERSION)
            if version == self._version:
                return
            self._bans.replace(await stored_bans(self._store))
            self._bans_due = True
            if (words := await word_lists(self._store)) != self._words:
                self._store.name_filter, self._words = NameFilter(*words), words
                self._names_due = True
            self._version = version

    async def is_banned(self, user: User) -> bool:
        """Counts a ban that was made since the last pulse. Raises Refusal."""
        await self.read()
        try:
            await self._bans.admit(user.id, user.address)
        except Refusal as refusal:
            if refusal.code == "unavailable":
                raise
            return True
        return False

    async def run(self, users: Callable[[], Iterable[User]]) -> None:
        while True:
            pause = self._store.timings.pulse / 1000
            due = time.monotonic() + pause
            await asyncio.sleep(pause)
            self.lag_ms = max(round((time.monotonic() - due) * 1000), 0)
            with suppress(Refusal):
                await self.read()
                if self._names_due:
                    self._names_due = False
                    await self._show_names_afresh(users())
                if self._bans_due:
                    self._bans_due = False
                    await self._put_out_the_banned(users())

    async def _show_names_afresh(self, users: Iterable[User]) -> None:
        shown = {user.id: user.identity.player.name for user in users if user.id}
        for room in self._registry.rooms.values():
            shown |= {player: name for player, name in room.replica.names.known.items() if name}
        for count, (player, name) in enumerate(shown.items()):
            if name == players.stand_in(player) or not self._store.name_filter.allows(name):
                self._renamed(player)
            if not count % USERS_PER_TURN:
                await asyncio.sleep(0)

    async def _put_out_the_banned(self, users: Iterable[User]) -> None:
        for count, user in enumerate(users):
            try:
                if user.id and not user.is_operator:
                    await self._bans.admit(user.id, user.address)
            except Refusal as refusal:
                if refusal.code == "unavailable":
                    self._bans_due = True
                elif user.between_requests:
                    user.between_requests(Hello(), partial(_put_out, user))
            if not count % USERS_PER_TURN:
                await asyncio.sleep(0)


async def _put_out(user: User) -> None:
    """Nobody should wait for their seat. Their next `hello` tells them why."""
    with suppress(Refusal):
        await user.leave()
    user.socket.close(RESTARTING, "This player has changed. Say hello again.")
