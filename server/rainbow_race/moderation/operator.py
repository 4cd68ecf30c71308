"""What only the operator may ask. A connection signs in once, and needs no player."""

import hmac
import logging
from collections.abc import Mapping
from hashlib import sha256

from ..connection.dispatch import handler
from ..connection.user import User
from ..live.registry import Registry
from ..modes.base import Mode
from ..players import moderation
from ..players.bans import Bans
from ..players.names import made_up_name, read_name
from ..protocol.errors import Refusal
from ..protocol.requests import Request
from ..rooms import lobby
from ..rooms.codes import no_such_room, read_code
from ..store import directory
from ..store.client import Store
from . import overview, protocol, reports, rules, storage
from .protocol import LogRow, OperatorDone
from .rules import RuleUpdates

log = logging.getLogger(__name__)

WRONG_GUESSES, GUESSES_SPAN = 10, 10 * 60_000
"""From one address, over all processes."""


class OperatorRequests:
    def __init__(
        self,
        store: Store,
        secret: str | None,
        bans: Bans,
        updates: RuleUpdates,
        registry: Registry,
        modes: Mapping[str, Mode],
    ) -> None:
        self._store, self._secret, self._bans, self._updates = store, secret, bans, updates
        self._registry, self._modes = registry, modes

    @handler
    async def sign_in(self, user: User, request: protocol.OperatorSignIn) -> None:
        if not self._secret:
            sentence = "This server has no operator's secret, so the operator's page is closed."
            raise Refusal("not_allowed", "operator_off", sentence)
        if not request.secret:
            # The page asks so whether it is closed, and opening it must not count as a guess.
            raise Refusal("not_allowed", "wrong_secret", "Give the operator's secret.")
        # Hashes are of one length, so the time taken does not tell the secret's length either.
        typed, secret = (
            sha256(s.strip().encode()).digest() for s in (request.secret, self._secret)
        )
        right = hmac.compare_digest(typed, secret)
        # Past the limit even the right secret is refused, or the answer would still tell.
        who = f"guesses:{self._bans.digest(user.address)}"
        wait = await storage.wait_for(
            self._store, who, WRONG_GUESSES, GUESSES_SPAN, spend=not right
        )
        if wait:
            sentence = "Too many wrong secrets have come from your address. Wait ten minutes."
            raise Refusal("too_fast", "too_many_wrong_secrets", sentence, wait_ms=wait)
        if not right:
            log.warning("Someone gave a wrong operator's secret.")
            raise Refusal("not_allowed", "wrong_secret", "That is not the operator's secret.")
        log.info("The operator signed in.")
        user.is_operator = True
        _done(user, request)

    @handler
    async def look(self, user: User, request: protocol.OperatorLook) -> None:
        _require_operator(user)
        user.send(await overview.view(self._store, self._modes, request.find))

    @handler
    async def rename(self, user: User, request: protocol.OperatorRename) -> None:
        _require_operator(user)
        store, player, event = self._store, request.player, None
        if request.event:
            event = read_code(request.event)
            for mode in self._modes.values():
                if await mode.give_name(event, player, request.name):
                    break
            else:
                raise no_such_room()
        else:
            name = read_name(request.name) or made_up_name()
            store.name_filter.require(name)
            if not (player and await moderation.rename(store, player, name)):
                raise rules.no_such_player()
        settled = await reports.settling(store, player, event)
        await storage.commit_action(store, LogRow(store.now(), "rename", player, event), settled)
        _done(user, request)

    @handler
    async def ban(self, user: User, request: protocol.OperatorBan) -> None:
        _require_operator(user)
        await rules.ban(self._store, self._bans, request.player, request.minutes, request.newcomers)
        await self._updates.read()
        _done(user, request)

    @handler
    async def lift_ban(self, user: User, request: protocol.OperatorLiftBan) -> None:
        _require_operator(user)
        await rules.lift_ban(self._store, request.player)
        await self._updates.read()
        _done(user, request)

    @handler
    async def words(self, user: User, request: protocol.OperatorWords) -> None:
        _require_operator(user)
        await rules.set_words(self._store, request.words, request.to)
        await self._updates.read()
        _done(user, request)

    @handler
    async def dismiss(self, user: User, request: protocol.OperatorDismiss) -> None:
        _require_operator(user)
        for report in await reports.waiting(self._store):
            if report.id == request.report:
                row = LogRow(self._store.now(), "dismiss", report.player, report.event)
                await storage.commit_action(self._store, row, reports.dropping([report.id]))
        _done(user, request)

    @handler
    async def close(self, user: User, request: protocol.OperatorClose) -> None:
        """A room that is part of something, as a heat is of an event, is closed with all of it."""
        _require_operator(user)
        store, code = self._store, read_code(request.code)
        if not await self._close_whole(code):
            _, room = await overview.latest_room(store, await directory.room_at(store, code))
            if room is None:
                raise no_such_room()
            if room.part_of and await self._close_whole(room.part_of):
                code = room.part_of
            else:
                await self._close_room(room.code)
        await storage.commit_action(store, LogRow(store.now(), "close", code=code))
        _done(user, request)

    async def _close_whole(self, code: str) -> bool:
        return any([await mode.close(code) for mode in self._modes.values()])

    async def _close_room(self, code: str) -> None:
        with self._registry.open(code) as room:
            await room.change(lobby.close)
            for seat, each in enumerate(room.state.room.seats):
                if not each.strategy:
                    await room.stop_run(seat, each.player)
            await room.play_out()
            await room.run_due()


def _require_operator(user: User) -> None:
    if not user.is_operator:
        raise Refusal(
            "not_allowed", "not_operator", "Only the operator can do that. Sign in first."
        )


def _done(user: User, request: Request) -> None:
    user.send(OperatorDone(str(request.__struct_config__.tag)))
