"""A program on each side of the server: one that calls its API, and one that takes its results."""

import asyncio
import json
from contextlib import closing, suppress
from typing import NamedTuple

from tests.events.steps import SEED, line_to
from tests.support.servers import fetch
from tests.support.waiting import until
from tests.support.wire import start_race

TOKEN = "operators-token"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


async def create(server, what="rooms", **settings):
    body = json.dumps({"settings": settings}).encode()
    answer = await fetch(server, f"/api/{what}", "POST", BEARER, body)
    assert answer.status == 201, answer.body
    return answer.json()


async def short_race(winner, *others, **settings):
    """The first racer wins on cards. Returns the room at the end."""
    await start_race(winner, *others, seed=SEED, **settings)
    await winner.play(*line_to(2))
    for racer in (*others, winner):
        await racer.send("stop", race=racer.room["race"])
    return await winner.expect("room", phase="over")


class Post(NamedTuple):
    path: str
    headers: dict
    body: bytes

    def json(self):
        return json.loads(self.body)


class Receiver:
    """A webhook's receiver on loopback."""

    def __init__(self):
        self.posts, self.taken = [], []
        self.status = lambda post: 204
        """With None, it never answers."""
        self._tasks = set()

    async def __aenter__(self):
        self.port = 0
        await self.listen()
        self.url = f"http://127.0.0.1:{self.port}/hook/secret-path"
        return self

    async def __aexit__(self, *_):
        self.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def listen(self):
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", self.port)
        self.port = self._listener.sockets[0].getsockname()[1]

    def close(self):
        self._listener.close()

    async def result(self, **fields):
        """The first result that was taken whose data has these fields."""

        def found():
            return [p for p in self.taken if fields.items() <= p.json()["data"].items()]

        return (await until(found))[0]

    def _accept(self, reader, writer):
        self._tasks.add(asyncio.create_task(self._answer(reader, writer)))

    async def _answer(self, reader, writer):
        with closing(writer), suppress(OSError, asyncio.IncompleteReadError):
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {k.lower(): v for k, v in (line.split(": ", 1) for line in lines)}
            body = await reader.readexactly(int(headers.get("content-length", 0)))
            self.posts.append(post := Post(first.split()[1], headers, body))
            if (status := self.status(post)) is None:
                await reader.read()
                return
            if status < 300:
                self.taken.append(post)
            writer.write(f"HTTP/1.1 {status} X\r\nLocation: /elsewhere\r\n\r\n".encode())
