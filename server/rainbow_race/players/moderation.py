"""Renaming a player everywhere, and deleting one."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from ..rooms.record import renamed
from ..store import keys, notices, players, records
from ..store.client import Store
from . import expiry

Forget = Callable[[Store, str], Awaitable[None]]
"""Deletes what one mode keeps of a player."""


async def rename(store: Store, player: str, name: str) -> bool:
    """False if there is no such player. They cannot take their old name back."""
    while account := await players.account(store, player):
        transaction = players.while_unchanged(account)
        transaction.write("HSET", keys.player(player), "name", name, "barred", account.chosen_name)
        if await transaction.commit(store):
            await notices.recall(store, player)
            return True
    return False


async def forget(store: Store, player: str, modes: Sequence[Forget]) -> bool:
    """False if there was nothing to delete. If it is cut short, doing it again completes it."""
    found = await store.call("EXISTS", keys.player(player), keys.races_of(player))
    # First while the player's token still lets them ask again. Then once more, for any race that
    # ended meanwhile; one that ends later is written anonymous.
    for _ in range(2):
        for race in await store.call("ZRANGE", keys.races_of(player), 0, -1):
            await records.rewrite(store, race, partial(renamed, names={player: None}))
            await expiry.recheck_soon(store, race)
        for forget_in_mode in modes:
            await forget_in_mode(store, player)
        await store.call("ZREM", keys.LEADERS, player)
        await store.call("DEL", keys.player(player))
    await store.call("DEL", keys.races_of(player))
    return bool(found)
