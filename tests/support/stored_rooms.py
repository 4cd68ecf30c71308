"""What a test can learn of a room from its own Redis."""

import asyncio
import json
from pathlib import Path

from rainbow_race.config import Timings
from rainbow_race.modes.quick_match.pairing import SETTINGS
from rainbow_race.rooms.room import Deal
from rainbow_race.solving.dealer import USUAL
from rainbow_race.store import client, keys, pools
from tests.support.vectors import winning_game
from tests.support.waiting import PATIENCE, until

PROVEN_DEALS = Path(__file__).parent.parent / "fixtures/proven-deals.jsonl"


def proven_deals():
    return [json.loads(line) for line in PROVEN_DEALS.read_text().splitlines()]


async def log_of(store, code):
    return [json.loads(fields["entry"]) for _, fields in await store.redis.xrange(keys.log(code))]


async def secret_deal(store, code):
    """The seed of the room's latest race and a line that wins it, which no player can know."""
    deal = [entry for entry in await log_of(store, code) if entry.get("heat")][-1]["heat"]["deal"]
    return deal["seed"], deal["solution"].split()


async def solution_in(store, code):
    return (await secret_deal(store, code))[1]


async def fill_match_pool(store, deals):
    await fill_pool(store, deals, pools.Pool(SETTINGS.variant, SETTINGS.difficulty))


async def fill_pool(store, deals, pool=USUAL):
    """With one known deal, so that races need not wait for the search for new ones."""
    seed, line = winning_game()
    await store.redis.delete(keys.deals(*pool))
    await _add_deals(store, [(pool, Deal(seed, " ".join(line)))] * deals)


async def stock_pools(store):
    """With a few different deals, which each new store's servers would otherwise search for."""
    deals = [
        (pools.Pool(USUAL.variant, each["difficulty"]), Deal(each["seed"], each["solution"]))
        for each in proven_deals()
    ]
    await _add_deals(store, deals)
    return store


async def _add_deals(store, deals):
    connection = client.Store(store.url, Timings())
    for pool, deal in deals:
        await pools.add(connection, pool, deal, len(deals))
    await connection.close()


async def is_vacated(store, code):
    """Whether every server has told the store that it has left the room."""
    return not await store.redis.hget(keys.head(code), "servers")


async def until_vacated(store, code):
    await until(lambda: is_vacated(store, code))


async def until_heartbeats(store, count):
    async with asyncio.timeout(PATIENCE), store.redis.monitor() as monitor:
        while count:
            count -= (await monitor.next_command())["command"].startswith(f"ZADD {keys.SERVERS} ")


async def until_no_room_is_polled(store):
    """A server asks after each room that it holds in memory whenever it renews its lease."""
    any_room, renewals = keys.head("?").partition("?")[2], 0
    async with asyncio.timeout(PATIENCE), store.redis.monitor() as monitor:
        while renewals < 3:
            seen = await monitor.next_command()
            if any_room in seen["command"]:
                renewals = 0
            elif seen["command"].startswith(f"ZADD {keys.SERVERS} "):
                renewals += 1
