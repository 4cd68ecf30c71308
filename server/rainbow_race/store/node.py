"""The connections to one primary: every call is bounded in time, and fails at once in an outage.

redis-py connects, logs in and follows Sentinel. Its pool and command layer are left out: they cost
several times as much per call, and reshape replies.

With `replicas`, no reply is used until that many hold all that the primary did when it replied.
That goes for reads too, since a read can show a write whose own wait failed, such as a move that
has been sent again.
"""

import asyncio
import logging
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from hiredis import pack_command
from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import (
    AskError,
    NoScriptError,
    OutOfMemoryError,
    RedisError,
    ResponseError,
    TryAgainError,
)

from ..protocol.errors import Refusal
from . import keys, placement
from .address import close_client
from .errors import PrimaryMoved, Redirected, ServerBusy, StoreDown, TooFewReplicas, because
from .overload import Overload
from .scripts import Script

log = logging.getLogger(__name__)

Word: TypeAlias = str | int | bytes

CALLS_AT_ONCE = 24
STALE_SECONDS = 10.0
"""A store, or something on the way to it, may have closed a connection idle for longer."""
WHOLE_STORE = ("MISCONF", "NOREPLICAS", "BUSY", "WAIT", "UNBLOCKED")
"""How the errors begin that every other call would get too."""

_REPLICATED_WRITE = """#!lua flags=allow-oom
redis.set_repl(redis.REPL_REPLICA)
redis.call('SET', KEYS[1], '')
redis.call('DEL', KEYS[1])"""


class Command(NamedTuple):
    words: tuple[Word, ...]
    script: str = ""
    """The source that an EVALSHA stands for."""
    tag: str = ""
    """On a cluster, the hash tag of its keys."""
    raw: bool = False

    @classmethod
    def of_script(
        cls, script: Script, declared: Sequence[str], args: Sequence[Word], tag: str
    ) -> "Command":
        source, sha = script.for_cluster if tag else script.for_one
        if tag:
            # With one key missing, a cluster runs no script in a slot that is moving.
            declared = [placement.placed(key, tag) for key in declared] + [
                placement.absent_key(tag)
            ]
        return cls(("EVALSHA", sha, len(declared), *declared, *args), source, tag, script.raw)

    def with_source(self) -> "Command":
        return self._replace(words=("EVAL", self.script, *self.words[2:]))


class Policy(NamedTuple):
    timeout_ms: int
    replicas: int
    overload: Overload
    on_error: Callable[[], None]
    full: Callable[[], Refusal]


