"""What the tests of these features do again and again."""

import json

from rainbow_race.store import keys
from tests.support.servers import fetch


async def quick_match(*seekers):
    for seeker in seekers:
        await seeker.send("seek")
    for seeker in seekers:
        await seeker.expect("room", phase="racing")


async def give_rating(store, guest, rating, races=1):
    profile = {"skill": {"mu": 25 + (rating - 1500) / 40}, "rated_races": races}
    fields = {"profile": json.dumps(profile), "more": "{}"}
    await store.redis.hset(keys.player(guest.player), mapping=fields)


async def profile_of(server, guest):
    return (await fetch(server, f"/api/players/{guest.player}")).json()


async def stop(racer):
    await racer.send("stop", race=racer.room["race"])
