"""One seat in a room, kept through lost connections."""

from __future__ import annotations

import asyncio
import random
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, Self

import msgpack
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.typing import Subprotocol

from rainbow_engine import Game
from rainbow_engine.prediction import Prediction

RETRY_SECONDS = 0.3
GIVE_UP_SECONDS = 60.0
RESEND_SECONDS = 0.5
LEAVING_SECONDS = 5.0
MOST_UNSTORED = 8

_ROOM_URL = re.compile(
    r"(?:(https?)://)?([^/\s]+(?:/\S*?)??)/(?:r|watch)/([^/?#]+)/?([?#].*)?", re.I
)


class RaceError(Exception):
    """The server refused, or could not be reached. The text is a sentence for a person."""


class Racer:
    """A seat in a room. Every method may raise RaceError."""

    game: Game
    """Your game, from `next_race` on. Where you have not been sent a card, it holds a guess."""
    _prediction: Prediction

    def __init__(self, socket_url: str, code: str, name: str | None) -> None:
        self.player = ""
        self.room: dict[str, Any] = {}
        """The latest `room` message."""
        self.moves: list[str] = []
        """The moves that led to `game`. The server has stored them, unless you did not wait."""
        self._socket_url = socket_url
        self._way_in: dict[str, Any] = {"type": "join", "room": code}
        self._hello: dict[str, Any] = {"name": name, "bot": True, "ahead": True}
        self._socket: ClientConnection | None = None
        self._race: str | None = None
        self._begun: str | None = None
        """The race that `next_race` last returned for."""
        self._failure: RaceError | None = None
        self._news = asyncio.Event()

    @classmethod
    @asynccontextmanager
    async def join(cls, room_url: str, name: str | None = None) -> AsyncIterator[Racer]:
        """Take a seat, labelled as a bot, by a room's invitation link. Leave at the block's end."""
        link = _ROOM_URL.fullmatch(room_url.strip())
        if link is None:
            raise RaceError("That is not a room's link, such as http://127.0.0.1:8765/r/ACDEFG.")
        scheme = "wss" if (link[1] or "").lower() == "https" else "ws"
        async with cls(f"{scheme}://{link[2]}/ws", link[3], name)._connected() as racer:
            yield racer

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[Self]:
        tasks = [asyncio.create_task(each()) for each in (self._stay_connected, self._resend)]
        try:
            await self._wait(lambda: self._has_joined)
            yield self
        finally:
            with suppress(RaceError):
                await self._wait(self._is_stored, LEAVING_SECONDS)
            await self._send("leave")
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    @property
    def seat(self) -> dict[str, Any]:
        return next((s for s in self.room["seats"] if s["player"] == self.player), {})

    @property
    def racing(self) -> bool:
        """Whether you have cards, and may still move."""
        here = self.room["race"] == self._race
        return here and self.seat.get("status") == "racing" and not self.game.won

    async def next_race(self) -> None:
        """Keep ready until a race deals you cards. Where there is a queue, wait for your turn."""
        while self._race == self._begun:
            if self.room.get("queue") is not None and self.room["role"] == "spectator":
                await self._queue_for_a_seat()
            elif self.room["phase"] == "lobby" and not self.seat.get("ready"):
                await self._send("ready", ready=True)
            await self._wait(lambda: self._race != self._begun, RETRY_SECONDS)
        self._begun = self._race

    async def play(self, move: str, *, wait: bool = True) -> None:
        """Make a move, or `stop`, and wait until it is stored or your race is over.

        With `wait` false it waits only for a card that the move turns and the server has not sent
        ahead, so a slow line costs no time. Raises the engine's MoveError for an illegal move.
        """
        if move.strip().lower() == "stop":
            await self._wait(self._is_stored)
            while self.racing:
                await self._send("stop", race=self._race)
                await self._wait(lambda: not self.racing, 1.0)
            return
        if not self.racing:
            self.game.play(move)
            return
        self._prediction.play(move)
        await self._send_unstored(len(self._prediction.unstored) - 1)
        await self._wait(lambda: not self.racing or self._may_go_on(0 if wait else MOST_UNSTORED))
        self._show()

    async def result(self) -> dict[str, Any]:
        """Wait for your race to be over, and return the room as it is then."""
        await self._wait(lambda: self.room["phase"] == "over" or self.room["race"] != self._race)
        return self.room

    @property
    def _has_joined(self) -> bool:
        return bool(self.room)

    async def _queue_for_a_seat(self) -> None:
        place = next((each for each in self.room["queue"] if each["player"] == self.player), None)
        if place is None:
            await self._send("queue")
        elif place["turn_ends_at"]:
            await self._send("join", room=self.room["code"])

    def _is_stored(self) -> bool:
        return not (self._race and self.racing and self._prediction.unstored)

    def _may_go_on(self, most_unstored: int) -> bool:
        own = self._prediction
        ended = own.game.won or own.game.lost
        return own.certain and len(own.unstored) <= (0 if ended else most_unstored)

    def _show(self) -> None:
        """Moves that were not stored by the end of your race do not count."""
        own, here = self._prediction, self.room["race"] == self._race
        if here and self.seat.get("status") == "racing" and self._may_go_on(MOST_UNSTORED):
            self.game, self.moves = own.game, own.moves + own.unstored
        else:
            self.game, self.moves = own.stored, list(own.moves)

    async def _send_unstored(self, skipping: int = 0) -> None:
        own = self._prediction
        for n, move in list(enumerate(own.unstored, len(own.moves) + 1))[skipping:]:
            await self._send("move", race=self._race, n=n, move=move)

    async def _resend(self) -> None:
        oldest = None
        while True:
            await asyncio.sleep(RESEND_SECONDS)
            was = oldest
            oldest = None if self._is_stored() else (self._race, len(self._prediction.moves))
            if oldest and oldest == was:
                await self._send_unstored()

    async def _wait(self, condition: Callable[[], bool], seconds: float | None = None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    if self._failure:
                        raise self._failure
                    self._news.clear()
                    await self._news.wait()

    async def _send(self, kind: str, **fields: object) -> None:
        """What cannot be sent now is sent again by its caller."""
        if self._socket is not None:
            with suppress(ConnectionClosed):
                await self._socket.send(msgpack.packb({"type": kind, **fields}))

    async def _stay_connected(self) -> None:
        clock = asyncio.get_running_loop().time
        last_heard = clock()
        try:
            while True:
                with suppress(OSError, TimeoutError, WebSocketException, UnicodeError):
                    await self._listen()
                    last_heard = clock()
                if not self._has_joined or clock() - last_heard > GIVE_UP_SECONDS:
                    raise RaceError(f"No Rainbow Race server answers at {self._socket_url}.")
                await asyncio.sleep(RETRY_SECONDS * random.uniform(1, 3))
        except (RaceError, ValueError) as fault:
            self._failure = RaceError(str(fault))
        finally:
            self._failure = self._failure or RaceError("The connection has ended.")
            self._news.set()

    async def _listen(self) -> None:
        async with connect(self._socket_url, subprotocols=[Subprotocol("rainbow.v1")]) as socket:
            with suppress(ConnectionClosed):
                await socket.send(msgpack.packb({"type": "hello", **self._hello}))
                await socket.send(msgpack.packb(self._way_in))
                self._socket = socket
                async for frame in socket:
                    message = msgpack.unpackb(frame if isinstance(frame, bytes) else b"")
                    if isinstance(message, dict) and message.get("reason") == "must_queue":
                        code = self.room.get("code") or self._way_in["room"]
                        await self._send("join", room=code, role="spectator")
                    elif not self._take(message):
                        break
                    self._news.set()
                    # Whoever waits must see each room, though the next may follow at once.
                    await asyncio.sleep(0)
        if socket.close_code == 4001:
            raise RaceError("Another connection has taken this seat.")

    def _take(self, message: dict[str, Any]) -> bool:
        """False if the connection must be made again."""
        match message:
            case {"type": "welcome"}:
                self.player, self._hello["token"] = message["player"], message["token"]
            case {"type": "room"}:
                self.room = message
                if self._race:
                    self._show()
                # Between races, a seat that waited too long for its player is freed.
                return bool(self.seat) or message.get("queue") is not None
            case {"type": "board", "deal": deal, "moves": moves}:
                if message["race"] == self._race and self._prediction.leads_through(moves):
                    return self._take(message | {"type": "ack"})
                variant, undo = self.room["settings"]["variant"], self.room["settings"]["undo"]
                game = Game.from_known(variant, deal, moves, undo=undo)
                self._prediction = Prediction(game, moves, message.get("ahead"))
                self._race = message["race"]
                self._show()
            case {"type": "ack", "n": n} if message["race"] == self._race:
                self._prediction.acknowledge(n, message["board"], message.get("ahead"))
                self._show()
            case {"type": "unseated"}:
                raise RaceError("The host has taken this bot's seat.")
            case {"type": "error", "reason": "queue_full"}:
                raise RaceError(message["message"])
            case {"type": "left"}:
                raise RaceError("The host has removed this bot from the room.")
            case {"type": "error", "about": "hello" | "join", "code": code}:
                if code != "unavailable" or not self._has_joined:
                    raise RaceError(message["message"])
                return False
            case {"type": "error", "about": "move", "code": "not_allowed" | "illegal_move"}:
                raise RaceError(message["message"])
        return True
