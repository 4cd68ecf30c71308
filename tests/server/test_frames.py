"""A whole short frame skips the library's parser. No way of cutting the bytes may confuse that."""

import msgpack
import pytest
from websockets.frames import Frame, Opcode


def frame(body, opcode=Opcode.BINARY, *, fin=True):
    """Masked with zeros, so that the body is on the wire as it is."""
    plain = Frame(opcode, body, fin).serialize(mask=False)
    head = bytearray(plain[: len(plain) - len(body)])
    head[1] |= 0x80
    return bytes(head) + bytes(4) + body


def ping(sent, **more):
    return msgpack.packb({"type": "ping", "sent": sent, **more})


@pytest.fixture
async def feed(server, guest):
    """A guest, and what hands bytes to the server as separate reads of that guest's socket."""
    ada = await guest(server)
    [connection] = server.connections
    return ada, lambda *reads: [connection.data_received(data) for data in reads]


async def test_frames_are_read_in_order_however_they_are_cut(feed):
    ada, read = feed
    inner = frame(ping("inner"))
    outer = frame(ping("outer", padding=inner))
    read(frame(ping("whole")), outer[: -len(inner)], inner)
    read(frame(ping("one")) + frame(ping("two")), frame(b"", Opcode.PONG))
    read(frame(ping("long", padding=bytes(200))), frame(ping("last")))
    await ada.expect("pong", sent="last")
    sent = [pong["sent"] for pong in ada.all("pong")]
    assert sent == ["whole", "outer", "one", "two", "long", "last"]


async def test_a_message_inside_an_unfinished_one_closes_the_socket(feed):
    ada, read = feed
    read(frame(b"", fin=False), frame(ping("inside")))
    assert await ada.close_code() == 1002
    assert not ada.all("pong")
