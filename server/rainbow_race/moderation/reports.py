"""Reports of names. All who report one name add to one report."""

import logging
from collections.abc import Iterable, Mapping
from hashlib import sha256

import msgspec

from ..connection.address_limits import AddressLimits
from ..connection.dispatch import handler
from ..connection.user import User
from ..live.registry import Registry
from ..modes.base import GivenName, Mode
from ..players.bans import Bans
from ..protocol.errors import Refusal
from ..rooms.codes import no_such_room, read_code
from ..rooms.views import shown_names
from ..store import directory, players
from ..store.client import Store
from ..store.transaction import Transaction
from . import storage
from .protocol import Report, Reported
from .rules import no_such_player
from .storage import REPORT_TIMES, REPORTS

log = logging.getLogger(__name__)

HOUR = 3_600_000
PER_PLAYER, PER_ADDRESS = 10, 60
"""Reports in an hour."""
MOST_REPORTS, MOST_REPORTERS = 1000, 50
KEPT = 30 * 24 * HOUR


class StoredReport(msgspec.Struct, frozen=True):
    name: str
    author: str
    player: str | None
    event: str | None
    """Set if the name is an event's, or one that its organiser gave the player."""
    at: int = 0
    reporters: tuple[str, ...] = ()
    """Hashes, so that nobody can tell who reported."""

    @property
    def id(self) -> str:
        return sha256(msgspec.json.encode([self.player, self.event, self.name])).hexdigest()[:16]


class Reports:
    def __init__(
        self,
        store: Store,
        bans: Bans,
        registry: Registry,
        limits: AddressLimits,
        modes: Mapping[str, Mode],
    ) -> None:
        self._store, self._digest, self._registry = store, bans.digest, registry
        self._limits, self._modes = limits, modes

    @handler
    async def report(self, user: User, request: Report) -> None:
        store, reporter = self._store, self._digest(user.id)
        with self._limits.trying_a_code(user.address):
            new = await self._about(request)
        counted = False
        while True:
            text = await store.call("HGET", REPORTS, new.id)
            was = msgspec.json.decode(text, type=StoredReport) if text else new
            earlier = was.reporters if was.at > store.now() - KEPT else ()
            if reporter in earlier:
                break
            if not counted:
                await self._count(user)
                counted = True
            reporters = (*earlier, reporter)[-MOST_REPORTERS:]
            if await _put(store, msgspec.structs.replace(new, reporters=reporters), text):
                if not earlier:
                    about = {"player": new.player, "event": new.event}
                    log.warning("A name was reported.", extra=about)
                break
        user.send(Reported())

    async def _count(self, user: User) -> None:
        for who, most in ((user.id, PER_PLAYER), (user.address, PER_ADDRESS)):
            counter = f"reports:{self._digest(who)}"
            if wait := await storage.wait_for(self._store, counter, most, HOUR):
                sentence = "That is a lot of reports. Wait a while before you send another."
                raise Refusal("too_fast", "too_many_reports", sentence, wait_ms=wait)

    async def _about(self, request: Report) -> StoredReport:
        player, event = request.player, request.event and read_code(request.event)
        if request.room:
            player, event = await self._seated(request.room, request.name)
        if event and (given := await given_name(self._modes.values(), event, player)):
            return StoredReport(given.name, given.author, player, event)
        if event and not player:
            raise no_such_room()
        if not (player and (account := await players.account(self._store, player))):
            raise no_such_player()
        return StoredReport(account.name, player, player, None)

    async def _seated(self, link: str, name: str | None) -> tuple[str, str | None]:
        """Whose name that is, in a list of rooms or on a ghost, and what the room is part of."""
        link = read_code(link)
        state = await self._registry.state_of(await directory.room_at(self._store, link))
        if state is None or link not in (state.room.public_code, state.room.watch_code):
            raise no_such_room()
        room = state.room
        shown = shown_names(room, await players.names(self._store, room.people()))
        for seat, seat_name in zip(room.seats, shown, strict=True):
            if seat.person and seat_name == name:
                return seat.person, room.part_of
        raise no_such_player()


async def given_name(modes: Iterable[Mode], code: str, player: str | None) -> GivenName | None:
    for mode in modes:
        if given := await mode.given_name(code, player):
            return given
    return None


async def waiting(store: Store) -> list[StoredReport]:
    """The most reported first, then the latest."""
    found = [report for report in await _all(store) if report.at > store.now() - KEPT]
    return sorted(found, key=lambda report: (-len(report.reporters), -report.at))


async def settling(store: Store, player: str | None, event: str | None) -> Transaction:
    """A change that drops the reports of that name."""
    about = [r.id for r in await _all(store) if (r.player, r.event) == (player, event)]
    return dropping(about)


def dropping(ids: list[str]) -> Transaction:
    change = Transaction()
    if ids:
        change.write("HDEL", REPORTS, *ids)
        change.write("ZREM", REPORT_TIMES, *ids)
    return change


async def forget(store: Store, player: str) -> None:
    await dropping([r.id for r in await _all(store) if r.player == player]).commit(store)


async def _all(store: Store) -> list[StoredReport]:
    texts = (await storage.fields(store, REPORTS)).values()
    return [msgspec.json.decode(text, type=StoredReport) for text in texts]


async def _put(store: Store, report: StoredReport, before: str | None) -> bool:
    now = store.now()
    old = await store.call("ZRANGE", REPORT_TIMES, "-inf", now - KEPT, "BYSCORE")
    old += await store.call("ZRANGE", REPORT_TIMES, 0, -MOST_REPORTS)
    change, text = dropping(old), msgspec.json.encode(msgspec.structs.replace(report, at=now))
    change.require(before, "HGET", REPORTS, report.id)
    change.write("HSET", REPORTS, report.id, text.decode())
    change.write("ZADD", REPORT_TIMES, now, report.id)
    for key in (REPORTS, REPORT_TIMES):
        change.write("PEXPIRE", key, KEPT)
    return await change.commit(store)
