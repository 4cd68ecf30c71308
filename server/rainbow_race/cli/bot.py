"""`rainbow-race bot`."""

import asyncio
import re
import secrets

import click

from rainbow_engine.players import LEVELS, Bot, Level
from rainbow_race.client import EventClient, RaceError, Racer
from rainbow_race.errors import StartupError

from .flags import Command, one_of


@click.command("bot", Command)
@click.argument("room_url")
@click.option("--level", metavar="|".join(LEVELS), type=one_of(LEVELS), default="steady")
@click.option("--name", metavar="NAME", help="what the bot is called")
@click.option("--stay", is_flag=True, help="stay for rematches, until Ctrl-C")
def command(room_url: str, level: Level, name: str | None, stay: bool) -> None:
    """Take a seat in a room and race, over the public protocol.

    ROOM_URL is the room's invitation link, or an event's.
    """
    try:
        name = name or f"{level.title()} Bot"
        is_event = re.search(r"/e/\w{6}/?$", room_url.strip(), re.IGNORECASE)
        asyncio.run(
            _enter(room_url, level, name) if is_event else _race(room_url, level, name, stay)
        )
    except RaceError as error:
        raise StartupError(str(error)) from None


async def _race(room_url: str, level: Level, name: str, stay: bool) -> None:
    async with Racer.join(room_url, name) as racer:
        print(f"Seated in room {racer.room['code']}, waiting for the start.", flush=True)
        while True:
            await racer.next_race()
            await _play(racer, level)
            await racer.result()
            place = f", in place {place}" if (place := racer.seat.get("place")) else ""
            print(f"The race is over: {racer.game.score} cards up{place}.", flush=True)
            if not stay:
                return


async def _enter(event_url: str, level: Level, name: str) -> None:
    async with EventClient.enter(event_url, name) as entrant:
        if entrant.event["you"] is None:
            raise RaceError("That event has no round left for a newcomer.")
        print(f"Entered in event {entrant.event['code']}, waiting for a round.", flush=True)
        while await entrant.next_heat():
            await _play(entrant, level)
        row, field = entrant.event["you"], entrant.event["entrants"]
        print(f"There are no more rounds to race: place {row['place']} of {field}.", flush=True)


async def _play(racer: Racer, level: Level) -> None:
    bot = Bot(level, secrets.token_hex(8))
    while racer.racing:
        move = bot.choose(racer.game, racer.moves)
        await asyncio.sleep(bot.pause_ms(move, len(racer.moves) + 1) / 1000)
        await racer.play(move, wait=False)
