"""The listening socket, and all that runs behind it."""

import asyncio
import errno
import logging
import socket
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from redis.exceptions import (
    AuthenticationError,
    ClusterCrossSlotError,
    ClusterDownError,
    MovedError,
    ResponseError,
)
from websockets.http11 import Request

from ..app import App
from ..clock import Clock
from ..config import Config
from ..connection.user import User
from ..errors import StartupError
from ..live.spectators import WRITES_PER_TURN
from ..protocol.messages import RESTARTING
from ..store import keys, rights
from ..store.address import without_secrets
from ..store.client import Store, StoreDown
from . import identity_cookie, proxies, responses
from .assets import Assets
from .connection import Connection, handshake
from .creation import Creation
from .http import HttpConnection
from .pages import Pages, find_client
from .routes import Routes

log = logging.getLogger(__name__)

CLOSING_SECONDS = 1.0
CHECKS_PER_TURN = 500


class Server:
    def __init__(self, config: Config, app: App, routes: Routes) -> None:
        self.config = config
        self.app = app
        self.port = config.port
        self.connections: set[HttpConnection | Connection] = set()
        self._routes, self._creation = routes, Creation(config, app)
        self._all_gone = asyncio.Event()

    def opened(self, connection: HttpConnection | Connection) -> None:
        self.connections.add(connection)
        self._all_gone.clear()

    def lost(self, connection: HttpConnection | Connection) -> None:
        self.connections.discard(connection)
        if isinstance(connection, Connection):
            self.app.address_limits.disconnect(connection.address)
            self.app.metrics.connections.dec()
        if not self.connections:
            self._all_gone.set()

    def requested(self, connection: HttpConnection, request: Request) -> None:
        path, method = request.path.partition("?")[0], request.method
        allowed = ["GET", "HEAD", *["POST"] * self._creation.serves(path)]
        if method == "OPTIONS" and responses.is_public(path):
            connection.respond(responses.response_to(request, responses.PREFLIGHT))
        elif method not in allowed:
            connection.respond(responses.response_to(request, responses.not_allowed(allowed)))
        elif path == "/ws" and method == "GET":
            self._upgrade(connection, request)
        elif path.startswith(identity_cookie.PREFIX):
            connection.respond(identity_cookie.answer(request, self.config.timings.player_kept))
        else:
            self.app.tasks.start(self._answer(connection, request))

    def users(self) -> list[User]:
        return [each.session.user for each in self._sockets() if each.session]

    async def check_connections(self) -> None:
        while True:
            await asyncio.sleep(self.config.timings.pulse / 1000)
            await self._check_each()

    async def close_connections(self) -> None:
        for each in self._sockets():
            each.close(RESTARTING, "The server is restarting.")
        if self._sockets():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._all_gone.wait(), CLOSING_SECONDS)
        for connection in list(self.connections):
            connection.abort()

    def _sockets(self) -> list[Connection]:
        return [each for each in self.connections if isinstance(each, Connection)]

    async def _check_each(self) -> None:
        """Spectators who came together fall due for a ping together. No ack may wait for that."""
        now, checks, writes = time.monotonic(), 0, 0
        for connection in list(self.connections):
            checks += 1
            if connection.next_check <= now and connection.check(now):
                writes += 1
            if checks == CHECKS_PER_TURN or writes == WRITES_PER_TURN:
                await asyncio.sleep(0)
                now, checks, writes = time.monotonic(), 0, 0

    async def _answer(self, connection: HttpConnection, request: Request) -> None:
        address = proxies.address_of(connection.peer, request.headers, self.config)
        try:
            if request.method == "POST":
                reply = await self._creation.answer(connection, request, address)
            else:
                reply = await self._routes.get(request.path, address)
        except Exception:
            log.exception("A request failed.")
            reply = responses.text(500, "The server met a fault, which is in its log.")
        connection.respond(responses.response_to(request, reply))

    def _upgrade(self, connection: HttpConnection, request: Request) -> None:
        peer, headers = connection.peer, request.headers
        address, response = proxies.address_of(peer, headers, self.config), handshake(request)
        if response.status_code != 101:
            connection.respond(response)
        elif not proxies.origin_is_allowed(peer, headers, self.config):
            refusal = responses.text(403, "Pages of that site may not connect here.")
            connection.respond(responses.response_to(request, refusal))
        elif not self.app.address_limits.connect(address):
            refusal = responses.text(429, "Too many connections from your address.")
            connection.respond(responses.response_to(request, refusal))
        else:
            upgraded = Connection(self, address)
            upgraded.session = self.app.new_session(upgraded, address)
            self.app.metrics.connections.inc()
            connection.switch_to(upgraded, response)


