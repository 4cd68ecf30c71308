"""`rainbow-race serve`."""

import asyncio
import resource
import signal
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import uvloop

from rainbow_race.config import Config
from rainbow_race.embedded import embedded_store, store_program
from rainbow_race.store.durability import warn_of_weak_settings

from .addresses import ready_message
from .flags import Command
from .logs import start_logging
from .process import StopSignal, serving_here
from .settings import SETTINGS, read_config
from .workers import serving_in_workers

# macOS reports no hard limit, yet refuses a soft one above its own ceiling.
OPEN_FILES_TO_TRY = (1_048_576, 65_536, 10_240)
OWN_SECRET = "`rainbow-race webhook-secret` prints the secret that signs the webhook's results."


@click.command("serve", Command, params=[*SETTINGS])
def command(
    redis_url: str | None, data_dir: Path, workers: int, log_level: str, **rest: Any
) -> None:
    """Serve the page, the API and the WebSocket on one port."""
    config, store = read_config(**rest), redis_url or data_dir
    if config.replicas and not redis_url:
        raise click.ClickException("--replicas needs --redis-url: the embedded store has none.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    start_logging(log_level)
    _raise_open_file_limit()
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        if isinstance(store, Path):
            # Any download happens here, where a signal can interrupt it, not inside the loop.
            store_program(store)
        uvloop.run(_serve(config, store, workers, log_level))


async def _serve(config: Config, store: str | Path, workers: int, log_level: str) -> None:
    """`store` is a Redis URL, or the embedded store's folder."""
    stop = StopSignal()
    async with AsyncExitStack() as stack:
        url = store
        if isinstance(url, Path):
            url = await stack.enter_async_context(embedded_store(url))
        config = replace(config, redis_url=url)
        port = await stack.enter_async_context(
            serving_here(config) if workers == 1 else serving_in_workers(config, workers, log_level)
        )
        if isinstance(store, str):
            await warn_of_weak_settings(store)
        kept = f"Rooms are kept in {store if isinstance(store, Path) else 'Redis'}. Ctrl-C stops."
        notes = [OWN_SECRET] if config.webhook and not config.webhook_secret else []
        print(*ready_message(config.host, port), *notes, kept, sep="\n", flush=True)
        await stop.wait()


def _raise_open_file_limit() -> None:
    """The usual soft limit of 1,024 open files would be a limit on players."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILES_TO_TRY if hard == resource.RLIM_INFINITY else (hard,):
        if soft == resource.RLIM_INFINITY or soft >= wanted:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return
