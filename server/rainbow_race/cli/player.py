"""`rainbow-race player`."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

import click

from rainbow_race.config import Timings
from rainbow_race.errors import StartupError
from rainbow_race.moderation import reports, rules
from rainbow_race.modes import installed
from rainbow_race.players import moderation
from rainbow_race.players.names import read_name
from rainbow_race.rooms.name_filter import NameFilter
from rainbow_race.store import keys, notices, players, scan
from rainbow_race.store.client import Store

from .flags import Command
from .settings import DATA_DIR, REDIS_URL
from .stores import store_at


@click.group("player", no_args_is_help=False)
def command() -> None:
    """Rename or remove a player, everywhere."""


@command.command(cls=Command, params=[REDIS_URL, DATA_DIR])
@click.argument("text")
def find(text: str, redis_url: str | None, data_dir: Path) -> None:
    """List the players whose names hold some text."""
    asyncio.run(_run(redis_url or data_dir, lambda store: _find(store, text)))


@command.command(cls=Command, params=[REDIS_URL, DATA_DIR])
@click.argument("player")
@click.argument("name")
def rename(player: str, name: str, redis_url: str | None, data_dir: Path) -> None:
    """Give PLAYER, an id or a profile's link, another name, in records too."""
    asyncio.run(_run(redis_url or data_dir, lambda store: _change(store, player, name)))


@command.command(cls=Command, params=[REDIS_URL, DATA_DIR])
@click.argument("player")
def remove(player: str, redis_url: str | None, data_dir: Path) -> None:
    """Delete PLAYER, an id or a profile's link, and make their records anonymous."""
    asyncio.run(_run(redis_url or data_dir, lambda store: _change(store, player, None)))


async def _run(place: str | Path, action: Callable[[Store], Awaitable[None]]) -> None:
    async with store_at(place) as url:
        store = Store(url, Timings())
        try:
            await action(store)
        finally:
            await store.close()


async def _find(store: Store, text: str) -> None:
    async for key in scan.keys_like(store, keys.player("*")):
        name = await store.call("HGET", key, "name") or ""
        if " ".join(text.casefold().split()) in name.casefold():
            print(key.removeprefix(keys.player("")), repr(name))


async def _change(store: Store, id_or_url: str, new_name: str | None) -> None:
    """With no new name, the player is removed."""
    player = players.read_id(id_or_url)
    if new_name is None:
        modes = [*(mode.forget for mode in installed()), reports.forget]
        found, done = await moderation.forget(store, player, modes), "Removed"
        await notices.recall(store, player)
    elif name := read_name(new_name):
        NameFilter(*await rules.word_lists(store)).require(name)
        found, done = await moderation.rename(store, player, name), "Renamed"
    else:
        raise StartupError("The new name is blank.")
    if not found:
        raise StartupError(f"There is no player {player!r}. Try `rainbow-race player find NAME`.")
    print(f"{done} {player}.")
