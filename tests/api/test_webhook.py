"""Each result reaches the receiver, signed, whatever happens to it or to the server."""

import logging
from itertools import count, pairwise

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from rainbow_race.store import keys
from rainbow_race.store.outbox import KEPT, Outbox
from tests.api.steps import TOKEN, create, short_race
from tests.events.steps import SEED, Crowd, run_to
from tests.faults.test_results import DOOMED, dies_while_ending
from tests.setup.conftest import command, launch  # noqa: F401
from tests.setup.processes import RAINBOW_RACE, alive, plain_environment
from tests.support.servers import fetch, running_server
from tests.support.store_proxy import StoreProxy
from tests.support.stored_rooms import fill_match_pool, secret_deal
from tests.support.waiting import until
from tests.support.wire import begin, start_race

KEY = b"a key of twenty-four bytes"
MINUTE, HOUR = 60_000, 3_600_000


@pytest.fixture
def serve(serve, receiver):
    return lambda **settings: serve(**{"webhook": receiver.url, "webhook_secret": KEY} | settings)


async def until_none_wait(store):
    async def emptied():
        both = (keys.WEBHOOK_DUE, keys.WEBHOOK_RESULTS)
        return not any([await store.redis.exists(key) for key in both])

    await until(emptied)


async def test_a_result_is_signed_and_sent_once_by_several_servers(serve, store, guest, receiver):
    ada, ben = await guest(await serve(), "Adé"), await guest(await serve(), "Ben")
    room = await short_race(ada, ben)
    post = await receiver.result(race=room["race"])
    body = Webhook(KEY).verify(post.body, post.headers)
    with pytest.raises(WebhookVerificationError):
        Webhook(KEY).verify(post.body.replace(b"Ben", b"Bob"), post.headers)
    assert (body["type"], body["id"]) == ("race.finished", post.headers["webhook-id"])
    data = body["data"]
    assert (data["room"], data["winner"], data["seed"]) == (room["code"], ada.player, SEED)
    assert [(r["name"], r["place"], r["best"]) for r in data["racers"]] == [
        ("Adé", 1, 2),
        ("Ben", 2, 1),
    ]
    await until_none_wait(store)
    assert len(receiver.posts) == 1


async def test_a_result_that_was_sent_is_not_added_again_by_a_slower_server(server, store):
    outbox = Outbox(server.app.store, enabled=True)
    await outbox.add("race_1", "race.finished", {})
    await until_none_wait(store)
    await outbox.add("race_1", "race.finished", {}, after_ms=HOUR)
    assert not await store.redis.exists(keys.WEBHOOK_DUE, keys.WEBHOOK_RESULTS)


async def test_a_server_with_no_webhook_keeps_nothing_for_one(serve, store, guest):
    await short_race(await guest(await serve(webhook=None)))
    assert await store.redis.keys("*webhook*") == []


async def test_a_receiver_that_is_down_loses_nothing(server, store, guest, receiver, clock, caplog):
    receiver.close()
    ada = await guest(server)
    races = [(await short_race(ada))["race"] for _ in range(3)]
    await until(lambda: "will be sent again" in caplog.text)

    async def counted():
        return b"rainbow_webhook_waiting 3" in (await fetch(server, "/metrics")).body

    await until(counted)
    await receiver.listen()
    clock.advance(HOUR)
    for race in races:
        await receiver.result(race=race)
    logged = repr([vars(r) for r in caplog.records if r.name.startswith("rainbow_race")])
    assert "secret-path" not in logged


async def test_a_hanging_or_refused_result_holds_up_no_race_and_no_other(serve, guest, receiver):
    ada = await guest(await serve(webhook_answer=HOUR))
    fates = {10: None, 11: 500, 12: 307, 13: 410, 14: 200}
    receiver.status = lambda post: fates[post.json()["data"]["settings"]["seconds"] - 600]
    for number in fates:
        last = await short_race(ada, seconds=600 + number)
    await receiver.result(race=last["race"])
    await until(lambda: len(receiver.posts) >= len(fates) + 3)
    assert len({post.headers["webhook-id"] for post in receiver.posts}) == len(fates)
    assert len({post.body for post in receiver.posts}) == len(fates)
    assert {post.path for post in receiver.posts} == {"/hook/secret-path"}


async def test_a_receiver_that_never_answers_is_tried_again(serve, guest, receiver, clock, caplog):
    receiver.status = lambda post: None
    room = await short_race(await guest(await serve(webhook_answer=1000)))
    await until(lambda: [r for r in caplog.records if vars(r).get("cause") == "TimeoutError"])
    receiver.status = lambda post: 200
    clock.advance(MINUTE)
    await receiver.result(race=room["race"])


async def test_the_waits_grow_to_an_hour_and_end_after_30_days(
    serve, store, guest, receiver, clock, caplog
):
    receiver.status = lambda post: 500
    server = await serve(pulse=20, webhook_answer=100 * HOUR)
    race, now, waits = (await short_race(await guest(server)))["race"], server.app.store.now, []

    async def put_off():
        wait = await store.redis.zscore(keys.WEBHOOK_DUE, f"race_{race}") - now()
        return len(receiver.posts) > len(waits) and 0 < wait <= HOUR and wait

    for skipped in (10 * MINUTE, HOUR, 20 * HOUR, KEPT):
        waits.append(await until(put_off))
        clock.advance(skipped)
    assert all(shorter < longer for shorter, longer in pairwise(waits))
    assert waits[1] > 2 * MINUTE
    await until_none_wait(store)
    assert [r.levelno for r in caplog.records if "giving it up" in r.message] == [logging.WARNING]


