"""`rainbow-race webhook-secret`."""

import asyncio
from base64 import b64encode
from pathlib import Path

import click

from rainbow_race.store.client import Store
from rainbow_race.store.outbox import shared_secret

from .flags import Command
from .player import _run
from .settings import DATA_DIR, REDIS_URL


@click.command("webhook-secret", Command, params=[REDIS_URL, DATA_DIR])
def command(redis_url: str | None, data_dir: Path) -> None:
    """Print the webhook's signing secret, for a server that has no --webhook-secret."""
    asyncio.run(_run(redis_url or data_dir, _print))


async def _print(store: Store) -> None:
    print(f"whsec_{b64encode(await shared_secret(store)).decode()}")
