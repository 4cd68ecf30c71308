"""A client that speaks the public protocol over a real socket, and remembers all it is sent."""

import asyncio

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.waiting import PATIENCE


class Guest:
    def __init__(self, socket):
        self.socket = socket
        self.received = []
        self.room = None
        """The latest `room`, whether or not it has been expected yet."""
        self.n = 0
        self._read = 0
        self._news = asyncio.Event()
        self._reader = asyncio.create_task(self._listen())

    @classmethod
    async def connect(cls, server, **options):
        url = server.url.replace("http", "ws", 1) + "/ws"
        options = {"subprotocols": ["rainbow.v1"], "proxy": None, "close_timeout": 1} | options
        return cls(await connect(url, **options))

    async def hello(self, **fields):
        await self.send("hello", **{k: v for k, v in fields.items() if v is not None})
        welcome = await self.expect("welcome")
        self.player, self.name, self.token = welcome["player"], welcome["name"], welcome["token"]

    async def send(self, kind, **fields):
        await self.socket.send(msgpack.packb({"type": kind, **fields}))

    async def expect(self, kind, /, where=None, **fields):
        """The next message of that kind with those fields. An error on the way fails the test."""
        try:
            async with asyncio.timeout(PATIENCE):
                while True:
                    message = await self._next()
                    matches = message["type"] == kind and fields.items() <= message.items()
                    if matches and (where is None or where(message)):
                        return message
                    assert message["type"] != "error", f"Expected {kind} {fields}: {message}"
        except TimeoutError:
            raise AssertionError(f"No {kind} {fields} came. Last: {self.received[-3:]}") from None

    async def ask(self, kind, **fields):
        """Send a request, and return the room as it stands once that has been answered."""
        await self.send(kind, **fields)
        await self.sync()
        return self.room

    async def refused(self, kind, **fields):
        await self.send(kind, **fields)
        return await self.expect("error")

    async def sync(self):
        """Wait until all sent so far has been answered, leaving the answers to be expected."""
        read = self._read
        await self.send("ping", sent=f"sync {len(self.received)}")
        pong = await self.expect("pong")
        self.received.remove(pong)
        self._read = read
        return pong

    async def now(self):
        """The server's time."""
        return (await self.sync())["now"]

    async def skip_past(self, clock, time):
        clock.advance(max(time + 1 - await self.now(), 0))

    async def play(self, *moves):
        """Make moves in the current race, each after the last one's ack, and return the last."""
        ack = None
        for move in moves:
            self.n += 1
            await self.send("move", race=self.room["race"], n=self.n, move=move)
            ack = await self.expect("ack", n=self.n)
        return ack

    def all(self, kind, /, **fields):
        return [m for m in self.received if m["type"] == kind and fields.items() <= m.items()]

    def seat(self, other=None):
        return next(s for s in self.room["seats"] if s["player"] == (other or self).player)

    async def close_code(self):
        async with asyncio.timeout(PATIENCE):
            await self.socket.wait_closed()
        return self.socket.close_code

    async def close(self):
        await self.socket.close()
        await self._reader

    async def _next(self):
        while self._read == len(self.received):
            assert not self._reader.done(), f"The socket closed with {self.socket.close_code}."
            self._news.clear()
            await self._news.wait()
        self._read += 1
        return self.received[self._read - 1]

    async def _listen(self):
        try:
            async for frame in self.socket:
                message = msgpack.unpackb(frame)
                self.received.append(message)
                if message["type"] == "room":
                    if self.room is None or message["race"] != self.room["race"]:
                        self.n = 0
                    self.room = message
                self._news.set()
        except ConnectionClosed:
            pass
        finally:
            self._news.set()


async def gather_in_room(host, *others, **settings):
    """The host creates a room with a seat for everyone, and the others take theirs."""
    room = await host.ask("create", settings={"seats": 1 + len(others)} | settings)
    for other in others:
        await other.ask("join", room=room["code"], role="racer")
    return room["code"]


async def begin(*racers):
    """Everyone readies and gets their cards."""
    for racer in racers:
        await racer.send("ready", ready=True)
    for racer in racers:
        await racer.expect("room", phase="racing")
        await racer.expect("board", player=racer.player)


async def start_race(*racers, **settings):
    code = await gather_in_room(*racers, **settings)
    await begin(*racers)
    return code
