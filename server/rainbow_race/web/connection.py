"""One WebSocket, over websockets' Sans-I/O layer."""

import asyncio
import logging
import time
from typing import Protocol, cast

from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from ..config import Config
from ..connection.session import Session
from ..protocol.messages import ABUSE
from ..protocol.requests import MAX_FRAME

SUBPROTOCOL = Subprotocol("rainbow.v1")
CLOSE_SECONDS = 2.0

_SHORT_HEADERS = {6 + size: bytes([0x82, 0x80 | size]) for size in range(126)}
"""How a whole binary message in one masked frame begins, by the length of that frame."""

# At the debug level the library logs frames, and so tokens.
_quiet = logging.getLogger("rainbow_race.wire")
_quiet.setLevel(logging.WARNING)


class Listener(Protocol):
    config: Config

    def opened(self, connection: "Connection") -> None: ...

    def lost(self, connection: "Connection") -> None: ...


class Connection(asyncio.Protocol):
    _transport: asyncio.Transport

    def __init__(self, listener: Listener, address: str) -> None:
        self.wire = ServerProtocol(state=State.OPEN, max_size=MAX_FRAME, logger=_quiet)
        self.session: Session | None = None
        """None once the connection is lost."""
        self.address = address
        self.next_check = 0.0
        """No time limit can fall due before this, so there is no need to `check` till then."""
        self._listener = listener
        self._most_buffered = listener.config.limits.write_buffer
        self._open, self._pinged = True, False
        self._opened_at = self._heard_at = time.monotonic()
        self._drop_at: float | None = None
        self._unparsed = 0
        """Bytes given to the library that it has not yet given back as a frame."""
        self._fragments = b""
        self._is_text = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(self._most_buffered)
        self._listener.opened(self)

    def data_received(self, data: bytes) -> None:
        wire, session = self.wire, self.session
        self._heard_at, self._pinged = time.monotonic(), False
        between_messages = self._open and not self._unparsed and wire.current_size is None
        if session and between_messages and data[:2] == _SHORT_HEADERS.get(len(data)):
            # Nearly every move arrives like this, and the library's parser is a tenth of its cost.
            session.receive(apply_mask(data[6:], data[2:6]))
            return
        self._unparsed += len(data)
        wire.receive_data(data)
        for event in wire.events_received():
            if isinstance(event, Frame):
                self._take_frame(event)
        if wire.writes:
            self._flush()

    def pause_writing(self) -> None:
        """A reader this far behind is dropped. It loses nothing: rejoining sends it all again."""
        self.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._open = False
        self._listener.lost(self)
        if self.session is not None:
            self.session.end(unanswered_too=False)
        # These form cycles, which only a full collection would free.
        self.session = None
        self.wire.parser.close()
        _drop_tracebacks(self.wire.parser_exc)

    def send(self, *encoded: bytes) -> None:
        if self._open and not self._transport.is_closing():
            self._transport.write(b"".join(map(_frame, encoded)))

    def close(self, code: int, reason: str) -> None:
        if not self._open:
            return
        self.wire.send_close(code, reason)
        self._flush()
        if self.session is not None:
            # Not at once: this may be called in the middle of showing the session's room.
            session = self.session
            asyncio.get_running_loop().call_soon(lambda: session.end(unanswered_too=True))

    def abort(self) -> None:
        self._open = False
        self._transport.abort()

    def check(self, now: float) -> bool:
        """Enforce each of the connection's time limits. True if that took a write or a close."""
        timings = self._listener.config.timings
        silence = (now - self._heard_at) * 1000
        if self._drop_at is not None:
            if now <= self._drop_at:
                return False
            self.abort()
        elif self.session is None:
            return False
        elif not self.session.greeted and (now - self._opened_at) * 1000 > timings.hello:
            self.close(ABUSE, "Say hello first.")
        elif self._pinged and silence > 2 * timings.keepalive:
            self.abort()
        elif not self._pinged and silence > timings.keepalive and self._open:
            self._pinged, self._heard_at = True, now - timings.keepalive / 1000
            self.wire.send_ping(b"")
            self._flush()
        else:
            if self.session.user.id:
                self.next_check = self._heard_at + timings.keepalive / 1000
            return False
        return True

    def _take_frame(self, frame: Frame) -> None:
        opcode, size = frame.opcode, len(frame.data)
        self._unparsed -= size + (6 if size < 126 else 8)
        if self.session is None or opcode > Opcode.BINARY:
            return
        if opcode is not Opcode.CONT:
            self._is_text = opcode is Opcode.TEXT
        self._fragments += frame.data
        if frame.fin:
            message, self._fragments = self._fragments, b""
            self.session.receive(b"" if self._is_text else message)

    def _flush(self) -> None:
        transport = self._transport
        for data in self.wire.data_to_send():
            if transport.is_closing():
                break
            if data:
                transport.write(data)
            elif self.wire.close_rcvd:
                transport.close()
            else:
                # Closing with input unread would reset the connection, and lose the close code.
                transport.write_eof()
        if self.wire.state is not State.OPEN and self._drop_at is None:
            self._open, self.next_check = False, 0.0
            self._drop_at = time.monotonic() + CLOSE_SECONDS


def handshake(request: Request) -> Response:
    """The answer to a request for a WebSocket, which is a refusal unless its status is 101."""
    offered = [SUBPROTOCOL] if "Sec-WebSocket-Protocol" in request.headers else None
    wire = ServerProtocol(subprotocols=offered, logger=_quiet)
    response = wire.accept(request)
    wire.parser.close()
    _drop_tracebacks(wire.handshake_exc)
    return response


def _frame(body: bytes) -> bytes:
    """An unmasked binary frame (RFC 6455, section 5.2)."""
    size = len(body)
    if size < 126:
        return (0x8200 | size).to_bytes(2) + body
    if size < 65536:
        return (0x827E0000 | size).to_bytes(4) + body
    return b"\x82\x7f" + size.to_bytes(8) + body


def _drop_tracebacks(fault: BaseException | None) -> None:
    while fault is not None:
        fault.__traceback__ = None
        fault = fault.__cause__ or fault.__context__
