"""The store goes away, comes back with less, fills up, or holds what this release cannot read."""

import asyncio
import json

import pytest

from rainbow_engine import Game
from rainbow_race.store import keys
from tests.support.servers import fetch, until_ready
from tests.support.stored_rooms import is_vacated, until_no_room_is_polled, until_vacated
from tests.support.vectors import winning_game
from tests.support.waiting import until
from tests.support.wire import Guest, start_race

SEED, WIN = winning_game()


async def test_play_pauses_and_resumes_by_itself_when_the_store_restarts(store, serve, guest):
    here, there = await serve(), await serve()
    ada, cy = await guest(here), await guest(there)
    code = await start_race(ada, seed=SEED)
    await cy.ask("join", room=code, role="spectator")
    await ada.play(*WIN[:10])
    await store.kill()
    error = await ada.refused("move", race=ada.room["race"], n=11, move=WIN[10])
    assert (error["code"], error["n"]) == ("unavailable", 11)
    await until_ready(here, 503)
    assert (await fetch(here, "/healthz")).status == 200
    await store.start()
    await until_ready(here, 200)
    await ada.play(*WIN[10:])
    await cy.expect("room", phase="over", winner=ada.player)
    assert len(ada.all("board")) == 1


async def test_a_winning_move_whose_reply_is_lost_wins_once(store, serve, guest):
    server = await serve(store_timeout=3000)
    ada = await guest(server)
    await start_race(ada, seed=SEED)
    await ada.play(*WIN[:-1])
    last = {"race": ada.room["race"], "n": len(WIN), "move": WIN[-1]}
    store.freeze()
    assert (await ada.refused("move", **last))["code"] == "unavailable"
    store.thaw()
    await until_ready(server, 200)
    for _ in range(2):
        await ada.send("move", **last)
        await ada.expect("ack", n=len(WIN))
    await until(lambda: ada.room["phase"] == "over")
    record = (await fetch(server, f"/api/races/{last['race']}")).json()
    assert [move for _, move in record["racers"][0]["moves"]] == WIN


async def test_nothing_is_acknowledged_or_shown_while_the_store_holds_the_write(
    store, serve, guest
):
    server = await serve()
    ada, cy = await guest(server), await guest(server)
    await cy.ask("join", room=await start_race(ada), role="spectator")
    store.freeze()
    await ada.send("move", race=ada.room["race"], n=1, move="d")
    for _ in range(20):
        await cy.sync()
    assert not ada.all("ack")
    assert not cy.all("board", n=1)
    store.thaw()
    await ada.expect("ack", n=1)


async def test_the_result_reaches_a_process_that_hears_no_hint(store, serve, guest):
    here, deaf = await serve(), await serve()
    ada, cy = await guest(here), await guest(deaf)
    await cy.ask("join", room=await start_race(ada, seed=SEED), role="spectator")
    await ada.play(*WIN[:-1])
    await store.redis.execute_command("ACL", "SETUSER", "default", "-subscribe")
    await store.redis.client_kill_filter(_type="pubsub")
    await ada.play(WIN[-1])
    await cy.expect("room", phase="over", winner=ada.player)
    assert not await store.redis.pubsub_channels()


async def test_every_viewer_is_put_right_when_the_log_is_rolled_back(store, serve, guest):
    here, there = await serve(), await serve()
    ada, ben, cy = await guest(here), await guest(there), await guest(there)
    code = await start_race(ada, ben, seed=SEED)
    await cy.ask("join", room=code, role="spectator")
    await ada.play(*WIN[:5])
    saved = {key: await store.redis.dump(key) for key in (keys.head(code), keys.log(code))}
    await ada.play(*WIN[5:40])
    await cy.expect("board", n=40)
    async with store.redis.pipeline() as together:
        for key, dump in saved.items():
            together.restore(key, 0, dump, replace=True)
        await together.execute()
    await ada.expect("board", n=5, moves=WIN[:5])
    ada.n, other_line = 5, ["d", "undo"] * 20
    await ada.play(*other_line)
    game = Game.deal("rainbow", SEED).play_all([*WIN[:5], *other_line])
    assert (await cy.expect("board", n=45))["board"] == game.view()
    await until(lambda: ben.seat(ada)["best"] == game.score)


async def test_a_move_checked_against_a_rolled_back_game_is_not_stored(store, serve, guest):
    server = await serve(pulse=3_600_000)
    ada = await guest(server)
    code = await start_race(ada, seed=SEED)
    saved = {key: await store.redis.dump(key) for key in (keys.head(code), keys.log(code))}
    await ada.play(*WIN[:9])
    for key, dump in saved.items():
        await store.redis.restore(key, 0, dump, replace=True)
    error = await ada.refused("move", race=ada.room["race"], n=10, move=WIN[9])
    assert error["code"] == "out_of_order"
    assert ada.all("board")[-1]["n"] == 0


async def test_viewers_of_a_room_that_the_store_has_lost_are_sent_away(store, serve, guest):
    server = await serve()
    ada = await guest(server)
    await start_race(ada)
    await store.redis.flushall()
    assert await ada.close_code() == 1012
    await until_no_room_is_polled(store)


