"""Who a connection is."""

from collections.abc import Awaitable, Callable
from functools import partial

from msgspec.structs import replace

from ..protocol.errors import Refusal
from ..protocol.messages import UnseenResult, Welcome
from ..protocol.requests import Hello
from ..rooms.name_filter import name_barred
from ..rooms.room import Player
from ..store import notices, players
from ..store.client import Store
from ..store.players import Account
from . import names
from .bans import Ban, Bans
from .profile import read_profile, write_profile


class Identity:
    def __init__(
        self,
        store: Store,
        account: Account,
        token: str,
        bot: bool,
        release: str,
        admit: Callable[[], Awaitable[Ban | None]],
    ) -> None:
        self._take(account, bot)
        self._told: tuple[str, list[UnseenResult]] | None = None
        self._store, self._token, self._release = store, token, release
        self._admit = admit

    @classmethod
    async def of(
        cls,
        store: Store,
        hello: Hello,
        before_new: Callable[[], None],
        release: str,
        bans: Bans,
        address: str,
    ) -> "Identity":
        """`before_new` may refuse the making of a new player. Raises Refusal.

        A name that cannot be used is passed over, so that whoever offers it still gets in.
        """
        name, token = names.read_name(hello.name or ""), (hello.token or "").strip()
        unnamed = await bans.admit(players.id_of(token), address)
        if name and (unnamed or not store.name_filter.allows(name)):
            name = None
        account = await players.sign_in(store, token, name) if token else None
        new = account is None
        if account is None:
            before_new()
            account, token = await players.create(store, name or names.made_up_name())
        await bans.note(account.id, address, new=new)
        admit = partial(bans.admit, account.id, address)
        return cls(store, account, token, hello.bot, release, admit)

    @property
    def has_news(self) -> bool:
        """Whether the name or the unseen results have changed since the last `welcome`."""
        return self._told != (self.player.name, self._unseen)

    def welcome(self) -> Welcome:
        self._told, player = (self.player.name, self._unseen), self.player
        now, release = self._store.now(), self._release
        return Welcome(
            player.id, player.name, player.rating, self._token, now, release, self._unseen
        )

    async def dismiss(self, race: str) -> None:
        """Note that the player has been shown this result."""
        while account := await players.account(self._store, self.player.id):
            profile, transaction = read_profile(account), players.while_unchanged(account)
            unseen = tuple(result for result in profile.unseen if result.race != race)
            if unseen == profile.unseen:
                break
            write_profile(transaction, account, replace(profile, unseen=unseen))
            if await transaction.commit(self._store):
                await notices.changed(self._store, account.id)
        await self.refresh()

    async def rename(self, typed: str) -> None:
        await self.require_name(name := names.read_name(typed))
        name = name or names.made_up_name()
        if (await self.refresh(name)).name != name:
            raise name_barred()

    async def require_name(self, name: str | None) -> None:
        """Raises Refusal unless this player may give that name, to themselves or anything else."""
        self._store.name_filter.require(name)
        if name and (ban := await self._admit()):
            sentence = "Someone on your network is banned, so new players cannot choose names yet."
            wait = ban.until - self._store.now()
            raise Refusal("not_allowed", "naming_paused", sentence, wait_ms=wait)

    async def refresh(self, new_name: str | None = None) -> Player:
        """Take in what races and other devices have changed."""
        if account := await players.sign_in(self._store, self._token, new_name):
            self._take(account, self.player.bot)
        return self.player

    def _take(self, account: Account, bot: bool) -> None:
        profile = read_profile(account)
        self.player = Player(account.id, account.name, bot, profile.rating)
        self._unseen = list(profile.unseen)
