"""Warnings about an operator's Redis whose settings can lose what was acknowledged."""

import asyncio
import logging
from contextlib import suppress

from redis.asyncio import Redis
from redis.exceptions import RedisError, ResponseError

from .address import client_for, close_client

log = logging.getLogger(__name__)

SECONDS = 2.0
WANTED = {
    "appendonly": ("yes", "Redis keeps no append-only file, so a restart loses races and players."),
    "appendfsync": ("always", "Redis does not sync every write, so a crash can lose moves."),
    "maxmemory-policy": ("noeviction", "Redis may evict rooms and players when it is full."),
}


async def warn_of_weak_settings(url: str) -> None:
    redis, found = client_for(url), {}
    with suppress(RedisError, OSError, TimeoutError):
        async with asyncio.timeout(SECONDS):
            found = await _settings(redis)
    await close_client(redis)
    if not found:
        wanted = ", ".join(f"`{name} {value}`" for name, (value, _) in WANTED.items())
        log.warning("The settings of Redis cannot be read. Check that it has %s.", wanted)
    if found.get("appendonly") == "no":
        found.pop("appendfsync", None)
    for name, (value, risk) in WANTED.items():
        if found.get(name, value) != value:
            log.warning("%s Set `%s %s`.", risk, name, value, extra={"found": found[name]})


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