async def test_a_full_store_refuses_new_rooms_and_lets_races_finish(store, serve, guest):
    server = await serve()
    ada, ben = await guest(server), await guest(server)
    await start_race(ada, seed=SEED)
    await store.redis.config_set("maxmemory", 1)
    refusal = await ben.refused("create")
    assert (refusal["code"], "full" in refusal["message"]) == ("unavailable", True)
    await ada.play(*WIN)
    await ada.expect("room", phase="over")


@pytest.mark.parametrize("novelty", [{"type": "wager", "chips": 3}, {"colour": "red"}])
async def test_data_from_a_newer_release_is_neither_skipped_nor_touched(
    store, serve, guest, novelty
):
    server = await serve()
    ada, cy = await guest(server), await guest(server)
    code = await start_race(ada, seconds=10)
    [(_, fields)] = await store.redis.xrevrange(keys.log(code), count=1)
    text = json.dumps(json.loads(fields["entry"]) | novelty, separators=(",", ":"))
    last = await store.redis.xadd(keys.log(code), {"entry": text})
    await store.redis.hset(keys.head(code), mapping={"last": last, "version": last})
    await store.redis.zadd(keys.TIMERS, {code: 1})
    log = await store.redis.xrange(keys.log(code))
    assert await ada.close_code() == 1012
    refusal = await cy.refused("join", room=code, role="spectator")
    assert (refusal["code"], "newer" in refusal["message"]) == ("unavailable", True)
    await start_race(cy)
    assert await store.redis.xrange(keys.log(code)) == log
    assert await store.redis.zscore(keys.TIMERS, code) == 1


async def test_hello_can_be_said_again_after_an_outage(store, serve, cleanup):
    server = await serve()
    await store.kill()
    client = await Guest.connect(server)
    cleanup.push_async_callback(client.close)
    assert (await client.refused("hello"))["code"] == "unavailable"
    await store.start()
    await until_ready(server, 200)
    await client.hello()


async def test_rooms_that_come_and_go_leave_only_players_and_records(store, serve, guest):
    # The listing keeps a room for one more lease.
    server = await serve(deserted_room_kept=200, lease=5000)
    players = [await guest(server) for _ in range(10)]

    async def visit(player):
        await start_race(player, difficulty="random", public=True)
        await player.ask("leave")

    await asyncio.gather(*map(visit, players))

    async def kinds_left():
        return {key.split(":")[1] for key in await store.redis.keys()} - {
            "asset",
            "deals",
            "public",
        }

    async def only_the_lasting():
        return await kinds_left() == {"servers", "player", "race", "races", "retention"}

    await until(only_the_lasting)
    await until_no_room_is_polled(store)
    assert len(await store.redis.keys(keys.record("*"))) == len(players)
    for key in await store.redis.keys():
        assert key in (keys.SERVERS, keys.PUBLIC, keys.RETENTION) or await store.redis.pttl(key) > 0


async def test_a_race_that_everyone_left_is_kept_until_its_result_is_stored(
    store, proxy, serve, guest
):
    server = await serve(redis_url=proxy.url, deserted_room_kept=1)
    ada, ben = await guest(server), await guest(server)
    code = await start_race(ada, ben, seed=SEED)
    await ada.play(*WIN)
    proxy.refusing = " owing"
    for racer in (ada, ben):
        await racer.ask("leave")
    await until_vacated(store, code)
    assert not await store.redis.exists(keys.record(ada.room["race"]))
    proxy.refusing = None

    async def record():
        answer = await fetch(server, f"/api/races/{ada.room['race']}")
        return answer.status == 200 and answer.json()

    assert (await until(record))["winner"] == ada.player


async def test_catching_up_late_does_not_put_a_process_back_in_a_room(store, proxy, serve, guest):
    server = await serve(redis_url=proxy.url, deserted_room_kept=1000, pulse=3_600_000)
    ada, bystander = await guest(server), await guest(server)
    code = (await ada.ask("create"))["code"]
    [channel] = await store.redis.pubsub_channels()
    hinted = asyncio.Event()

    async def hint_just_behind_the_leaving():
        if await is_vacated(store, code):
            await store.redis.publish(channel, code)
            # By the time it has answered these, the server has heard the hint.
            for _ in range(3):
                await bystander.sync()
            proxy.before_reply = None
            hinted.set()

    async def gone():
        return not await store.redis.exists(keys.head(code))

    proxy.before_reply = hint_just_behind_the_leaving
    await ada.ask("leave")
    await until(hinted.is_set)
    await until(gone)


async def test_a_move_stored_just_after_a_rollback_is_acknowledged(store, serve, guest):
    server = await serve(pulse=3_600_000)
    ada, ben = await guest(server), await guest(server)
    code = await start_race(ada, ben)
    saved = {key: await store.redis.dump(key) for key in (keys.head(code), keys.log(code))}
    await ben.play("d")
    for key, dump in saved.items():
        await store.redis.restore(key, 0, dump, replace=True)
    assert (await ada.play("d"))["n"] == 1
    await ben.expect("board", n=0)


async def test_a_rejoin_that_times_out_does_not_cost_the_connection_its_seat(store, serve, guest):
    server = await serve(store_timeout=3000)
    ada = await guest(server)
    code = await start_race(ada)
    store.freeze()
    assert (await ada.refused("join", room=code))["code"] == "unavailable"
    store.thaw()
    await until_ready(server, 200)
    await ada.ask("join", room=code)
    await ada.play("d")
