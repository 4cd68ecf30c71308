"""Servers inside the test's own process."""

import asyncio
import json
import os
import urllib.error
import urllib.request
from contextlib import asynccontextmanager
from dataclasses import fields
from pathlib import Path
from typing import NamedTuple

from rainbow_race.config import Config, Limits, Timings
from rainbow_race.web.server import serving
from tests.support.waiting import until

# A busy test machine must not look like an outage.
TEST_SETTINGS = {"countdown": 200, "pulse": 200, "store_timeout": 10_000, "deal_pool": 3}


def config_for(**settings):
    """A Config from keywords, each of which may belong to it, its timings or its limits."""
    settings = TEST_SETTINGS | settings

    def part(kind):
        return kind(**{f.name: settings.pop(f.name) for f in fields(kind) if f.name in settings})

    built = os.environ.get("RAINBOW_CLIENT_DIR")
    parts = {"timings": part(Timings), "limits": part(Limits)}
    return Config(**{"port": 0, "client_dir": built and Path(built)} | parts | settings)


@asynccontextmanager
async def running_server(listener=None, clock=None, **settings):
    async with serving(config_for(**settings), listener, clock=clock) as server:
        server.url = f"http://127.0.0.1:{server.port}"
        yield server


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes

    def json(self):
        return json.loads(self.body)


async def fetch(server, path, method="GET", headers=None, body=None):
    request = urllib.request.Request(server.url + path, body, headers or {}, method=method)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def get():
        try:
            answer = direct.open(request, timeout=20)
        except urllib.error.HTTPError as refusal:
            answer = refusal
        with answer:
            return Answer(answer.status, dict(answer.headers), answer.read())

    return await asyncio.to_thread(get)


async def until_ready(server, status=200):
    async def answers():
        try:
            return (await fetch(server, "/readyz")).status == status
        except OSError:
            return False

    await until(answers)
