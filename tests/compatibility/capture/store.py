"""A store as a server leaves it when it is stopped for an upgrade, with races of every kind."""

import asyncio

from tests.compatibility.capture.scenes import DEAL, WIN
from tests.compatibility.dumps import dump
from tests.compatibility.frozen import now
from tests.compatibility.stage import finish, play, staged
from tests.support.stores import Store
from tests.support.wire import begin, start_race

ESTABLISHED = 10
GHOST_PAUSE_SECONDS = 2
HUMAN_PACE_SECONDS = 2.1
"""For ten moves. A winner who is any faster gains no rating."""


async def contents(store):
    keys = await dump(store.redis)
    expiries = {key: at for key in keys if (at := await store.redis.pexpiretime(key)) > 0}
    return {"captured_at": now(), "deal": DEAL, "keys": keys, "expiries": expiries}


async def match(*seekers):
    for seeker in seekers:
        await seeker.ask("seek")
    for seeker in seekers:
        await seeker.expect("room", phase="racing")


async def finished_races(people):
    # They take turns to win, since players far apart in rating wait long to be paired.
    first, second = people["winner"], people["loser"]
    for to_go in reversed(range(ESTABLISHED)):
        first, second = second, first
        await match(first, second)
        await play(second, ["d", "undo", "d", "restart"])
        await asyncio.sleep(0 if to_go else HUMAN_PACE_SECONDS)
        await play(first, WIN[:10])
        await finish(first, second)
    await match(people["winner"], people["loser"])
    await play(people["loser"], WIN[:30])
    await play(people["winner"], WIN[:40])
    # The ghost of this run rests here too, so the store can be caught in the middle of its race.
    await asyncio.sleep(GHOST_PAUSE_SECONDS)
    await play(people["winner"], WIN[40:], after=40)
    rated = (await finish(people["loser"]))["race"]
    await people["past challenger"].ask("challenge", race=rated, racer=1)
    await begin(people["past challenger"])
    await play(people["past challenger"], WIN)
    await people["past challenger"].expect("room", phase="over")
    for who in ("daily first", "daily second"):
        await people[who].ask("daily")
        await begin(people[who])
    await play(people["daily first"], WIN)
    await play(people["daily second"], WIN[:40])
    await finish(people["daily second"])
    await start_race(people["series leader"], people["series trailer"], series=2)
    await play(people["series leader"], WIN)
    await finish(people["series trailer"])
    return rated


async def unfinished_races(people, rated):
    await people["host"].ask("create", settings={"seats": 3, "variant": "canfield", "seed": "x"})
    await people["host"].ask("add_bot", level="casual")
    await people["bot's rival"].ask("create")
    await people["bot's rival"].ask("add_bot", level="expert")
    await begin(people["bot's rival"])
    await people["bot's rival"].expect("progress")
    await start_race(people["ahead"], people["behind"], public=True)
    await play(people["ahead"], WIN[:60])
    await play(people["behind"], [*WIN[:10], "undo"])
    await people["daily racing"].ask("daily")
    await begin(people["daily racing"])
    await play(people["daily racing"], WIN[:20])
    await match(people["moved"], people["unmoved"])
    await play(people["moved"], WIN[:20])
    await people["challenger"].ask("challenge", race=rated, racer=0)
    await begin(people["challenger"])
    await play(people["challenger"], WIN[:10])
    await asyncio.sleep(GHOST_PAUSE_SECONDS / 4)


async def what_they_see(stage, people):
    seats, paths = {}, ["/api/leaderboard", "/api/rooms", "/api/tv"]
    for who, person in people.items():
        read = len(person.received)
        room = await person.ask("join", room=person.room["code"], role="racer")
        boards = [message for message in person.received[read:] if "moves" in message]
        seats[who] = {"player": person.player, "name": person.name, "token": person.token}
        seats[who] |= {"room": room, "boards": boards}
        paths.append(f"/api/players/{person.player}")
        if who.startswith("daily"):
            paths.append(f"/api/daily?player={person.player}")
        elif room["phase"] == "over":
            paths.append(f"/api/races/{room['race']}")
    return seats, paths


async def capture():
    names = ["winner", "loser", "past challenger", "daily first", "daily second", "series leader"]
    names += ["series trailer", "host", "bot's rival", "ahead", "behind", "daily racing", "moved"]
    names += ["unmoved", "challenger"]
    async with Store() as store:
        async with staged(store, DEAL) as stage:
            people = {who: await stage.guest(name=f"{who.capitalize()} 🦊") for who in names}
            await unfinished_races(people, await finished_races(people))
            seats, paths = await what_they_see(stage, people)
            paths = sorted(set(paths))
            answers = dict(zip(paths, await asyncio.gather(*map(stage.json, paths)), strict=True))
            key = await caster_key(people["ahead"])
        return await contents(store) | {"seats": seats, "answers": answers, "caster_key": key}


async def caster_key(host):
    await host.send("caster")
    return (await host.expect("caster"))["key"]
