"""From a Redis URL to clients."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import Redis
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from .sentinels import Address, Sentinels

CLUSTER_SCHEMES = ("redis+cluster", "rediss+cluster")
REDIS_PORT = 6379
SENTINEL_SCHEMES = ("redis+sentinel", "rediss+sentinel")
SENTINEL_PORT = 26379
SENTINEL_SECONDS = 0.5
"""A Sentinel that hangs must leave time to ask the next."""


def client_for(url: str) -> Redis:
    """Raises ValueError, which may quote a password, for a URL that cannot be read.

    Besides redis-py's schemes it takes `redis+sentinel://[:password@]host:port,…/service[/db]`.
    """
    options: dict[str, Any] = {
        # A retry could run a script twice. On Python 3.11 the socket's own time-out swallows
        # cancellations, so callers use asyncio.timeout.
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": None,
        "decode_responses": True,
        "protocol": 2,
    }
    scheme, _, rest = url.partition("://")
    try:
        if scheme in SENTINEL_SCHEMES:
            client = _through_sentinels(scheme, rest, options)
        elif parse_url(url).keys() & {"host", "path"}:
            client = Redis.from_url(url, **options)
        else:
            raise ValueError("A Redis URL names a host or a socket.")
        # An unknown option would otherwise come to light only with the first command.
        client.connection_pool.make_connection()  # type: ignore[no-untyped-call]
    except (TypeError, RedisError) as fault:
        raise ValueError("A Redis URL has an option that cannot be used.") from fault
    return client


def is_cluster(url: str) -> bool:
    return url.partition("://")[0] in CLUSTER_SCHEMES


def cluster_clients(url: str) -> tuple[list[Address], Callable[[Address], Redis]]:
    """The nodes of `redis+cluster://[:password@]host:port,…`, and what makes a client for any node.

    Raises ValueError.
    """
    scheme, _, rest = url.partition("://")
    login, hosts, path, query = _parts(rest, REDIS_PORT)
    if path.strip("/") not in ("", "0"):
        raise ValueError("A cluster has only one database.")

    def client_at(place: Address) -> Redis:
        host = f"[{place[0]}]" if ":" in place[0] else place[0]
        return client_for(f"{scheme.removesuffix('+cluster')}://{login}@{host}:{place[1]}?{query}")

    client_at(hosts[0])
    return hosts, client_at


async def follow_primary(client: Redis, on_move: Callable[[], None]) -> None:
    """Returns at once unless the client goes through Sentinels."""
    if sentinels := getattr(client.connection_pool, "sentinel_manager", None):
        await sentinels.follow(vars(client.connection_pool)["service_name"], on_move)


async def close_client(client: Redis) -> None:
    with suppress(RedisError, OSError):
        await client.connection_pool.disconnect()
        if sentinel := getattr(client.connection_pool, "sentinel_manager", None):
            for each in sentinel.sentinels:
                await each.aclose()


def _through_sentinels(scheme: str, rest: str, options: dict[str, Any]) -> Redis:
    login, addresses, path, query = _parts(rest, SENTINEL_PORT)
    service, _, database = path.strip("/").partition("/")
    if not service:
        raise ValueError("A Sentinel URL names a service.")
    # The login and the query mean what they do in a plain URL.
    options = options | dict(parse_url(f"redis://{login}@/{int(database or 0)}?{query}"))
    if scheme == "rediss+sentinel":
        options["ssl"] = True
    # Sentinels have a login of their own, or none, and no databases.
    own = {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
    own |= {"db": 0, "socket_timeout": SENTINEL_SECONDS, "socket_connect_timeout": SENTINEL_SECONDS}
    client: Redis = Sentinels(addresses, sentinel_kwargs=options | own).master_for(
        service, **options
    )
    return client


def _parts(rest: str, usual_port: int) -> tuple[str, list[Address], str, str]:
    """The login, hosts, path and query of a URL that names several hosts."""
    place, _, query = rest.partition("?")
    login, _, place = place.rpartition("@")
    hosts, _, path = place.partition("/")
    found = [urlsplit(f"//{host.strip()}") for host in hosts.split(",")]
    if not all(address.hostname for address in found):
        raise ValueError("One of the URL's hosts is blank.")
    return login, [(each.hostname or "", each.port or usual_port) for each in found], path, query


def without_secrets(url: str) -> str:
    """The URL as it may be printed: no login, and no query, which can hold a password too."""
    scheme, found, rest = url.partition("://")
    place, _, query = rest.partition("?")
    # With an "@" after a "?", either side of it could be part of a password.
    return f"{scheme}://{place.rpartition('@')[2]}" if found and "@" not in query else "that URL"
