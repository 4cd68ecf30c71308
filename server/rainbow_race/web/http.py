"""A TCP connection until its one HTTP request is answered, or it becomes a WebSocket."""

import asyncio
import time
from typing import Protocol, cast

import h11
from websockets.datastructures import Headers
from websockets.exceptions import InvalidHeaderValue
from websockets.http11 import Request, Response

from ..config import Config
from ..protocol.errors import Refusal
from . import responses

MAX_HEAD = 32 * 1024
MAX_HEADERS = 1000
MAX_BODY = 16 * 1024
DOWNLOAD_SECONDS = 60.0
LINGER_SECONDS = 5.0
"""For a client that reads no answer until it has sent all of a body that was refused."""


class Listener(Protocol):
    config: Config

    def opened(self, connection: "HttpConnection") -> None: ...

    def requested(self, connection: "HttpConnection", request: Request) -> None: ...

    def lost(self, connection: "HttpConnection") -> None: ...


class HttpConnection(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(self, listener: Listener) -> None:
        self.peer = ""
        self.next_check = time.monotonic() + listener.config.timings.hello / 1000
        """When it is dropped, unless its request is being worked on."""
        self._listener = listener
        self._parser = h11.Connection(h11.SERVER, MAX_HEAD)
        self._request: Request | None = None
        self._received, self._body = bytearray(), bytearray()
        self._body_fault: Refusal | None = None
        self._body_ended = asyncio.Event()
        self._answered = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.peer = (transport.get_extra_info("peername") or ("",))[0]
        self._listener.opened(self)

    def data_received(self, data: bytes) -> None:
        if self._answered or self._body_ended.is_set():
            return
        self._received += data
        self._parser.receive_data(data)
        if self._request is not None:
            self._read_body()
        elif request := self._read_head():
            self._request, self.next_check = request, float("inf")
            self._read_body()
            self._listener.requested(self, request)

    def eof_received(self) -> bool:
        """A client may close its half once it has asked, and still wants the answer."""
        self._end_body(_broken_body())
        return self._request is not None and not self._answered

    def connection_lost(self, exc: Exception | None) -> None:
        self._end_body(_broken_body())
        self._listener.lost(self)

    async def body(self) -> bytes:
        """A client that expects 100 Continue is sent it only now. Raises Refusal."""
        if self._parser.they_are_waiting_for_100_continue and not self._body_ended.is_set():
            self.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        seconds = self._listener.config.timings.request_body / 1000
        try:
            await asyncio.wait_for(self._body_ended.wait(), seconds)
        except TimeoutError:
            sentence = f"The body did not arrive within {seconds:g} s."
            raise Refusal("bad_message", "body_too_slow", sentence) from None
        if self._body_fault:
            raise self._body_fault.copy()
        return bytes(self._body)

    def respond(self, response: Response) -> None:
        if self._answered or self.transport.is_closing():
            return
        self._answered = True
        self.transport.write(response.serialize())
        if self._body_ended.is_set() and self._body_fault is None:
            self.next_check = time.monotonic() + DOWNLOAD_SECONDS
            self.transport.close()
        else:
            # Closing with input unread would reset the connection, and lose the answer.
            self.next_check = time.monotonic() + LINGER_SECONDS
            self.transport.write_eof()

    def switch_to(self, protocol: asyncio.Protocol, response: Response) -> None:
        """Give the socket to another protocol, with whatever was sent after the request."""
        self.transport.write(response.serialize())
        self.transport.set_protocol(protocol)
        protocol.connection_made(self.transport)
        self._listener.lost(self)
        if early := self._parser.trailing_data[0]:
            protocol.data_received(early)

    def abort(self) -> None:
        self.transport.abort()

    def check(self, now: float) -> bool:
        """Its time is up."""
        self.abort()
        return True

    def _read_head(self) -> Request | None:
        try:
            head = self._parser.next_event()
        except h11.RemoteProtocolError as fault:
            fault.__traceback__ = None  # It forms a cycle, which only a full collection would free.
            if str(fault).startswith("Missing mandatory Host"):
                return self._read_head_without_host()
            self._refuse(fault.error_status_hint)
            return None
        if not isinstance(head, h11.Request):
            if self._received.count(b"\n") > 1 + MAX_HEADERS:
                self._refuse(431)
            return None
        size = len(self._received) - len(self._parser.trailing_data[0])
        if size > MAX_HEAD or len(head.headers) > MAX_HEADERS:
            self._refuse(431)
            return None
        del self._received[:size]
        try:
            headers = Headers((name.decode(), v.decode("latin-1")) for name, v in head.headers)
        except InvalidHeaderValue:
            self._refuse(400)
            return None
        version = f"HTTP/{head.http_version.decode()}"
        return Request(head.target.decode(), headers, head.method.decode(), version)

    def _read_head_without_host(self) -> Request | None:
        """HTTP/1.1 requires a Host, but release 0.1 did not, and health checks often have none."""
        self._received = self._received.replace(b"\n", b"\nHost: \r\n", 1)
        self._parser = h11.Connection(h11.SERVER, MAX_HEAD)
        self._parser.receive_data(bytes(self._received))
        return self._read_head()

    def _refuse(self, status: int) -> None:
        too_large = "The request's address and headers are too large."
        reply = responses.text(
            status, too_large if status == 431 else "That request cannot be read."
        )
        self.respond(responses.response_to(Request("", Headers()), reply))

    def _read_body(self) -> None:
        assert self._request
        stated = int(self._request.headers.get("Content-Length", 0))
        try:
            while stated <= MAX_BODY and isinstance(event := self._parser.next_event(), h11.Data):
                self._body += event.data
        except h11.RemoteProtocolError as fault:
            fault.__traceback__ = None
            return self._end_body(_broken_body())
        # The last of these bounds the chunks' own headers, which allow for a chunk to each byte.
        if max(stated, len(self._body)) > MAX_BODY or len(self._received) > 8 * MAX_BODY:
            sentence = f"The body is at most {MAX_BODY // 1024} KiB."
            self._end_body(Refusal("bad_message", "body_too_large", sentence))
        elif isinstance(event, h11.EndOfMessage):
            self._end_body(None)
        return None

    def _end_body(self, fault: Refusal | None) -> None:
        if not self._body_ended.is_set():
            self._body_fault = fault
            self._body_ended.set()


def _broken_body() -> Refusal:
    return Refusal("bad_message", "unreadable", "The body is cut short, or its chunks are broken.")
