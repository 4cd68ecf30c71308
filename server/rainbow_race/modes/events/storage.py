"""An event in the store: a head, and parts that are each read again only when they change.

The head holds the event itself, when it next needs attention, and a random mark for each part.
Random marks are never used again, even after a failover has rolled the store back.
"""

import secrets
from collections.abc import Mapping
from itertools import chain
from typing import Literal, TypeAlias, get_args

import msgspec
from msgspec.structs import replace

from ...store import directory, entries, keys
from ...store.client import Store
from ...store.scripts import FIELDS, Script
from ...store.transaction import Transaction
from .event import MOST_ENTRANTS, Event

Part: TypeAlias = Literal["entrants", "details", "claims", "rounds", "heats", "results", "progress"]
"""`entrants` is a sorted set, in order of entry. The others are hashes: the next two by player,
`rounds` by number, and the last three by round and heat."""
PARTS: tuple[Part, ...] = get_args(Part)

TIMERS = keys.index("event-timers")
"""Sorted set: events by when they next need a process to look at them."""
PUBLIC = keys.index("event-list")
"""Sorted set: public events that are not over, by when they leave the list."""
LISTED_MS = 2 * 3_600_000
"""After its start or its latest change. No round is as long."""
UNFINISHED_KEPT = 30 * 24 * 3_600_000
"""After its start or its latest change. An event that is over lasts as long as records do."""
MOST_LISTED = 20
MOST_OVERDUE = 100

_READ = Script("read.lua", __package__ or "")
_ENTER = Script("enter.lua", __package__ or "")
_CREATE = Script("lua/transaction.lua", when_full=False)
# Lua writes an empty list as a map.
_FLAT = msgspec.json.Decoder(list[str] | dict[str, str])
EVENT = msgspec.json.Decoder(Event)


def key(code: str, part: Part | Literal["head"]) -> str:
    return f"{keys.PREFIX}event:{{{code}}}:{part}"


def events_of(player: str) -> str:
    """Sorted set: the events whose organiser has renamed the player, by when they expire."""
    return f"{keys.PREFIX}renamed-in:{player}"


async def read(
    store: Store, code: str, marks: Mapping[str, str]
) -> tuple[dict[str, str], dict[Part, dict[str, str]]]:
    """The head, which is empty if there is no such event, and the parts that differ."""
    declared = [key(code, "head"), *(key(code, part) for part in PARTS)]
    head, *parts = await store.run(_READ, declared, *(marks.get(part, "") for part in PARTS))
    return _pairs(head), {n: _pairs(text) for n, text in zip(PARTS, parts, strict=True) if text}


class Change(Transaction):
    """A transaction on one event. It marks what it touches."""

    def __init__(self, event: Event, head: Mapping[str, str]) -> None:
        super().__init__()
        self._event, self._known, self._head = event, head, key(event.code, "head")

    def unless_changed(self, *fields: str) -> None:
        for field in fields:
            self.require(self._known.get(field), "HGET", self._head, field)

    def expect(self, part: Part, field: str, text: str | None) -> None:
        self.require(text, "HGET", key(self._event.code, part), field)

    def put(self, part: Part, field: str, text: str) -> None:
        self.edit(part, "HSET", field, text)

    def edit(self, part: Part, command: str, *arguments: str) -> None:
        self.write(command, key(self._event.code, part), *arguments)
        self.write("PEXPIREAT", key(self._event.code, part), self._event.expires_at)
        self.mark(part)

    def mark(self, part: Part) -> None:
        self.write("HSET", self._head, part, secrets.token_hex(6))

    def note_alias(self, player: str, now: int) -> None:
        """So that deleting the player finds this name, which may be their real one."""
        # Each change puts off the expiry of an event that is not over.
        index, expires_at = events_of(player), self._event.expires_at
        self.write("ZADD", index, expires_at, self._event.code)
        self.write("ZREMRANGEBYSCORE", index, "-inf", now - UNFINISHED_KEPT)
        self.keep_at_least(index, expires_at + UNFINISHED_KEPT - now)

    def set_due(self, due: int | None) -> None:
        self.write("HSET", self._head, "due", due or "")
        if due is None:
            self.write("ZREM", TIMERS, self._event.code)
        else:
            self.write("ZADD", TIMERS, due, self._event.code)

    def set_event(self, event: Event, now: int, kept: int) -> None:
        """Replace the event that was read, and keep all of it for `kept` from now or its start."""
        code, since = event.code, max(now, event.next_at or 0)
        self._event = event = replace(event, expires_at=since + kept)
        self.unless_changed("event")
        self.write("HSET", self._head, "event", entries.encode(event))
        for each in (self._head, *(key(code, part) for part in PARTS)):
            self.write("PEXPIREAT", each, event.expires_at)
        directory.lead_to_page(self, code, f"e/{code}", event.expires_at, new=not self._known)
        self.write("ZREMRANGEBYSCORE", PUBLIC, "-inf", now)
        if event.settings.public and event.phase != "over":
            self.write("ZADD", PUBLIC, since + LISTED_MS, code)
        else:
            self.write("ZREM", PUBLIC, code)


async def create(store: Store, event: Event) -> bool:
    """False if its code is taken. A store that is full takes on no new event."""
    change, declared = Change(event, {}), list[str]()
    change.set_due(event.next_at)
    change.set_event(event, store.now(), UNFINISHED_KEPT)
    text = change.encode(declared)
    return bool(await store.run(_CREATE, declared, text))


async def enter(
    store: Store, event: Event, player: str, change: Change
) -> int | Literal["full", "stale"]:
    """The connection's claim. The change is made with the entry."""
    declared = [key(event.code, "head"), key(event.code, "entrants"), key(event.code, "claims")]
    change.mark("claims")
    text = change.encode(declared)
    reply = await store.run(_ENTER, declared, player, MOST_ENTRANTS, text, event.expires_at)
    return reply if reply in ("full", "stale") else int(reply)


async def overdue(store: Store, before: int) -> list[str]:
    asked = (TIMERS, "-inf", before, "BYSCORE", "LIMIT", 0, MOST_OVERDUE)
    return [*chain(*await store.call_in_groups("ZRANGE", *asked))]


async def listed(store: Store) -> list[tuple[Event, int]]:
    """Public events, the soonest first, each with its number of entrants."""
    asked = (PUBLIC, store.now(), "+inf", "BYSCORE", "LIMIT", 0, MOST_LISTED)
    soonest = await directory.merged(store, "ZRANGE", *asked)
    heads = [key(code, "head") for code in soonest[:MOST_LISTED]]
    texts = await store.run_on_each(FIELDS, heads, "event")
    found = [entries.decode(text, EVENT) for text in texts if text]
    return [(event, await store.call("ZCARD", key(event.code, "entrants"))) for event in found]


def _pairs(text: str) -> dict[str, str]:
    flat = list(_FLAT.decode(text))
    return dict(zip(flat[::2], flat[1::2], strict=True))
