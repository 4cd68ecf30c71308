"""Bots cost nothing while nobody is there, change no result by resting, and are bounded."""

import pytest

from rainbow_engine.players import Bot
from rainbow_race.store import keys
from tests.server.test_waiting import SEED, TO_TWO, WIN, assert_played_as_it_would_have, record_of
from tests.support.servers import fetch
from tests.support.stored_rooms import log_of, until_vacated
from tests.support.waiting import until
from tests.support.wire import start_race

SCHOOL, HOME = "192.0.2.1", "192.0.2.2"


async def seat_bots(host, number, level="casual", role="racer"):
    await host.ask("create", role=role, settings={"seats": 8, "seed": SEED, "seconds": 120})
    for _ in range(number):
        await host.ask("add_bot", level=level)
    return host.room["code"]


async def until_resting(store, room):
    """No server has the room open, and none is to look at it before its time is up."""

    async def sleeps():
        return await store.redis.zscore(keys.TIMERS, room["code"]) == room["clock_ends_at"]

    await until(sleeps)
    await until_vacated(store, room["code"])


async def walk_away(store, clock, racer, *moves):
    await racer.send("start")
    await racer.expect("board")
    await racer.play(*moves)
    await racer.close()
    clock.advance(40_000)
    await until_resting(store, racer.room)


async def test_no_bot_searches_in_the_servers_own_process(server, guest, monkeypatch):
    monkeypatch.delattr(Bot, "choose")
    monkeypatch.setattr(Bot, "pause_ms", lambda *_: 1)
    ada = await guest(server)
    await seat_bots(ada, 1, "expert", "spectator")
    await ada.send("start")
    await ada.expect("board", lambda board: board["n"] > 12)


async def test_bots_that_nobody_sees_never_search_or_move(serve, store, guest, clock, searches):
    server = await serve(countdown=60_000)
    ada = await guest(server)
    code = await seat_bots(ada, 8, "expert", "spectator")
    room = await ada.ask("start")
    await ada.close()
    await until_vacated(store, code)
    for ms in (60_000, 6_000):
        clock.advance(ms)
        await until(lambda: store.redis.hget(keys.head(code), "race"))
    await until_resting(store, room)
    clock.advance(120_000)

    async def has_ended():
        return (await fetch(server, f"/api/races/{room['race']}")).status == 200

    await until(has_ended)
    assert not searches.seeds("bot_moves")
    assert not [entry for entry in await log_of(store, code) if "move" in entry]


async def test_a_bot_that_rested_is_level_before_its_rival_is_back(serve, store, guest, clock):
    server, other = await serve(), await serve()
    ada = await guest(server)
    code = await seat_bots(ada, 1, "steady")
    await walk_away(store, clock, ada, "d")
    clock.advance(30_000)
    ada = await guest(other, token=ada.token)
    await ada.ask("join", room=code)
    [caught_up] = [
        entry["played_out"] for entry in await log_of(store, code) if "played_out" in entry
    ]
    assert caught_up[-1][0] > 66_000

    async def plays_on():
        return (await log_of(store, code))[-1].get("seat") == 1

    await until(plays_on)
    ada.n = 1
    await ada.play("d")
    await ada.send("rematch")
    assert_played_as_it_would_have(
        await record_of(server, await ada.expect("room", phase="over")), 1, "steady"
    )


async def test_walking_away_with_a_lead_does_not_beat_a_bot(server, store, guest, clock):
    ada = await guest(server)
    await seat_bots(ada, 1, "steady")
    await walk_away(store, clock, ada, *TO_TWO)
    clock.advance(120_000)
    await until(lambda: store.redis.exists(keys.record(ada.room["race"])))
    record = await record_of(server, ada.room)
    assert_played_as_it_would_have(record, 1, "steady")
    assert [racer.place for racer in record.racers] == [2, 1]


async def test_a_ghost_that_rested_finishes_at_its_own_time(serve, store, guest, clock):
    server = await serve(move_burst=1000)
    ada, ben = await guest(server), await guest(server)
    await start_race(ada, seed=SEED)
    clock.advance(100_000)
    await ada.play(*WIN)
    first = await ada.expect("room", phase="over")
    await ben.ask("challenge", race=first["race"])
    await walk_away(store, clock, ben)
    clock.advance(200_000)
    again = await guest(server, token=ben.token)
    await again.send("join", room=ben.room["code"])
    room = await again.expect("room", phase="over")
    assert room["seats"][1]["time_ms"] == first["seats"][0]["time_ms"]
    await record_of(server, room)


@pytest.mark.parametrize("same_player", [True, False])
async def test_one_visitors_bots_are_bounded(serve, guest_at, same_player):
    server = await serve(per_address=400 if same_player else 16, countdown=60_000)
    first = await guest_at(server, SCHOOL)
    token = first.token if same_player else None
    second, third = [await guest_at(server, SCHOOL, token=token) for _ in range(2)]
    other = await guest_at(server, SCHOOL if same_player else HOME)
    for host in (first, second, third, other):
        await seat_bots(host, 7)
    for host in (first, second, other):
        assert (await host.ask("start"))["phase"] == "countdown"
    assert (await third.refused("start"))["reason"] == "too_many_bots"
    await first.ask("leave")
    assert (await third.ask("start"))["phase"] == "countdown"


async def test_coming_back_to_many_rooms_wakes_no_more_than_the_limit(
    serve, store, guest, clock, searches
):
    server, rooms, token = await serve(bots_per_player=2, countdown=60_000), [], None
    for seed in ("first", "second"):
        host = await guest(server, token=token)
        token = host.token
        await seat_bots(host, 2, role="spectator")
        await host.ask("configure", settings={"seed": seed})
        rooms.append(await host.ask("start"))
        await host.close()
        await until_vacated(store, rooms[-1]["code"])
    clock.advance(60_000)
    tabs = [await guest(server, token=token) for _ in rooms]
    for tab, room in zip(tabs, rooms, strict=True):
        await tab.send("join", room=room["code"], role="spectator")
        await tab.expect("room", phase="racing")
    await tabs[0].expect("board", n=1)
    assert set(searches.seeds("bot_moves")) == {"first"}
