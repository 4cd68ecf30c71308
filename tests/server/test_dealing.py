import asyncio
import json

import pytest

from rainbow_engine import Game
from rainbow_engine.grading import deal_for, grade
from rainbow_race.store import keys
from tests.support.servers import fetch
from tests.support.stores import Store
from tests.support.waiting import until
from tests.support.wire import start_race

USUAL_POOL = keys.deals("rainbow", "easy")


async def play_none(racer, **settings):
    await start_race(racer, **settings)
    await racer.send("stop", race=racer.room["race"])
    return await racer.expect("room", phase="over")


async def fills(store, size, pool=USUAL_POOL):
    async def full():
        # Before its deals, a pool names the run of the store that filled it.
        return await store.redis.llen(pool) == 1 + size

    await until(full, patience=60)


@pytest.mark.parametrize(
    ("variant", "difficulty"),
    [("rainbow", "easy"), ("rainbow-fan", "medium"), ("canfield", "hard")],
)
async def test_a_graded_deal_ends_with_its_seed_and_a_line_that_wins(
    server, ada, variant, difficulty
):
    room = await play_none(ada, variant=variant, difficulty=difficulty)
    assert Game.deal(variant, room["seed"]).play_all(room["solution"]).won
    assert grade(variant, room["seed"]).difficulty == difficulty
    assert (await fetch(server, f"/api/races/{room['race']}")).json()["solution"] == room[
        "solution"
    ]
    before = json.dumps(ada.received[: ada.received.index(room)])
    assert room["seed"] not in before
    assert '"solution": [' not in before


async def test_a_new_server_fills_the_pool_of_tricky_deals_before_any_room_asks(serve, guest):
    async with Store() as store:
        server = await serve(redis_url=store.url, deal_pool=2)
        await fills(store, 2, keys.deals("rainbow", "tricky"))
        ada = await guest(server)
        room = await play_none(ada, difficulty=" Tricky ")
        assert not ada.all("room", dealing=True)
        assert deal_for("rainbow", "tricky", [room["seed"]]) == (room["seed"], room["solution"])


@pytest.mark.parametrize("settings", [{"difficulty": "random"}, {"seed": "mine"}])
async def test_an_unproven_deal_claims_no_solution(ada, settings):
    assert (await play_none(ada, **settings))["solution"] is None


async def test_a_burst_on_a_warm_pool_does_not_wait_and_uses_each_deal_once(serve, guest):
    async with Store() as store:
        servers = [await serve(redis_url=store.url, deal_pool=12) for _ in range(2)]
        await fills(store, 12)
        players = [await guest(servers[i % 2]) for i in range(12)]
        await asyncio.gather(*map(start_race, players))
        assert len({player.room["commitment"] for player in players}) == 12
        assert not any(player.all("room", dealing=True) for player in players)


async def test_an_empty_pool_delays_the_start_and_says_so(serve, guest):
    async with Store() as store:
        ada = await guest(await serve(redis_url=store.url, deal_pool=0))
        await ada.ask("create", settings={"seats": 1})
        room = await ada.ask("ready", ready=True)
        assert (room["phase"], room["dealing"]) == ("lobby", True)
        await serve(redis_url=store.url)
        await ada.expect("room", phase="racing", dealing=False)


async def test_a_restored_backup_does_not_deal_a_seed_that_was_since_revealed(serve, guest):
    async with Store() as store:
        server = await serve(redis_url=store.url, deal_pool=1)
        await fills(store, 1)
        await store.redis.save()
        backed_up = (await store.redis.lindex(USUAL_POOL, -1)).split()[0]
        assert (await play_none(await guest(server)))["seed"] == backed_up
        await store.kill()
        await store.start()
        await until(lambda: store.redis.exists(USUAL_POOL))
        restored = await serve(redis_url=store.url, deal_pool=1)
        assert (await play_none(await guest(restored)))["seed"] != backed_up
