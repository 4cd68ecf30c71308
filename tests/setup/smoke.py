"""What a visitor does with a server, however it was installed."""

import asyncio
import re
from contextlib import closing
from http.client import HTTPConnection

from tests.support.vectors import winning_game
from tests.support.wire import start_race


async def get(server, path):
    def fetch():
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
            connection.request("GET", path)
            answer = connection.getresponse()
            assert answer.status == 200, path
            return answer.read()

    return await asyncio.to_thread(fetch)


async def load_the_page(server):
    assets = re.findall(r'"(?:\./)?(assets/[^"]+)"', (await get(server, "/")).decode())
    assert any(asset.endswith(".js") for asset in assets)
    for asset in assets:
        assert await get(server, f"/{asset}")


async def win_a_race(server, guest):
    seed, moves = winning_game()
    ada, bo = await guest(server, "Ada"), await guest(server, "Bo")
    await start_race(ada, bo, seed=seed)
    for move in moves:
        await ada.play(move)
        # A real server holds a racer to 30 moves a second.
        await asyncio.sleep(1 / 30)
    await bo.expect("room", winner=ada.player)
