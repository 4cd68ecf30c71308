"""A client that plays a fixed line through any weather, and notes each promise made to it."""

import asyncio
from contextlib import suppress

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from rainbow_engine import Game


class StormyClient:
    """With a `line` it races; with none it watches. It reconnects to any of the servers."""

    def __init__(self, nodes, rng, settings, line=None):
        self.nodes, self.rng, self.settings, self.line = nodes, rng, settings, line
        self.code = self.token = self.player = self.room = self.socket = None
        self.acknowledged = 0
        self.sent = self.last_error = None
        self.reconnections = -1
        self.winners = set()
        self.boards = {}
        self.broken_promises = []
        self.has_room = asyncio.Event()
        games = [Game.deal(settings["variant"], settings["seed"])]
        for move in line or ():
            games.append(games[-1].play(move))
        self.games = games

    @property
    def done(self):
        return bool(self.broken_promises) or (self.room or {}).get("phase") == "over"

    def cut(self):
        if self.socket:
            self.socket.transport.abort()

    async def run(self):
        while not self.done:
            url = self.rng.choice(self.nodes).url.replace("http", "ws") + "/ws"
            with suppress(OSError, TimeoutError, WebSocketException):
                async with connect(url, proxy=None, close_timeout=0.1) as self.socket:
                    self.reconnections += 1
                    await self._converse()
            await asyncio.sleep(self.rng.uniform(0.02, 0.2))

    async def _send(self, kind, **fields):
        await self.socket.send(msgpack.packb({"type": kind, **fields}))

    async def _converse(self):
        self.sent, self.inside = None, False
        await self._send("hello", token=self.token)
        acting = asyncio.create_task(self._act())
        try:
            async for frame in self.socket:
                if not await self._take(msgpack.unpackb(frame)):
                    break
                if self.done:
                    # The last boards follow the last room.
                    await self._send("ping")
        finally:
            acting.cancel()
            await asyncio.wait([acting])
            if not acting.cancelled() and not isinstance(acting.exception(), WebSocketException):
                acting.result()

    async def _come_in(self):
        if self.code:
            await self._send("join", room=self.code, role="racer" if self.line else "spectator")
        else:
            await self._send("create", settings=self.settings)

    async def _take(self, message):
        """False to hang up."""
        if message["type"] == "error":
            self.last_error = message
        match message["type"]:
            case "welcome":
                if self.player not in (None, message["player"]):
                    self.broken_promises.append("A player was welcomed, then lost.")
                self.token, self.player = message["token"], message["player"]
                await self._come_in()
            case "room":
                self.room, self.code, self.inside = message, message["code"], True
                self.winners |= {message["winner"]} - {None}
                self.has_room.set()
            case "board":
                self.boards[message["player"]] = message["board"]
                if message["player"] == self.player:
                    self._check(message)
                    self.sent = message["n"]
            # An event's next heat may begin before a move of the last, sent again, is answered.
            case "ack" if message["race"] == self.room["race"]:
                self._check(message)
            case "pong":
                return False
            case "error" if message["about"] == "join" and message["code"] == "no_such_room":
                self.broken_promises.append("A room was shown, then lost.")
            case "error" if message["about"] in ("hello", "create", "join"):
                return False
            case "error" if message["code"] == "unavailable" and self.sent is not None:
                self.sent = self.acknowledged
        return not self.broken_promises

    def _check(self, message):
        n = message["n"]
        if n < self.acknowledged:
            lost = f"Move {self.acknowledged} was acknowledged, then lost"
            self.broken_promises.append(f"{lost}: {self.code} sent {message['type']} {n}.")
        if message["board"] != self.games[n].view():
            self.broken_promises.append(f"The board after move {n} is wrong.")
        self.acknowledged = max(self.acknowledged, n)

    async def _act(self):
        with suppress(WebSocketException):
            while self.line:
                await asyncio.sleep(self.rng.choice((0.01, 0.02, 0.03, 0.15)))
                if self.inside and self.room["phase"] == "lobby":
                    await self._send("ready", ready=True)
                    await asyncio.sleep(0.2)
                elif self.sent is not None and not self.done:
                    await self._move()

    async def _move(self):
        """Send a few moves without waiting, and now and then an old one again."""
        race, numbers = self.room["race"], []
        if self.acknowledged == len(self.line) and not self.games[-1].won:
            await self._send("stop", race=race)
            await asyncio.sleep(0.2)
            return
        self.sent = max(self.sent, self.acknowledged)
        for _ in range(self.rng.randint(1, 4)):
            if self.sent < min(len(self.line), self.acknowledged + 8):
                self.sent += 1
                numbers.append(self.sent)
        if self.sent and self.rng.random() < 0.1:
            numbers.append(self.rng.randint(1, self.sent))
        for n in numbers:
            await self._send("move", race=race, n=n, move=self.line[n - 1])
