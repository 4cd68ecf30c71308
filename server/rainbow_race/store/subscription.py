"""Listening to channels of Redis or of a Sentinel, for as long as the process runs."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

QUIET_SECONDS = 2.0
RETRY_SECONDS = 0.25


async def listen(
    redis: Redis,
    channels: Sequence[str],
    heard: Callable[[str, str], None],
    subscribed: Callable[[], None] = lambda: None,
    *,
    sharded: bool = False,
) -> None:
    """`heard` is given each message's channel and text. Those sent during a break are lost."""
    while True:
        with suppress(RedisError, OSError, TimeoutError):
            await _listen_until_broken(redis, channels, heard, subscribed, sharded)
        await asyncio.sleep(RETRY_SECONDS)


async def _listen_until_broken(
    redis: Redis,
    channels: Sequence[str],
    heard: Callable[[str, str], None],
    subscribed: Callable[[], None],
    sharded: bool,
) -> None:
    # A notice comes for every move of an opponent, and redis-py's PubSub would double its cost.
    connection: AbstractConnection = redis.connection_pool.make_connection()  # type: ignore[no-untyped-call]
    # The client's own time-out would end a quiet subscription, and can swallow a cancellation.
    connection.socket_timeout = None
    loop = asyncio.get_running_loop()
    try:
        async with asyncio.timeout(QUIET_SECONDS) as silence:
            await connection.connect()  # type: ignore[no-untyped-call]
            for channel in channels:
                await connection.send_command("SSUBSCRIBE" if sharded else "SUBSCRIBE", channel)
            pinging = asyncio.create_task(_keep_pinging(connection))
            try:
                while True:
                    kind, *rest = await connection.read_response()
                    if kind in ("message", "smessage"):
                        heard(*rest)
                        continue
                    silence.reschedule(loop.time() + 2 * QUIET_SECONDS)
                    if kind != "pong":
                        subscribed()
            finally:
                pinging.cancel()
    finally:
        await connection.disconnect(nowait=True)


async def _keep_pinging(connection: AbstractConnection) -> None:
    """A connection to a store that has vanished stays silent for ever."""
    with suppress(RedisError, OSError):
        await asyncio.sleep(QUIET_SECONDS)
        while connection.is_connected:
            await connection.send_command("PING", check_health=False)
            await asyncio.sleep(QUIET_SECONDS)