async def test_a_delayed_race_is_posted_when_its_spectators_see_the_end(
    serve, guest, receiver, clock
):
    ada = await guest(await serve(delay=HOUR))
    delayed, live = await short_race(ada, boards="delayed"), await short_race(ada)
    await receiver.result(race=live["race"])
    assert len(receiver.posts) == 1
    clock.advance(HOUR)
    assert (await receiver.result(race=delayed["race"])).json()["data"]["seed"] == SEED


@pytest.mark.parametrize(("kind", "fields"), [("daily", {}), ("seek", {"recorded": True})])
async def test_a_sealed_seed_is_left_out(serve, store, guest, receiver, kind, fields):
    await fill_match_pool(store, 1)
    ada = await guest(await serve(day=10**13))
    await ada.ask(kind, **fields)
    await (begin(ada) if kind == "daily" else ada.expect("board"))
    seed, _ = await secret_deal(store, ada.room["code"])
    await run_to(ada, 1)
    post = await receiver.result(race=ada.room["race"], seed=None)
    assert post.json()["data"]["revealed_at"] > await ada.now()
    assert seed.encode() not in post.body


async def test_an_event_posts_each_heat_sealed_and_then_its_standings(
    server, store, guest, receiver
):
    crowd = Crowd(await guest(server), lambda *a, **k: guest(server, *a, **k))
    await crowd.create(
        {"rounds": 2, "seeds": [SEED] * 2, "break_seconds": None, "made_up_names": True}
    )
    for name in ("Ada Lovelace", "Ben Franklin"):
        await crowd.enter(name)
    for _ in range(2):
        await crowd.race(3, 2)
    final = await receiver.result(code=crowd.code)
    assert final.json()["data"] == (await fetch(server, f"/api/events/{crowd.code}")).json()
    await crowd.organise("close_entry")
    await until_none_wait(store)
    assert (
        sorted(p.json()["type"] for p in receiver.posts)
        == ["event.finished"] + ["race.finished"] * 2
    )
    for secret in (SEED, "Lovelace", *crowd.keys.values()):
        assert secret.encode() not in b"".join(post.body for post in receiver.posts)


async def test_a_result_arrives_wherever_its_server_dies(store, serve, guest, clock, receiver):
    await serve(pulse=50, deal_pool=0)
    for commands in count():
        async with (
            StoreProxy(store, f"proxy{commands}") as proxy,
            running_server(
                redis_url=proxy.url, clock=clock, webhook=receiver.url, **DOOMED
            ) as doomed,
        ):
            ada = await guest(doomed)
            await start_race(ada, seed=SEED)
            died = await dies_while_ending(proxy, ada, commands)
        clock.advance(MINUTE)
        await receiver.result(race=ada.room["race"])
        if not died:
            break
    assert commands > 6
    assert len({post.headers["webhook-id"] for post in receiver.posts}) == commands + 1


async def test_standings_arrive_wherever_their_server_dies(store, serve, guest, clock, receiver):
    await serve(pulse=50, deal_pool=0)
    for commands in count():
        async with (
            StoreProxy(store, f"event{commands}") as proxy,
            running_server(
                redis_url=proxy.url, clock=clock, webhook=receiver.url, **DOOMED
            ) as doomed,
        ):
            crowd, sent = Crowd(await guest(doomed), None), []
            await crowd.create({"rounds": 1, "seeds": [SEED]})

            def enough(command, sent=sent, commands=commands):
                sent += [command] * bool(sent or b'\\"phase\\":\\"over' in command)
                return len(sent) > commands

            proxy.cut_after = enough
            await crowd.organiser.send("end_event")
            await until(lambda p=proxy, c=crowd: p.is_cut or c.organiser.all("event", phase="over"))
        clock.advance(MINUTE)
        await receiver.result(code=crowd.code, phase="over")
        if not proxy.is_cut:
            break
    assert commands > 3


async def test_the_flag_alone_works_and_outlasts_a_kill(launch, command, guest, receiver, tmp_path):  # noqa: F811
    flags = ("--webhook", receiver.url, "--api-token", TOKEN, "--log-level", "debug")
    receiver.status = lambda post: 503
    first = await (await launch(*flags, "--workers", "2")).ready()
    assert "webhook-secret" in first.output
    await create(first)
    room = await short_race(await guest(first))
    await until(lambda: "will be sent again" in first.errors)
    children = first.descendants()
    lines = " ".join(word for child in children for word in child.cmdline())
    first.process.kill()
    await first.ended()
    await until(lambda: not any(map(alive, children)))

    receiver.status = lambda post: 200
    second = await (await launch(*flags)).ready()
    await until(lambda: receiver.taken, 60)
    words = ("webhook-secret", "--data-dir", tmp_path / "data")
    asked = await command(*RAINBOW_RACE, *words, env=plain_environment())
    assert await asked.ended() == 0
    for post in receiver.posts:
        body = Webhook(asked.output.strip()).verify(post.body, post.headers)
        assert body["data"]["race"] == room["race"]
    for secret in (TOKEN, "secret-path", asked.output.strip().removeprefix("whsec_")):
        assert secret not in lines + first.output + first.errors + second.output + second.errors
