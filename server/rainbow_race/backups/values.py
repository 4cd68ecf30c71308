"""Reading and writing keys by their Redis type, in commands that Redis and Valkey share.

A backup holds each index whole, as one Redis does, whatever kind of store it was taken from.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ..errors import StartupError
from ..store import keys
from ..store.client import Call, Store, answered
from ..store.scripts import Script
from .file import Item

ROWS_AT_ONCE = 500
ADDED_BY = {"string": "SET", "list": "RPUSH", "set": "SADD", "hash": "HSET"}
ADDED_BY |= {"zset": "ZADD", "stream": "XADD"}

_READ = Script("read.lua", __package__ or "", raw=True)


async def read(store: Store, wanted: Sequence[str]) -> list[Item]:
    """Those of the keys that are there. Keys that share a hash tag are read at one moment."""
    by_tag, items = defaultdict(list), dict[str, Item]()
    for key in wanted:
        for tag in store.layout.groups if keys.is_index(key) else [store.layout.tag_of(key)]:
            by_tag[tag].append(key)
    replies = await store.run_many(_READ, [Call(some, at=tag) for tag, some in by_tag.items()])
    for some, reply in zip(by_tag.values(), replies, strict=True):
        for key, (name, expires_at, *value) in zip(some, answered([reply])[0], strict=True):
            if (kind := name.decode()) in ADDED_BY:
                item = Item(key, kind, None if expires_at == -1 else expires_at, [])
                items.setdefault(key, item).rows.extend(_rows(kind, *value))
            elif kind != "none":
                raise StartupError(f"The key {key!r} is a {kind}, which a backup cannot hold.")
    return list(items.values())


async def write(store: Store, items: Iterable[Item]) -> None:
    parts = [part for item in items for part in _parts(store, item)]
    for reply in await store.call_many(
        [(each, at) for part, at in parts for each in _commands(part)]
    ):
        answered([reply])


def _parts(store: Store, item: Item) -> list[tuple[Item, str]]:
    """Each with its tag."""
    if not keys.is_index(item.key):
        return [(item, "")]
    rows: dict[str, list[list[bytes]]] = {group: [] for group in store.layout.groups}
    for score, code in item.rows:
        rows[store.layout.group_of(code.decode())].append([score, code])
    return [(replace(item, rows=own), group) for group, own in rows.items()]


def _rows(kind: str, reply: Any) -> list[list[bytes]]:
    match kind:
        case "string":
            return [[reply]]
        case "hash":
            return [[field, value] for field, value in _pairs(reply)]
        case "zset":
            return [[score, member] for member, score in _pairs(reply)]
        case "stream":
            return [[entry_id, *fields] for entry_id, fields in reply]
    return [[element] for element in reply]


def _commands(item: Item) -> Iterator[tuple[Any, ...]]:
    yield "DEL", item.key
    step = 1 if item.kind == "stream" else ROWS_AT_ONCE
    for start in range(0, len(item.rows), step):
        words = (word for row in item.rows[start : start + step] for word in row)
        yield ADDED_BY[item.kind], item.key, *words
    if item.expires_at is not None:
        yield "PEXPIREAT", item.key, item.expires_at


def _pairs(flat: Sequence[Any]) -> Iterator[tuple[Any, Any]]:
    return zip(flat[::2], flat[1::2], strict=True)
