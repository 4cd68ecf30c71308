"""The connection to the store: every call is bounded in time, and fails at once in an outage.

redis-py connects, logs in and follows Sentinel. Its pool and command layer are left out: they cost
several times as much per call, and reshape replies.

With `replicas`, no reply is used until that many hold all that the primary did when it replied.
That goes for reads too, since a read can show a write whose own wait failed, such as a move that
has been sent again.
"""

import asyncio
import logging
import re
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from hiredis import pack_command
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError, OutOfMemoryError, RedisError, ResponseError

from ..clock import Clock
from ..config import Timings
from ..protocol.errors import Refusal
from ..rooms.name_filter import NameFilter
from . import keys
from .address import client_for, close_client, follow_primary
from .overload import Overload
from .scripts import Script

log = logging.getLogger(__name__)

CALLS_AT_ONCE = 24
STALE_SECONDS = 10.0
"""A store, or something on the way to it, may have closed a connection idle for longer."""
SPELL_SECONDS = 600.0
WHOLE_STORE = ("MISCONF", "NOREPLICAS", "BUSY", "WAIT", "UNBLOCKED")
"""How the errors begin that every other call would get too."""
AT_MAXMEMORY = "The store has reached maxmemory, so new players and rooms are refused. Raise it."


class StoreDown(Refusal):
    """The store did not answer. A write may or may not have been made."""

    def __init__(self) -> None:
        sentence = "The server's store did not answer. Send that again."
        super().__init__("unavailable", "store_down", sentence)

    @property
    def lacks_replicas(self) -> bool:
        return isinstance(self.__cause__, TooFewReplicas)


class ServerBusy(StoreDown):
    """The same for a caller, but the store is not to blame."""

    def __init__(self) -> None:
        sentence = "This server is overloaded just now. Send that again."
        super(StoreDown, self).__init__("unavailable", "server_busy", sentence)


class StoreFull(Refusal):
    def __init__(self) -> None:
        sentence = "This server is full just now. Try again in a while."
        super().__init__("unavailable", "server_full", sentence)


class TooFewReplicas(RedisError):
    pass


class PrimaryMoved(RedisError):
    pass


