import asyncio

import pytest

from rainbow_race.cli import main
from rainbow_race.store import keys
from tests.faults.storm import FAILOVERS, Storm
from tests.operations.chores import SEED, UNHURRIED, WIN
from tests.support.replicated import Replicated
from tests.support.servers import until_ready
from tests.support.waiting import until
from tests.support.wire import Guest, start_race


@pytest.fixture
async def stores(cleanup):
    return await cleanup.enter_async_context(Replicated(replicas=1, sentinels=1))


async def test_no_kind_of_failover_loses_a_move_a_result_or_a_player():
    storm = Storm(1, races=8, faults=4, at_once=4, events=1, kinds=FAILOVERS, replicas=1, wins=20)
    report = await storm.run()
    assert report.violations == []
    assert set(report.faults) == set(FAILOVERS)


async def test_without_the_flag_a_primary_that_is_cut_off_loses_moves():
    report = await Storm(1, races=4, faults=2, at_once=4, kinds=["cut the primary off"]).run()
    assert any("then lost" in violation for violation in report.violations)


async def test_a_planned_failover_is_followed_before_a_move_can_be_lost(stores, serve, guest):
    here, there = [await serve(redis_url=stores.url, deal_pool=0, **UNHURRIED) for _ in range(2)]
    ada, ben = await guest(here), await guest(there)
    code = await start_race(ada, ben, seed=SEED)
    await ada.play("d", "undo")
    failing, acknowledged = asyncio.create_task(stores.fail_over()), 2
    while not failing.done() or acknowledged % 2 or len(ada.all("error")) == 0:
        move = ("d", "undo")[acknowledged % 2]
        await ada.send("move", race=ada.room["race"], n=acknowledged + 1, move=move)
        answered = len(ada.all("ack")) + len(ada.all("error"))
        await until(lambda: len(ada.all("ack")) + len(ada.all("error")) > answered)  # noqa: B023
        acknowledged = max(ack["n"] for ack in ada.all("ack"))
    await stores.settle()
    assert {error["code"] for error in ada.all("error")} == {"unavailable"}
    log = await stores.redis.xrange(keys.log(code))
    assert sum('"move"' in fields["entry"] for _, fields in log) >= acknowledged


async def test_the_subscription_to_a_silent_sentinel_has_no_gaps(stores, serve):
    async def has_lasted():
        listeners = await stores.sentinels[0].redis.client_list(_type="pubsub")
        return [each for each in listeners if int(each["age"]) >= 2]

    await serve(redis_url=stores.url, deal_pool=0)
    assert len(await until(has_lasted)) == 1


async def test_nothing_is_acknowledged_or_shown_while_the_replica_lacks_it(stores, serve, guest):
    settings = {"redis_url": stores.url, "deal_pool": 0, "replicas": 1, "store_timeout": 2000}
    here, there = [await serve(**settings | UNHURRIED) for _ in range(2)]
    ada, ben = await guest(here), await guest(there)
    code = await start_race(ada, ben, seed=SEED)
    await ada.play(*WIN[:-1])
    winning = {"race": ada.room["race"], "n": len(WIN), "move": WIN[-1]}
    stores.replicas[0].freeze()
    assert (await ada.refused("move", **winning))["code"] == "unavailable"
    log = await stores.redis.xrange(keys.log(code))
    assert sum('"move"' in fields["entry"] for _, fields in log) == len(WIN), "the primary has it"
    assert (await ada.refused("move", **winning))["code"] == "unavailable"
    late = await serve(**settings)
    stranger = await Guest.connect(late)
    assert (await stranger.refused("hello"))["code"] == "unavailable"
    await stranger.close()
    for server in (here, there, late):
        await until_ready(server, 503)
    assert ben.room["winner"] is None

    stores.replicas[0].thaw()
    for server in (here, late):
        await until_ready(server)
    await ada.send("move", **winning)
    await ada.expect("ack", n=len(WIN))
    await ben.expect("room", winner=ada.player)


def test_the_embedded_store_has_no_replicas_to_wait_for(capsys, tmp_path):
    assert main(["serve", "--replicas", "1", "--data-dir", str(tmp_path)]) == 2
    assert "--replicas needs --redis-url" in capsys.readouterr().err
