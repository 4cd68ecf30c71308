"""Hearing of other processes' writes. A notice may be lost; the heartbeat finds what it said."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from redis.exceptions import RedisError

from . import keys
from .client import Store
from .scripts import Script

QUIET_SECONDS = 2.0
RETRY_SECONDS = 0.25

RECALL = "recall"
"""With a player: every process closes their connections, so that they say hello afresh."""
CHANGED = "renamed"
"""With a player, whose name or unseen results are no longer what their `welcome` said."""
REACTION = "reaction"
"""With a room's code, a player and their reaction."""

_REACT = Script("lua/react.lua")


async def recall(store: Store, player: str) -> None:
    await tell_everyone(store, f"{RECALL} {player}")


async def changed(store: Store, player: str) -> None:
    await tell_everyone(store, f"{CHANGED} {player}")


async def tell_everyone(store: Store, text: str) -> None:
    for server in await store.call("ZRANGE", keys.SERVERS, 0, -1):
        await store.call("PUBLISH", keys.NOTICES + server, text)


async def react(store: Store, code: str, player: str, reaction: str) -> bool:
    """Tell the other processes in the room. False if the player has only just reacted."""
    declared, text = [keys.head(code), keys.reacted(code, player)], f"{code} {player} {reaction}"
    gap = store.timings.reaction
    return bool(await store.run(_REACT, declared, gap, store.server, f"{REACTION} {text}"))


async def listen(store: Store, heard: Callable[[str], None], subscribed: asyncio.Event) -> None:
    """Most notices are a room's code, then for a new entry the previous id, its id and text."""
    while True:
        with suppress(RedisError, OSError, TimeoutError):
            await _listen_until_broken(store, heard, subscribed)
        await asyncio.sleep(RETRY_SECONDS)


async def _listen_until_broken(
    store: Store, heard: Callable[[str], None], subscribed: asyncio.Event
) -> None:
    channel = store.redis.pubsub()
    try:
        async with asyncio.timeout(QUIET_SECONDS):
            await channel.subscribe(keys.NOTICES + store.server)
        pinged = False
        while True:
            message = await channel.get_message(timeout=QUIET_SECONDS)
            if message is None:
                # A connection to a store that has vanished stays silent for ever.
                if pinged:
                    return
                await channel.ping()
            elif message["type"] == "message":
                heard(message["data"])
            else:
                subscribed.set()
            pinged = message is None
    finally:
        await channel.aclose()