@asynccontextmanager
async def serving(
    config: Config, listener: socket.socket | None = None, *, clock: Clock | None = None
) -> AsyncIterator[Server]:
    """Serve until the block ends, then close every socket with 1012. Raises StartupError."""
    client = find_client(config.client_dir)
    pages = Pages(client, config.origins)
    try:
        app = App(config, clock, pages.release)
    except ValueError:
        raise StartupError(
            "The Redis URL cannot be read. It looks like redis://:password@host:6379/0."
        ) from None
    try:
        assets = Assets(client, app.store)
        server = Server(config, app, Routes(app, pages, assets))
        await _start(server)
        await assets.share()
        app.tasks.start(assets.keep_sharing())
        listener = listener or listen(config)
        server.port = listener.getsockname()[1]
        accepting = await asyncio.get_running_loop().create_server(
            lambda: HttpConnection(server), sock=listener, backlog=4096
        )
        app.tasks.start(server.check_connections())
        try:
            yield server
        finally:
            accepting.close()
            await server.close_connections()
    finally:
        await app.stop()


def listen(config: Config) -> socket.socket:
    """Raises StartupError."""
    host, port = config.host, config.port
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        return socket.create_server(
            address, family=family, backlog=4096, dualstack_ipv6=host == "::"
        )
    except (OSError, UnicodeError) as fault:
        cause = getattr(fault, "errno", None)
        if cause == errno.EADDRINUSE:
            cure = f"Port {port} is in use. Stop what is using it, or choose another with --port."
        elif cause == errno.EACCES:
            cure = f"Port {port} needs privileges. Choose one above 1023 with --port."
        else:
            cure = f"This machine has no address {host!r}. Use --host 127.0.0.1 or --host 0.0.0.0."
        raise StartupError(cure) from None


async def _start(server: Server) -> None:
    redis = f"Redis at {without_secrets(server.config.redis_url)}"
    try:
        if missing := await _missing_rights(server.app.store):
            raise StartupError(
                f"{redis} denies its user a right that the server needs. "
                f"With ACL SETUSER, give it whichever of these it lacks: `{missing}`."
            )
        if not (store := server.app.store).down and await store.call("EXISTS", keys.RESTORING):
            raise StartupError(
                "A restore into this store has not been completed. "
                "Wait for it, or run `rainbow-race restore` again."
            )
        await server.app.start(server.users)
    except StoreDown as fault:
        if isinstance(fault.__cause__, AuthenticationError):
            cure = "refused the login. Check the password in --redis-url."
        elif "CERTIFICATE_VERIFY_FAILED" in str(fault.__cause__):
            cure = "has an untrusted certificate. Check its name, or add ?ssl_ca_certs=FILE."
        elif "cluster support disabled" in str(fault.__cause__):
            cure = "is not a cluster. Leave `+cluster` out of --redis-url."
        elif isinstance(fault.__cause__, ClusterDownError):
            cure = "has slots that no shard serves. See `redis-cli --cluster check`."
        elif isinstance(fault.__cause__, MovedError | ClusterCrossSlotError):
            cure = "is part of a cluster. Begin --redis-url with redis+cluster://."
        elif isinstance(fault.__cause__, ResponseError):
            cure = "refused a script. Use a writable Redis 7.0 or later, or Valkey."
        else:
            cure = "does not answer. Start it, or leave out --redis-url to use the built-in store."
        raise StartupError(f"{redis} {cure}") from None


async def _missing_rights(store: Store) -> str:
    """A server may start while replicas are away. It is ready once they are back."""
    try:
        return await rights.missing(store)
    except StoreDown as fault:
        if not fault.lacks_replicas:
            raise
        return ""
