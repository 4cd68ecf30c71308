"""Listening to channels of Redis or of a Sentinel, for as long as the process runs."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from redis.asyncio import Redis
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
    subscription = redis.pubsub()
    try:
        async with asyncio.timeout(QUIET_SECONDS):
            for channel in channels:
                await (subscription.ssubscribe if sharded else subscription.subscribe)(channel)
        pinged = False
        while True:
            message = await subscription.get_message(timeout=QUIET_SECONDS)
            if message is None:
                # A connection to a store that has vanished stays silent for ever.
                if pinged:
                    return
                await subscription.ping()
            elif message["type"] in ("message", "smessage"):
                heard(message["channel"], message["data"])
            else:
                subscribed()
            pinged = message is None
    finally:
        await subscription.aclose()
