"""Requests as they come off a socket: in pieces, in chunks, too large, too slow or broken."""

import asyncio
import json

import msgpack
import pytest

from tests.api.steps import BEARER, TOKEN
from tests.server.test_memory import HANDSHAKE
from tests.support.servers import fetch
from tests.support.waiting import PATIENCE

BODY = b'{"settings": {"seats": 5}}'
LENGTH, CHUNKED = f"Content-Length: {len(BODY)}", "Transfer-Encoding: chunked"
CHUNKS = b"3\r\n" + BODY[:3] + b"\r\n%x;note\r\n" % (len(BODY) - 3) + BODY[3:] + b"\r\n0\r\n\r\n"


def head(*lines, token=TOKEN):
    first = ("POST /api/rooms HTTP/1.1", "Host: localhost", f"Authorization: Bearer {token}")
    return "\r\n".join([*first, *lines, "", ""]).encode()


@pytest.fixture
def connect(cleanup):
    async def opened(server):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        cleanup.callback(writer.close)
        return reader, writer

    return opened


async def answer(reader):
    top, _, body = (await asyncio.wait_for(reader.read(), PATIENCE)).partition(b"\r\n\r\n")
    return int(top.split()[1]), json.loads(body) if b"application/json" in top else body


async def seats_made(server, reader):
    status, made = await answer(reader)
    assert status == 201, made
    return (await fetch(server, f"/api/rooms/{made['code']}")).json()["settings"]["seats"]


@pytest.mark.parametrize("piece", [1, 1000])
@pytest.mark.parametrize(
    "sent",
    [
        head(LENGTH) + BODY,
        head(CHUNKED) + CHUNKS,
        head(LENGTH, "Expect: 100-continue", "Connection: Upgrade", "Upgrade: h2c") + BODY,
    ],
    ids=["length", "chunked", "offering HTTP 2"],
)
async def test_a_body_is_read_however_it_is_cut_up(server, connect, sent, piece):
    reader, writer = await connect(server)
    for start in range(0, len(sent), piece):
        writer.write(sent[start : start + piece])
        await asyncio.sleep(0)
        await asyncio.sleep(0)
    writer.write_eof()
    if b"Expect" in sent and piece == 1:
        assert await reader.readuntil(b"\r\n\r\n") == b"HTTP/1.1 100 Continue\r\n\r\n"
    assert await seats_made(server, reader) == 5


async def test_a_client_that_waits_is_told_to_continue(server, connect):
    reader, writer = await connect(server)
    writer.write(head(CHUNKED, "Expect: 100-continue"))
    assert await reader.readuntil(b"\r\n\r\n") == b"HTTP/1.1 100 Continue\r\n\r\n"
    writer.write(CHUNKS)
    assert await seats_made(server, reader) == 5


@pytest.mark.parametrize(
    ("sent", "status", "reason"),
    [
        (head(LENGTH, "Expect: 100-continue", token="wrong"), 401, "needs_token"),
        (head("Content-Length: 16385", "Expect: 100-continue"), 413, "body_too_large"),
        (head("Content-Length: 99999999999999"), 413, "body_too_large"),
        (head(CHUNKED) + b"ffffff\r\n" + bytes(16385), 413, "body_too_large"),
        (head(CHUNKED) + (b"1;" + b"x" * 9000 + b"\r\n \r\n") * 15, 413, "body_too_large"),
        (head(CHUNKED) + b"not a size\r\n", 400, "unreadable"),
    ],
    ids=["wrong token", "too long", "endless", "a large chunk", "long notes", "broken chunks"],
)
async def test_a_refusal_does_not_wait_for_the_body(serve, connect, sent, status, reason):
    reader, writer = await connect(await serve(request_body=3_600_000))
    writer.write(sent)
    found, error = await answer(reader)
    assert (found, error["reason"]) == (status, reason)


async def test_a_client_that_sends_megabytes_before_it_reads_gets_its_refusal(server):
    assert (await fetch(server, "/api/rooms", "POST", BEARER, bytes(8_000_000))).status == 413
    assert (await fetch(server, "/api/rooms", "POST", BEARER, BODY.ljust(16384))).status == 201


@pytest.mark.parametrize(("hangs_up", "status"), [(False, 408), (True, 400)])
async def test_half_a_body_makes_no_room(serve, store, connect, hangs_up, status):
    reader, writer = await connect(await serve(request_body=60_000 if hangs_up else 100))
    writer.write(head("Content-Length: 99") + BODY)
    if hangs_up:
        writer.write_eof()
    assert (await answer(reader))[0] == status
    assert await store.redis.keys("*:head") == []


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"GET /healthz HTTP/1.0\r\n\r\n", 200),
        (b"GET /healthz HTTP/1.1\r\n\r\n", 200),
        (b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\nGET /readyz HTTP/1.1\r\n\r\n", 200),
        (b"GET /healthz HTTP/1.1\r\nHost: a\r\nName: \x01\r\n\r\n", 400),
        (b"GET /healthz HTTP/1.1\r\nHost: a\r\nHost: b\r\n\r\n", 400),
        (b"GET /healthz HTTP/1.1\r\n" + b"A: b\r\n" * 1001 + b"\r\n", 431),
        (b"GET /" + b"x" * 33_000 + b" HTTP/1.1\r\nHost: a\r\n\r\n", 431),
        (b"\x16\x03\x01 TLS", 400),
        (head("Content-Length: -1"), 400),
        (head(LENGTH, LENGTH) + BODY, 201),
        (head().replace(b"localhost", b"a/b"), 400),
    ],
    ids=range(11),
)
async def test_an_odd_request_gets_an_answer(server, connect, sent, status):
    reader, writer = await connect(server)
    writer.write(sent)
    assert (await answer(reader))[0] == status


async def test_a_message_sent_along_with_the_handshake_is_read(server, connect):
    reader, writer = await connect(server)
    hello = msgpack.packb({"type": "hello"})
    writer.write(HANDSHAKE + bytes([0x82, 0x80 | len(hello), 0, 0, 0, 0]) + hello)
    await asyncio.wait_for(reader.readuntil(b"welcome"), PATIENCE)
