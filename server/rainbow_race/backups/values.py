"""Reading and writing keys by their Redis type, in commands that Redis and Valkey share."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, NamedTuple, cast

from redis.asyncio import Redis

from ..errors import StartupError
from ..store.address import client_for, close_client
from .file import Item, Kind

SECONDS_TO_ANSWER = 60
ROWS_AT_ONCE = 500


class Commands(NamedTuple):
    read: tuple[str, ...]
    """The command and, after the key, its arguments."""
    add: str


BY_KIND: dict[str, Commands] = {
    "string": Commands(("GET",), "SET"),
    "list": Commands(("LRANGE", "0", "-1"), "RPUSH"),
    "set": Commands(("SMEMBERS",), "SADD"),
    "hash": Commands(("HGETALL",), "HSET"),
    "zset": Commands(("ZRANGE", "0", "-1", "WITHSCORES"), "ZADD"),
    "stream": Commands(("XRANGE", "-", "+"), "XADD"),
}


@asynccontextmanager
async def connected(url: str) -> AsyncIterator[Redis]:
    """A client whose replies are bytes, as the store sent them."""
    client = client_for(url)
    client.connection_pool.connection_kwargs["decode_responses"] = False
    client.response_callbacks.clear()
    try:
        yield client
    finally:
        await close_client(client)


async def read(client: Redis, keys: Sequence[str], *, together: bool) -> list[Item]:
    """Those of the keys that are there. Keys that share a hash tag can be read at one moment."""
    found = zip(keys, await _send(client, (("TYPE", key) for key in keys)), strict=True)
    kinds = {key: kind.decode() for key, kind in found if kind != b"none"}
    commands: list[tuple[str, ...]] = []
    for key, kind in kinds.items():
        if kind not in BY_KIND:
            raise StartupError(f"The key {key!r} is a {kind}, which a backup cannot hold.")
        name, *arguments = BY_KIND[kind].read
        commands += [(name, key, *arguments), ("PEXPIRETIME", key)]
    replies = await _send(client, commands, together=together)
    return [
        Item(key, cast(Kind, kind), None if expires_at == -1 else expires_at, rows)
        for (key, kind), (reply, expires_at) in zip(kinds.items(), _pairs(replies), strict=True)
        if expires_at != -2 and (rows := _rows(kind, reply))
    ]


async def write(client: Redis, items: Iterable[Item]) -> None:
    await _send(client, (command for item in items for command in _commands(item)))


def _rows(kind: str, reply: Any) -> list[list[bytes]]:
    match kind:
        case "string":
            return [] if reply is None else [[reply]]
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
        yield BY_KIND[item.kind].add, item.key, *words
    if item.expires_at is not None:
        yield "PEXPIREAT", item.key, item.expires_at


def _pairs(flat: Sequence[Any]) -> Iterator[tuple[Any, Any]]:
    return zip(flat[::2], flat[1::2], strict=True)


async def _send(
    client: Redis, commands: Iterable[tuple[Any, ...]], *, together: bool = False
) -> list[Any]:
    """Raises RedisError, OSError or TimeoutError."""
    async with asyncio.timeout(SECONDS_TO_ANSWER), client.pipeline(together) as pipeline:
        for command in commands:
            pipeline.execute_command(*command)
        replies = await pipeline.execute()
    # redis-py checks a connection under a time-out of 0, which can swallow a Ctrl-C.
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError
    return replies
