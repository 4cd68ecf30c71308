"""What the operator's page shows, gathered from the store so that any process gives the same."""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

import msgspec

from ..modes.base import Mode
from ..protocol.errors import Refusal
from ..rooms.codes import read_code
from ..rooms.room import Room
from ..store import directory, entries, keys, players
from ..store.client import Store
from ..store.scripts import Script
from ..store.transaction import Transaction
from . import reports, rules, storage
from .protocol import (
    BanRow,
    Health,
    NamedRow,
    OperatorView,
    Person,
    ProcessRow,
    ReportRow,
    RoomRow,
    Search,
)

ROOMS_READ, ROOMS_SHOWN, REPORTS_SHOWN, BANS_SHOWN = 300, 100, 100, 200
ROOMS_AT_ONCE = 10
"""More would crowd everyone else's calls out of the store."""
OVERDUE_MS = 5_000
PULSES_PER_STATUS = 3

_LATEST_ROOM = Script("latest_room.lua", __package__ or "")


async def view(store: Store, modes: Mapping[str, Mode], find: str) -> OperatorView:
    """Raises Refusal."""
    now = store.now()
    living = set(await store.call("ZRANGE", keys.SERVERS, now, "+inf", "BYSCORE"))
    waiting, log = (await reports.waiting(store))[:REPORTS_SHOWN], await storage.actions(store)
    bans = sorted((b for b in await rules.stored_bans(store) if b.until > now), key=lambda b: -b.at)
    del bans[BANS_SHOWN:]
    logged = {row.player for row in log if row.player}
    names = await players.names(
        store, {*logged, *(r.author for r in waiting), *(ban.player for ban in bans)}
    )

    def person(player: str) -> Person:
        return Person(player, names.get(player))

    return OperatorView(
        now,
        await _health(store, living),
        [
            ReportRow(r.id, r.name, r.player, r.event, person(r.author), len(r.reporters), r.at)
            for r in waiting
        ],
        await _rows(store, await _live_rooms(store, living)),
        [BanRow(person(ban.player), ban.until, ban.newcomers) for ban in bans],
        *await rules.word_lists(store),
        log=log,
        names={player: names[player] for player in logged & names.keys()},
        found=await _search(store, modes, find),
    )


async def share_status(store: Store, status: Callable[[], ProcessRow]) -> None:
    while True:
        with suppress(Refusal):
            change, kept = Transaction(), await storage.fields(store, storage.PROCESSES)
            if dead := kept.keys() - set(await store.call("ZRANGE", keys.SERVERS, 0, -1)):
                change.write("HDEL", storage.PROCESSES, *dead)
            text = msgspec.json.encode(status()).decode()
            change.write("HSET", storage.PROCESSES, store.server, text)
            change.write("PEXPIRE", storage.PROCESSES, store.timings.lease)
            await change.commit(store)
        await asyncio.sleep(PULSES_PER_STATUS * store.timings.pulse / 1000)


async def latest_room(store: Store, code: str) -> tuple[set[str], Room | None]:
    """The processes that have someone in it, and the room, if this release can read it."""
    servers, text = await store.run(_LATEST_ROOM, keys.of_room(code))
    with suppress(entries.NewerData):
        if text and isinstance(room := entries.decode(text, entries.ENTRY), Room):
            return set(servers.split()), room
    return set(), None


async def _health(store: Store, living: set[str]) -> Health:
    began = time.monotonic()
    rooms = sum(await store.call_in_groups("ZCARD", keys.ROOMS))
    store_ms = round((time.monotonic() - began) * 1000, 1)
    overdue = sum(
        await store.call_in_groups("ZCOUNT", keys.TIMERS, "-inf", store.now() - OVERDUE_MS)
    )
    said = sorted((await storage.fields(store, storage.PROCESSES)).items())
    rows = [msgspec.json.decode(text, type=ProcessRow) for server, text in said if server in living]
    return Health(store_ms, rooms, overdue, rows)


async def _live_rooms(store: Store, living: set[str]) -> list[Room]:
    """Those that someone is connected to, among the rooms that have changed most lately."""
    latest = await directory.merged(store, "ZRANGE", keys.ROOMS, 0, ROOMS_READ - 1, "REV")
    codes, live = latest[::-1][:ROOMS_READ], list[Room]()
    while codes and len(live) < ROOMS_SHOWN:
        some, codes = codes[:ROOMS_AT_ONCE], codes[ROOMS_AT_ONCE:]
        found = await asyncio.gather(*(latest_room(store, code) for code in some))
        live += [room for servers, room in found if room and servers & living and not room.closed]
    return sorted(live[:ROOMS_SHOWN], key=lambda room: (not room.settings.public, room.code))


async def _rows(store: Store, rooms: list[Room]) -> list[RoomRow]:
    people = {r.code: dict.fromkeys(filter(None, [r.host, *r.people()])) for r in rooms}
    names = await players.names(store, {player for each in people.values() for player in each})
    return [
        RoomRow(
            room.public_code,
            room.kind,
            room.phase,
            room.settings.public,
            room.part_of,
            [Person(player, names.get(player)) for player in people[room.code]],
        )
        for room in rooms
    ]


async def _search(store: Store, modes: Mapping[str, Mode], text: str) -> Search:
    """By a player's id or a code, or by a link that holds one."""
    found = Search(text)
    if text and (account := await players.account(store, players.read_id(text))):
        found.player = Person(account.id, account.name)
    with suppress(Refusal):
        code = read_code(text)
        if given := await reports.given_name(modes.values(), code, None):
            name = (await players.names(store, [given.author])).get(given.author)
            found.event = NamedRow(code, given.name, Person(given.author, name))
        _, room = await latest_room(store, await directory.room_at(store, code))
        if room and not room.closed:
            [found.room] = await _rows(store, [room])
    return found