class Node:
    def __init__(self, redis: Redis, policy: Policy, **facts: str) -> None:
        """The `facts` go into each line that it logs."""
        self.redis = redis
        self.down = False
        """Set by a failed call. Until a probe succeeds, other calls fail without waiting."""
        self.moved = asyncio.Event()
        """Set, and replaced, when a failover begins."""
        self._policy, self.facts = policy, facts
        self._turns = asyncio.Semaphore(CALLS_AT_ONCE)
        self._connect: Callable[[], AbstractConnection] = redis.connection_pool.make_connection
        self._idle: list[tuple[AbstractConnection, float]] = []

    async def send(
        self, commands: Sequence[Command], *, first: bool = False, probe: bool = False
    ) -> list[Any]:
        """Each command's reply, or a Refusal in its place. `first` is not to wait for a turn."""
        if first:
            return await self._send(commands, probe)
        async with self._turns:
            return await self._send(commands, probe)

    def leave(self) -> None:
        """Use nothing more from this primary, not even a reply that is on its way."""
        moved, self.moved = self.moved, asyncio.Event()
        moved.set()
        self._refusal(PrimaryMoved(), probe=False)

    async def close(self) -> None:
        await self._drop_connections()
        await close_client(self.redis)

    async def _send(self, commands: Sequence[Command], probe: bool) -> list[Any]:
        if self.down and not probe:
            return [StoreDown()] * len(commands)
        moved = self.moved
        try:
            async with asyncio.timeout(self._policy.timeout_ms / 1000):
                replies = await self._exchange(commands)
                if unknown := [n for n, r in enumerate(replies) if type(r) is NoScriptError]:
                    whole = [commands[n].with_source() for n in unknown]
                    for n, reply in zip(unknown, await self._exchange(whole), strict=True):
                        replies[n] = reply
            if moved.is_set():
                raise PrimaryMoved
        except (AskError, TryAgainError) as fault:
            # The commands ran, but their slot began to move before the wait for replicas.
            return [because(StoreDown(), fault)] * len(commands)
        except (RedisError, OSError, TimeoutError) as fault:
            return [self._refusal(fault, probe)] * len(commands)
        replies = [self._refusal(r, probe) if isinstance(r, ResponseError) else r for r in replies]
        if probe and self.down and not any(type(reply) is StoreDown for reply in replies):
            self.down = False
            log.warning("The store is back.", extra=self.facts)
        return replies

    async def _exchange(self, commands: Sequence[Command]) -> list[Any]:
        if self.down or (self._idle and time.monotonic() - self._idle[-1][1] > STALE_SECONDS):
            await self._drop_connections()
        pool, answered, wait = self._idle, False, self._wait_for_replicas(commands[0].tag)
        connection = pool.pop()[0] if pool else self._connect()
        try:
            if not connection.is_connected:
                # Sending would connect too, but to the default address, without asking Sentinel.
                await connection.connect()  # type: ignore[no-untyped-call]
            words: list[Any] = [command.words for command in commands] + wait
            packed = b"".join(map(pack_command, words))
            await connection.send_packed_command(packed, check_health=False)
            replies = [await _read(connection, command.raw) for command in commands]
            must_wait = wait and not all(isinstance(reply, ResponseError) for reply in replies)
            if must_wait:
                await connection.read_response()
                if await connection.read_response() < self._policy.replicas:
                    raise TooFewReplicas
            answered = bool(must_wait) or not wait
        finally:
            if answered and pool is self._idle:
                pool.append((connection, time.monotonic()))
            else:
                await _disconnect(connection)
        return replies

    def _wait_for_replicas(self, tag: str) -> list[tuple[Word, ...]]:
        """WAIT covers only what came before its own connection's last write, so it follows one.

        Neither of these reaches the disk. A message counts as a write, except on a cluster.
        """
        if not self._policy.replicas:
            return []
        wait = ("WAIT", self._policy.replicas, self._policy.timeout_ms * 3 // 4)
        if tag:
            return [("EVAL", _REPLICATED_WRITE, 1, placement.absent_key(tag)), wait]
        return [("PUBLISH", keys.NOTICES, ""), wait]

    async def _drop_connections(self) -> None:
        """Use no connection made so far again. They may lead to a store that is now a replica."""
        idle, self._idle = self._idle, []
        for connection, _ in idle:
            await _disconnect(connection)

    def _refusal(self, fault: Exception, probe: bool) -> Refusal:
        if isinstance(fault, AskError | TryAgainError):
            return because(Redirected(), fault)
        if isinstance(fault, TimeoutError) and self._policy.overload.explains_timeout():
            return because(ServerBusy(), fault)
        self._policy.on_error()
        if isinstance(fault, OutOfMemoryError):
            return self._policy.full()
        facts = self.facts | {"cause": _kind_of(fault)}
        if type(fault) is ResponseError and not (probe or facts["cause"] in WHOLE_STORE):
            # One key's trouble is no reason to stop every other room.
            log.error("The store refused a command.", extra=facts)
        elif not self.down:
            self.down = True
            log.warning("The store is away.", extra=facts)
        return because(StoreDown(), fault)


async def _read(connection: AbstractConnection, raw: bool) -> Any:
    try:
        return await connection.read_response(disable_decoding=raw)
    except ResponseError as fault:
        return fault.with_traceback(None)


def _kind_of(fault: Exception) -> str:
    """Only this is logged: the rest of an error's text can quote the command, and so a seed."""
    known = re.match("|".join((*WHOLE_STORE, "WRONGTYPE", "max number of clients")), str(fault))
    return known[0] if known else type(fault).__name__


async def _disconnect(connection: AbstractConnection) -> None:
    with suppress(RedisError, OSError):
        await connection.disconnect(nowait=True)
