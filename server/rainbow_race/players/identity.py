"""Who a connection is."""

import secrets
from collections.abc import Callable

from ..protocol.errors import Refusal
from ..protocol.messages import Welcome
from ..protocol.requests import Hello
from ..rooms.room import Player
from ..store import players
from ..store.client import Store
from ..store.players import Account
from . import names
from .profile import read_profile


class Identity:
    def __init__(self, store: Store, account: Account, token: str, bot: bool, release: str) -> None:
        self.player = _player(account, bot)
        self._store, self._token, self._release = store, token, release

    @classmethod
    async def of(
        cls, store: Store, hello: Hello, before_new: Callable[[], None], release: str
    ) -> "Identity":
        """`before_new` may refuse the making of a new player."""
        name, token = names.read_name(hello.name or ""), (hello.token or "").strip()
        account = await players.sign_in(store, token, name) if token else None
        if account is None:
            before_new()
            account, token = await players.create(store, name or _made_up_name())
        return cls(store, account, token, hello.bot, release)

    def welcome(self) -> Welcome:
        player, now = self.player, self._store.now()
        return Welcome(player.id, player.name, player.rating, self._token, now, self._release)

    async def rename(self, typed: str) -> None:
        name = names.read_name(typed) or _made_up_name()
        if (await self.refresh(name)).name != name:
            sentence = "That name cannot be used here. Choose another."
            raise Refusal("not_allowed", "name_barred", sentence)

    async def refresh(self, new_name: str | None = None) -> Player:
        """Take in what races and other devices have changed."""
        if account := await players.sign_in(self._store, self._token, new_name):
            self.player = _player(account, self.player.bot)
        return self.player


def _player(account: Account, bot: bool) -> Player:
    return Player(account.id, account.name, bot, read_profile(account).rating)


def _made_up_name() -> str:
    return names.new_name(secrets.SystemRandom())
