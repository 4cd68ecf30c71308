"""Warnings about an operator's Redis whose settings can lose what was acknowledged."""

import asyncio
import logging
from contextlib import suppress

from redis.asyncio import Redis
from redis.exceptions import RedisError, ResponseError

from ..config import Timings
from .client import Store, StoreDown

log = logging.getLogger(__name__)

SECONDS = 2.0
WANTED = {
    "appendonly": ("yes", "Redis keeps no append-only file, so a restart loses races and players."),
    "appendfsync": ("always", "Redis does not sync every write, so a crash can lose moves."),
    "maxmemory-policy": ("noeviction", "Redis may evict rooms and players when it is full."),
}


async def warn_of_weak_settings(url: str) -> None:
    store = Store(url, Timings())
    with suppress(StoreDown):
        for node in (await store.layout.shards()).values():
            await _warn_of(node.redis, node.facts)
    await store.close()


async def _warn_of(redis: Redis, facts: dict[str, str]) -> None:
    found = {}
    with suppress(RedisError, OSError, TimeoutError):
        async with asyncio.timeout(SECONDS):
            found = await _settings(redis)
    if not found:
        wanted = ", ".join(f"`{name} {value}`" for name, (value, _) in WANTED.items())
        log.warning(
            "The settings of Redis cannot be read. Check that it has %s.", wanted, extra=facts
        )
    if found.get("appendonly") == "no":
        found.pop("appendfsync", None)
    for name, (value, risk) in WANTED.items():
        if found.get(name, value) != value:
            log.warning("%s Set `%s %s`.", risk, name, value, extra=facts | {"found": found[name]})


async def _settings(redis: Redis) -> dict[str, str]:
    """Hosted services often withhold CONFIG. INFO has two of the three."""
    with suppress(ResponseError):
        if found := await redis.config_get(*WANTED):
            return {str(name): str(value) for name, value in found.items()}
    info = await redis.info()
    return {
        "appendonly": "yes" if info.get("aof_enabled") else "no",
        "maxmemory-policy": info.get("maxmemory_policy", "unknown"),
    }
