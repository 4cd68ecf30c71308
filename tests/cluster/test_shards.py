import asyncio

import pytest

from rainbow_race.errors import StartupError
from rainbow_race.store import keys, placement
from tests.faults.storm import RESHARDINGS, SHARD_FAILOVERS, Storm
from tests.operations.chores import SEED, UNHURRIED, WIN
from tests.operations.test_backup import contents, operate
from tests.support.servers import fetch, running_server
from tests.support.sharded import Sharded
from tests.support.stores import Store, free_port
from tests.support.waiting import until
from tests.support.wire import start_race


def test_the_groups_never_change_and_are_spread_evenly():
    assert (
        placement.placed(keys.log("ACDEFG"), placement.tag_of(keys.log("ACDEFG")))
        == "rr1:{g25}:{ACDEFG}:log"
    )
    assert placement.GROUPS[::4] == ("g46", "g24", "g69", "g44", "g137", "g154")
    for shards in (2, 3, 4, 6, 8, 12, 24):
        owners = [placement.slot_of(tag) * shards // placement.SLOTS for tag in placement.GROUPS]
        assert {owners.count(shard) for shard in range(shards)} == {24 // shards}


async def test_every_shard_has_rooms_listings_and_subscribers(two_servers, store, guest):
    (here, there), codes = await two_servers(), set()
    while len({await store.owner_of(placement.group_of(code)) for code in codes}) < 3:
        room = await (await guest(here)).ask("create", settings={"public": True})
        codes.add(room["code"])
    listed = (await fetch(there, "/api/rooms")).json()
    assert {room["code"] for room in listed["rooms"]} == codes
    for member in store.members:
        assert await member.redis.keys("*}:head")
        assert await member.redis.keys(placement.placed(keys.PUBLIC, "*"))
        assert len(await member.redis.execute_command("PUBSUB SHARDCHANNELS")) == 2 * 24 // 3
        assert not await member.redis.pubsub_channels()


async def test_a_shard_that_hangs_stops_only_its_own_rooms(cleanup, serve, guest):
    store = await cleanup.enter_async_context(Sharded(node_timeout=60_000))
    server, racers = await serve(redis_url=store.url, deal_pool=0, **UNHURRIED), {}
    while len(racers) < 2:
        ada, ben = await guest(server), await guest(server)
        racers[await store.owner_of(placement.group_of(await start_race(ada, ben, seed=SEED)))] = (
            ada
        )
    (hung, stopped), (_, going) = racers.items()
    hung.freeze()
    move = {"race": stopped.room["race"], "n": 1, "move": WIN[0]}
    assert (await stopped.refused("move", **move))["code"] == "unavailable"
    await going.play(*WIN[:10])
    hung.thaw()

    async def is_taken():
        await stopped.send("move", **move)
        await asyncio.sleep(0.2)
        return stopped.all("ack", n=1)

    await until(is_taken)


@pytest.mark.timeout(240)
async def test_nothing_is_lost_as_shards_are_added_move_and_fail_over():
    kinds = RESHARDINGS + SHARD_FAILOVERS
    settings = {"kinds": kinds, "shards": 3, "replicas": 1, "wins": 20}
    report = await Storm(1, races=5, faults=len(kinds), at_once=4, events=1, **settings).run()
    assert report.violations == []
    assert set(report.faults) == set(kinds)


async def test_a_backup_carries_a_race_to_a_cluster_and_back(cleanup, serve, guest, tmp_path):
    lone, cluster, again = await asyncio.gather(
        *map(cleanup.enter_async_context, (Store(), Sharded(node_timeout=60_000), Store()))
    )
    settings = {"deal_pool": 0, "moves_per_second": 10_000, "move_burst": 10_000} | UNHURRIED
    async with running_server(redis_url=lone.url, **settings) as server:
        ada, ben = await guest(server, "Ada"), await guest(server)
        code = await start_race(ada, ben, seed=SEED, public=True)
        await ada.play(*WIN[:5])
    for source, target in ((lone, cluster), (cluster, again)):
        assert await operate("backup", tmp_path / "saved", source.url) == 0
        assert await operate("restore", tmp_path / "saved", target.url, "--resume") == 0
    before, after = await contents(lone), await contents(again)
    assert {keys.log(code).encode(), keys.TIMERS.encode()} < after.keys()
    assert {key: value for key, (value, _) in after.items()} == {k: before[k][0] for k in after}

    back = await guest(await serve(redis_url=cluster.url, **settings), token=ada.token)
    await back.ask("join", room=code, role="racer")
    back.n = 5
    await back.play(*WIN[5:])
    await back.expect("room", winner=ada.player)


async def test_the_wrong_kind_of_url_is_named(store, serve):
    with pytest.raises(StartupError, match=r"Begin --redis-url with redis\+cluster://"):
        await serve(redis_url=f"redis://127.0.0.1:{store.members[0].port}")
    async with Store("--bind", "127.0.0.1", "--port", port := free_port()):
        with pytest.raises(StartupError, match="is not a cluster"):
            await serve(redis_url=f"redis+cluster://127.0.0.1:{port}")
    with pytest.raises(StartupError, match="does not answer"):
        await serve(redis_url=f"redis+cluster://127.0.0.1:{port}")
