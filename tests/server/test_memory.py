"""A busy server runs no full collection, so a cycle in a room or a connection would be a leak."""

import asyncio
import gc
from collections import Counter
from contextlib import closing, contextmanager, suppress

import pytest

from tests.support.servers import fetch, until_ready
from tests.support.stored_rooms import until_vacated
from tests.support.stores import Store
from tests.support.vectors import winning_game
from tests.support.waiting import until
from tests.support.wire import start_race

SEED, WIN = winning_game()
OURS = ("rainbow_race", "rainbow_engine", "websockets.server", "h11")
HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
REQUESTS = {
    "a page": b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n",
    "no HTTP": b"\x16\x03\x01 TLS, sent to a plain port\r\n",
    "a long path": b"GET /" + b"x" * 33_000,
    "a long header": b"GET / HTTP/1.1\r\nCookie: " + b"x" * 33_000,
    "many headers": b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 1001,
    "a refused body": b"POST /api/rooms HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{",
    "broken chunks": b"POST / HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
    "a bad handshake": HANDSHAKE.replace(b"Version: 13", b"Version: 12"),
    "a bad key": HANDSHAKE.replace(b"AAAA==", b"!"),
    "a foreign origin": HANDSHAKE.replace(b"Host:", b"Origin: https://cards.test\r\nHost:"),
    "an unmasked frame": HANDSHAKE + b"\x82\x00",
    "an oversized frame": HANDSHAKE + b"\x82\xfe\xff\xffmask",
}


@contextmanager
def leaving_no_cycles():
    gc.freeze()  # What earlier tests left is not counted.
    gc.disable()
    try:
        yield
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        kinds = Counter(f"{type(found).__module__}.{type(found).__name__}" for found in gc.garbage)
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
        gc.enable()
        gc.unfreeze()
    assert {kind: count for kind, count in kinds.items() if kind.startswith(OURS)} == {}


async def until_all_have_left(server, store, code):
    await until(lambda: not server.connections)
    await until_vacated(store, code)
    # The store answers this after it has answered the server's leaving.
    await fetch(server, "/api/rooms")
    await until(lambda: not server.connections)


@pytest.fixture
async def server(serve):
    """One with no periodic check, which would hold its connections out of the count."""
    return await serve(move_burst=1000, pulse=3_600_000)


async def test_rooms_and_connections_are_freed_without_the_collector(server, store, guest):
    with leaving_no_cycles():
        ada, ben, cy, dee = [await guest(server) for _ in range(4)]
        code = await start_race(ada, ben, seed=SEED, boards="delayed")
        await cy.ask("join", room=code, role="spectator")
        await cy.refused("join", room=code, role="racer")
        await ben.refused("move", race=ben.room["race"], n=1, move="t1>t1")
        await ada.play(*WIN)
        await ben.ask("rematch")
        await dee.ask("seek")
        await dee.socket.send(bytes(5000))
        cy.socket.transport.abort()
        for one in (ada, ben, cy, dee):
            await one.close()
        await until_all_have_left(server, store, code)


@pytest.mark.parametrize("sent", REQUESTS.values(), ids=REQUESTS)
async def test_a_connection_is_freed_however_it_ends(server, sent):
    with leaving_no_cycles():
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        with closing(writer), suppress(ConnectionResetError):
            writer.write(sent)
            await reader.read()
        await until(lambda: not server.connections)


async def test_an_outage_of_the_store_leaves_nothing_behind(serve, guest):
    async with Store(durable=True) as store:
        server = await serve(redis_url=store.url)
        with leaving_no_cycles():
            ada, ben = await guest(server), await guest(server)
            code = await start_race(ada, seed=SEED)
            await store.kill()
            await ada.refused("move", race=ada.room["race"], n=1, move="d")
            await ada.refused("stop", race=ada.room["race"])
            await ben.refused("create")
            await store.start()
            await until_ready(server)
            await ada.play("d")
            for one in (ada, ben):
                await one.close()
            await until_all_have_left(server, store, code)
