"""`rainbow-race bot`."""

import asyncio
import secrets

import click

from rainbow_engine.players import LEVELS, Bot, Level
from rainbow_race.client import RaceError, Racer
from rainbow_race.errors import StartupError

from .flags import Command, one_of


@click.command("bot", Command)
@click.argument("room_url")
@click.option("--level", metavar="|".join(LEVELS), type=one_of(LEVELS), default="steady")
@click.option("--name", metavar="NAME", help="what the bot is called")
@click.option("--stay", is_flag=True, help="stay for rematches, until Ctrl-C")
def command(room_url: str, level: Level, name: str | None, stay: bool) -> None:
    """Take a seat in a room and race, over the public protocol.

    ROOM_URL is the room's invitation link.
    """
    try:
        asyncio.run(_race(room_url, level, name or f"{level.title()} Bot", stay))
    except RaceError as error:
        raise StartupError(str(error)) from None


async def _race(room_url: str, level: Level, name: str, stay: bool) -> None:
    async with Racer.join(room_url, name) as racer:
        print(f"Seated in room {racer.room['code']}, waiting for the start.", flush=True)
        while True:
            await racer.next_race()
            bot = Bot(level, secrets.token_hex(8))
            while racer.racing:
                move = bot.choose(racer.game, racer.moves)
                await asyncio.sleep(bot.pause_ms(move, len(racer.moves) + 1) / 1000)
                await racer.play(move, wait=False)
            await racer.result()
            place = f", in place {place}" if (place := racer.seat.get("place")) else ""
            print(f"The race is over: {racer.game.score} cards up{place}.", flush=True)
            if not stay:
                return
