"""How to get into a room on each server, and how each wraps its messages."""

import asyncio
import json

import msgpack

from .wire import HOST, Envelope, Message, Socket, frame


class Rainbow(Envelope):
    def __init__(self) -> None:
        self.faults: list[str] = []

    async def create(self, port: int, seed: str) -> tuple[Socket, str]:
        """A racer in a new room, and the room's code."""
        socket, room = await self._enter(port, "create", settings={"seed": seed}, role="racer")
        return socket, room["code"]

    async def join(self, port: int, code: str, role: str) -> Socket:
        return (await self._enter(port, "join", room=code, role=role))[0]

    async def greet(self, port: int) -> Socket:
        """It asks for cards ahead, as the page does. The peers and the release send none."""
        socket = await self._connect(port)
        socket.send("hello", ahead=True)
        await socket.expect("welcome")
        return socket

    async def _enter(self, port: int, how: str, **fields: object) -> tuple[Socket, Message]:
        socket = await self.greet(port)
        socket.send(how, **fields)
        return socket, await socket.expect("room")

    async def _connect(self, port: int) -> Socket:
        return await self._upgrade(port, "/ws", "upgraded")

    async def _upgrade(self, port: int, path: str, greeting: str) -> Socket:
        socket = Socket(self, self.faults)
        await socket.connect(port, path, greeting)
        return socket


class SocketIO(Rainbow):
    """Socket.IO's msgpack packets, over Engine.IO 4 with no long polling."""

    CONNECT, EVENT = 0, 2
    kind_at = 13

    def wrap(self, kind: str, fields: Message) -> bytes:
        return msgpack.packb({"type": self.EVENT, "data": [kind, fields], "nsp": "/"})

    def unwrap(self, payload: bytes) -> tuple[str, Message]:
        packet = msgpack.unpackb(payload)
        return ("connected", {}) if packet["type"] == self.CONNECT else tuple(packet["data"])

    async def _connect(self, port: int) -> Socket:
        socket = await self._upgrade(port, "/socket.io/?EIO=4&transport=websocket", "text")
        socket.transport.write(frame(msgpack.packb({"type": self.CONNECT, "nsp": "/"})))
        await socket.expect("connected")
        return socket


class Colyseus(Rainbow):
    """A seat is reserved over HTTP. Then each message is a code, a name and a map."""

    JOIN_ROOM, ROOM_DATA = b"\x0a", b"\x0d"
    kind_at = 1

    def wrap(self, kind: str, fields: Message) -> bytes:
        return self.ROOM_DATA + msgpack.packb(kind) + msgpack.packb(fields)

    def unwrap(self, payload: bytes) -> tuple[str, Message]:
        if payload.startswith(self.ROOM_DATA):
            # Behind the mark of an array of two, the name and the map decode as one value.
            return tuple(msgpack.unpackb(b"\x92" + payload[1:]))
        return "joined" if payload.startswith(self.JOIN_ROOM) else "error", {"payload": payload}

    async def _enter(self, port: int, how: str, **fields: object) -> tuple[Socket, Message]:
        route = "create/race" if how == "create" else f"joinById/{fields['room']}"
        body = json.dumps(fields)
        reader, writer = await asyncio.open_connection(HOST, port)
        writer.write(
            f"POST /matchmake/{route} HTTP/1.1\r\nHost: {HOST}:{port}\r\nConnection: close\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        seat = json.loads((await reader.read()).partition(b"\r\n\r\n")[2])
        writer.close()
        path = f"/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}"
        socket = await self._upgrade(port, path, "joined")
        socket.transport.write(frame(self.JOIN_ROOM))
        return socket, await socket.expect("room")


DIALECTS = {"socketio": SocketIO, "colyseus": Colyseus} | dict.fromkeys(
    ("rainbow", "release", "floor"), Rainbow
)
