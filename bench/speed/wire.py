"""The least of a WebSocket client: frames go out ready-made, and few that come in are decoded."""

import asyncio
from collections.abc import Callable
from typing import Any, cast

import msgpack

Message = dict[str, Any]
HOST = "127.0.0.1"
TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10

# Four equal bytes, so that parts of a frame can be masked apart. Not zeros, which some servers
# take as leave to skip unmasking.
_KEY = 0x5A
_MASK = bytes(byte ^ _KEY for byte in range(256))


def masked(data: bytes) -> bytes:
    return data.translate(_MASK)


def frame(payload: bytes, opcode: int = BINARY) -> bytes:
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return bytes([0x80 | opcode]) + length + bytes([_KEY] * 4) + masked(payload)


def number_in(data: bytes, start: int) -> int:
    """The `n` of an ack or a board, without decoding the rest."""
    at = data.index(b"\xa1n", start) + 2
    first = data[at]
    return first if first < 0x80 else int.from_bytes(data[at + 1 : at + 1 + 2 ** (first - 0xCC)])


class Envelope:
    """How a server wraps a message. This one is Rainbow Race's: a map with a `type`."""

    kind_at = 6
    """Where in a payload the message's name begins, as a msgpack string."""

    def wrap(self, kind: str, fields: Message) -> bytes:
        return msgpack.packb({"type": kind, **fields})

    def unwrap(self, payload: bytes) -> tuple[str, Message]:
        fields = msgpack.unpackb(payload)
        return fields["type"], fields


class Socket(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(self, envelope: Envelope, faults: list[str]) -> None:
        self.on_ack: Callable[[int], None] = lambda n: faults.append("an ack of no move")
        self.on_pong: Callable[[], None] = lambda: None
        self.boards = 0
        self.last_board = b""
        self._envelope = envelope
        self._faults = faults
        self._unread = b""
        self._upgraded = self._leaving = False
        self._awaited: tuple[str, Message, asyncio.Future[Message]] | None = None

    async def connect(self, port: int, path: str, greeting: str) -> None:
        await asyncio.get_running_loop().create_connection(lambda: self, HOST, port)
        self.transport.write(
            f"GET {path} HTTP/1.1\r\nHost: {HOST}:{port}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: cmFpbmJvdy1yYWNlLWtleQ==\r\n\r\n".encode()
        )
        await self.expect(greeting)

    def send(self, kind: str, **fields: Any) -> None:
        self.transport.write(frame(self._envelope.wrap(kind, fields)))

    def expect(self, kind: str, **fields: Any) -> asyncio.Future[Message]:
        """The next such message. Call it before the event loop can deliver one."""
        future = asyncio.get_running_loop().create_future()
        self._awaited = kind, fields, future
        return future

    def leave(self) -> None:
        self._leaving = True
        self.transport.write(frame((1000).to_bytes(2), CLOSE))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._leaving:
            self._faults.append("the server dropped a connection")

    def data_received(self, data: bytes) -> None:
        if self._unread:
            data = self._unread + data
        at, size = 0, len(data)
        if not self._upgraded:
            if b"\r\n\r\n" not in data:
                self._unread = data
                return
            if not data.startswith(b"HTTP/1.1 101"):
                self._faults.append(f"a refused handshake: {data[:40]!r}")
                return
            at, self._upgraded = data.index(b"\r\n\r\n") + 4, True
            self._heard("upgraded", {})
        kind_at = self._envelope.kind_at
        while at + 2 <= size:
            length, start = data[at + 1], at + 2
            if length > 125:
                start += 2 if length == 126 else 8
                length = int.from_bytes(data[at + 2 : start])
            end = start + length
            if end > size:
                break
            opcode, name = data[at] & 15, start + kind_at
            if opcode != BINARY:
                self._control(opcode, data[start:end])
            elif data.startswith(b"\xa3ack", name, end):
                self.on_ack(number_in(data, name))
            elif self._awaited or data.startswith(b"\xa5error", name, end):
                self._heard(*self._envelope.unwrap(data[start:end]))
            elif data.startswith(b"\xa5board", name, end):
                self.boards += 1
                self.last_board = data[start:end]
            at = end
        self._unread = data[at:]

    def _control(self, opcode: int, payload: bytes) -> None:
        if opcode == PING:
            self.transport.write(frame(payload, PONG))
        elif opcode == PONG:
            self.on_pong()
        elif opcode == CLOSE:
            self.transport.close()
        elif payload == b"2":  # Engine.IO's heartbeat
            self.transport.write(frame(b"3", TEXT))
        else:
            self._heard("text", {})

    def _heard(self, kind: str, fields: Message) -> None:
        if kind == "error":
            self._faults.append(f"the server refused: {fields}")
        elif self._awaited:
            wanted, values, future = self._awaited
            if kind == wanted and all(fields[key] == value for key, value in values.items()):
                self._awaited = None
                if not future.cancelled():
                    future.set_result(fields)