class Store:
    def __init__(
        self,
        url: str,
        timings: Timings,
        clock: Clock | None = None,
        on_error: Callable[[], None] = lambda: None,
        replicas: int = 0,
    ) -> None:
        self.redis = client_for(url)
        self.timings = timings
        self.server = secrets.token_hex(6)
        """This process's name in the store."""
        self.down = False
        """Set by a failed call. Until a probe succeeds, other calls fail without waiting."""
        self.name_filter = NameFilter()
        """Names are read through it. It is replaced when the operator's words change."""
        self.replicas = replicas
        self.primary_moved = asyncio.Event()
        """Set, and replaced, when a failover begins."""
        self._wait = _wait_for(replicas, timings.store_timeout * 3 // 4) if replicas else b""
        self.overload = Overload(timings.store_timeout / 1000)
        self._clock = clock or Clock()
        self._clock_offset = time.time() * 1000 - time.monotonic() * 1000
        self._on_error = on_error
        self._full_until: dict[str, float] = {}
        self._turns = asyncio.Semaphore(CALLS_AT_ONCE)
        self._connect: Callable[[], AbstractConnection] = self.redis.connection_pool.make_connection
        self._idle: list[tuple[AbstractConnection, float]] = []

    def now(self) -> int:
        """The store's clock. It errs on the early side, by at most a round trip."""
        return int(time.monotonic() * 1000 + self._clock_offset) + self._clock.ahead_ms

    def set_clock(self, redis_time: int, *, only_forward: bool = False) -> None:
        offset = redis_time - time.monotonic() * 1000
        self._clock_offset = max(offset, self._clock_offset) if only_forward else offset

    async def call(self, *command: str | int | bytes) -> Any:
        """Raises StoreDown or StoreFull, as do `run` and `run_first`."""
        async with self._turns:
            return await self._send(command)

    async def run(self, script: Script, declared: Sequence[str], *args: str | int | bytes) -> Any:
        async with self._turns:
            return await self.run_first(script, declared, *args)

    async def run_first(
        self, script: Script, declared: Sequence[str], *args: str | int | bytes, probe: bool = False
    ) -> Any:
        """Run without waiting for a turn. Only for callers with one call in flight at most."""
        words = (len(declared), *declared, *args, self._clock.ahead_ms)
        try:
            return await self._send(("EVALSHA", script.sha, *words), probe)
        except NoScriptError:
            return await self._send(("EVAL", script.source, *words), probe)

    async def follow_failovers(self) -> None:
        await follow_primary(self.redis, self._leave_primary)

    async def close(self) -> None:
        await self._drop_connections()
        await close_client(self.redis)

    def full(self, why: str) -> StoreFull:
        """The refusal to raise. `why` is logged once for each spell of such refusals."""
        # While a server starts this log is silenced, and that must not use up the one line.
        if log.isEnabledFor(logging.WARNING):
            if time.monotonic() > self._full_until.get(why, 0):
                log.warning(why)
            self._full_until[why] = time.monotonic() + SPELL_SECONDS
        return StoreFull()

    def _leave_primary(self) -> None:
        moved, self.primary_moved = self.primary_moved, asyncio.Event()
        moved.set()
        self._note(PrimaryMoved(), probe=False)

    async def _send(self, command: tuple[str | int | bytes, ...], probe: bool = False) -> Any:
        if self.down and not probe:
            raise StoreDown
        moved = self.primary_moved
        try:
            async with asyncio.timeout(self.timings.store_timeout / 1000):
                reply = await self._exchange(command)
            if moved.is_set():
                raise PrimaryMoved
        except NoScriptError:
            raise
        except OutOfMemoryError:
            self._on_error()
            raise self.full(AT_MAXMEMORY) from None
        except (RedisError, OSError, TimeoutError) as fault:
            if isinstance(fault, TimeoutError) and self.overload.explains_timeout():
                raise ServerBusy from fault
            self._note(fault, probe)
            raise StoreDown from fault
        if probe and self.down:
            self.down = False
            log.warning("The store is back.")
        return reply

    async def _exchange(self, command: tuple[Any, ...]) -> Any:
        if self.down or (self._idle and time.monotonic() - self._idle[-1][1] > STALE_SECONDS):
            await self._drop_connections()
        pool, answered = self._idle, False
        connection = pool.pop()[0] if pool else self._connect()
        try:
            if not connection.is_connected:
                # Sending would connect too, but to the default address, without asking Sentinel.
                await connection.connect()  # type: ignore[no-untyped-call]
            packed = pack_command(command) + self._wait
            await connection.send_packed_command(packed, check_health=False)
            reply = await connection.read_response()
            if self._wait:
                await connection.read_response()
                if await connection.read_response() < self.replicas:
                    raise TooFewReplicas
            answered = True
        except ResponseError:
            answered = not self._wait
            raise
        finally:
            if answered and pool is self._idle:
                pool.append((connection, time.monotonic()))
            else:
                await _disconnect(connection)
        return reply

    async def _drop_connections(self) -> None:
        """Use no connection made so far again. They may lead to a store that is now a replica."""
        idle, self._idle = self._idle, []
        for connection, _ in idle:
            await _disconnect(connection)

    def _note(self, fault: Exception, probe: bool) -> None:
        self._on_error()
        cause = {"cause": _kind_of(fault)}
        if type(fault) is ResponseError and not (probe or cause["cause"] in WHOLE_STORE):
            # One key's trouble is no reason to stop every other room.
            log.error("The store refused a command.", extra=cause)
        elif not self.down:
            self.down = True
            log.warning("The store is away.", extra=cause)


def _wait_for(replicas: int, ms: int) -> bytes:
    """WAIT covers only what came before its own connection's last write, so it follows one.

    A message counts as a write, though it is not kept on disk and nobody listens to it.
    """
    commands: list[Any] = [("PUBLISH", keys.NOTICES, ""), ("WAIT", replicas, ms)]
    return b"".join(map(pack_command, commands))


def _kind_of(fault: Exception) -> str:
    """Only this is logged: the rest of an error's text can quote the command, and so a seed."""
    known = re.match("|".join((*WHOLE_STORE, "WRONGTYPE", "max number of clients")), str(fault))
    return known[0] if known else type(fault).__name__


async def _disconnect(connection: AbstractConnection) -> None:
    with suppress(RedisError, OSError):
        await connection.disconnect(nowait=True)
