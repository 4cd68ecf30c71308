"""The fault that the storm must be able to catch: a front that acknowledges before storing."""

import asyncio
from contextlib import suppress

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from rainbow_engine import Game
from tests.support.vectors import winning_game


async def relay(server, client):
    """Pass one client's messages on in turn, acknowledging each new move before it is sent."""
    answered = asyncio.Event()
    player = variant = game = None
    stored = 0

    async def carry_answers():
        nonlocal player, variant, game, stored
        with suppress(ConnectionClosed):
            async for frame in upstream:
                await client.send(frame)
                match message := msgpack.unpackb(frame):
                    case {"type": "welcome"}:
                        player = message["player"]
                    case {"type": "room"}:
                        variant = message["settings"]["variant"]
                    case {"type": "board", "moves": moves} if message["player"] == player:
                        game = Game.deal(variant, winning_game(variant)[0]).play_all(moves)
                        stored = len(moves)
                        answered.set()
                    case {"type": "ack"}:
                        answered.set()
                    case {"type": "error", "about": "move", "code": "unavailable"}:
                        answered.set()
        answered.set()
        await client.close()

    async with connect(f"ws://127.0.0.1:{server.port}/ws", proxy=None) as upstream:
        answers = asyncio.create_task(carry_answers())
        with suppress(ConnectionClosed):
            async for frame in client:
                request = msgpack.unpackb(frame)
                if game and request.get("n") == stored + 1:
                    game, stored = game.play(request["move"]), stored + 1
                    ack = {"type": "ack", "race": request["race"], "n": stored}
                    await client.send(msgpack.packb(ack | {"board": game.view()}))
                answered.clear()
                await upstream.send(frame)
                if request["type"] == "move":
                    await answered.wait()
    await answers
