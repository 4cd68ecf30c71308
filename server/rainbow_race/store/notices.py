"""Hearing of other processes' writes. A notice may be lost; the heartbeat finds what it said."""

import asyncio
from collections.abc import Callable

from . import keys
from .client import Call, Store, answered
from .scripts import Script

RECALL = "recall"
"""With a player: every process closes their connections, so that they say hello afresh."""
CHANGED = "renamed"
"""With a player, whose name or unseen results are no longer what their `welcome` said."""
REACTION = "reaction"
"""With a room's code, a player and their reaction."""

_REACT, _TELL_EVERYONE = Script("lua/react.lua"), Script("lua/tell_everyone.lua")


async def recall(store: Store, player: str) -> None:
    await tell_everyone(store, f"{RECALL} {player}")


async def changed(store: Store, player: str) -> None:
    await tell_everyone(store, f"{CHANGED} {player}")


async def tell_everyone(store: Store, text: str) -> None:
    call = Call([keys.SERVERS], [text], at=store.layout.group_of(text))
    answered(await store.run_many(_TELL_EVERYONE, [call]))


async def react(store: Store, code: str, player: str, reaction: str) -> bool:
    """Tell the other processes in the room. False if the player has only just reacted."""
    declared, text = [keys.head(code), keys.reacted(code, player)], f"{code} {player} {reaction}"
    gap = store.timings.reaction
    return bool(await store.run(_REACT, declared, gap, store.server, f"{REACTION} {text}"))


async def listen(store: Store, heard: Callable[[str], None], subscribed: asyncio.Event) -> None:
    """Most notices are a room's code, then for a new entry the previous id, its id and text."""
    await store.layout.listen(keys.NOTICES + store.server, lambda _, n: heard(n), subscribed.set)
