"""Nobody waits for bots or for people who have gone, and the end says what brought it."""

import json

import pytest

from rainbow_engine import Game
from rainbow_engine.players import Bot
from rainbow_race.rooms.verify import BadRecord, read_record, verify
from tests.support.servers import fetch
from tests.support.stored_rooms import until_heartbeats
from tests.support.vectors import winning_game
from tests.support.waiting import until
from tests.support.wire import begin, gather_in_room, start_race

SEED, WIN = winning_game()
TO_TWO = WIN[: next(n for n, move in enumerate(WIN, 1) if move.endswith("f"))]


async def record_of(server, room):
    record = read_record((await fetch(server, f"/api/races/{room['race']}")).body)
    verify(record)
    return record


def assert_played_as_it_would_have(record, index, level):
    """Move for move and pause for pause, until it was done or time ruled its next move out."""
    racer = record.racers[index]
    bot, game, made, at = Bot(level, record.race + racer.player), Game.deal("rainbow", SEED), [], 0
    for ms, move in racer.moves:
        assert move == bot.choose(game, made)
        made.append(move)
        assert ms >= at + bot.pause_ms(move, len(made))
        game, at = game if move == "stop" else game.play(move), ms
    if not game.won and made[-1] != "stop":
        assert at + bot.pause_ms(bot.choose(game, made), len(made) + 1) >= record.ended_ms


@pytest.mark.parametrize("request_", ["skip", "rematch", "leave"])
async def test_with_only_bots_left_the_result_comes_at_once(server, ada, ben, request_):
    code = await gather_in_room(ada, seats=3, seed=SEED)
    for level in ("steady", "casual"):
        await ada.ask("add_bot", level=level)
    await ben.ask("join", room=code, role="spectator")
    await begin(ada)
    await ada.play(*TO_TWO)
    race = ada.room["race"]
    assert (await ada.refused("skip", race=race))["reason"] == "race_on"
    await ada.ask("stop", race=race)
    assert (await ben.refused("skip", race=race))["reason"] == "not_seated"
    await ada.send(request_, race=race)
    room = await ben.expect("room", phase="over")
    record = await record_of(server, room)
    assert_played_as_it_would_have(record, 1, "steady")
    assert_played_as_it_would_have(record, 2, "casual")
    assert [seat["place"] for seat in room["seats"]] == [racer.place for racer in record.racers]
    assert record.racers[0].place == 3


async def test_after_a_win_bots_get_just_the_last_minute_and_a_second_tap_is_harmless(server, ada):
    await gather_in_room(ada, seats=2, seed=SEED)
    await ada.ask("add_bot", level="steady")
    await begin(ada)
    await ada.play(*WIN)
    for _ in range(2):
        room = await ada.ask("skip", race=ada.room["race"])
    assert (room["phase"], room["winner"], room["ends_by"]) == ("over", ada.player, "after_finish")
    assert_played_as_it_would_have(await record_of(server, room), 1, "steady")


async def test_a_ghost_can_be_skipped_too(server, clock, ada, cy):
    await start_race(ada, seed=SEED)
    clock.advance(50_000)
    await ada.play(*WIN)
    first = await ada.expect("room", phase="over")
    await cy.ask("challenge", race=first["race"])
    await begin(cy)
    await cy.ask("stop", race=cy.room["race"])
    room = await cy.ask("skip", race=cy.room["race"])
    assert room["seats"][1]["time_ms"] == first["seats"][0]["time_ms"]
    await record_of(server, room)


async def test_sixty_idle_seconds_end_it_however_many_have_vanished(server, clock, ada, ben, cy):
    await start_race(ada, ben, cy, seed=SEED)
    assert ada.room["ends_by"] == "clock"
    await ben.close()
    await cy.close()
    assert (await ada.ask("stop", race=ada.room["race"]))["ends_by"] == "idle"
    clock.advance(60_000)
    record = await record_of(server, await ada.expect("room", phase="over", ends_by="idle"))
    assert record.ended_ms == record.racers[0].moves[0][0] + 60_000

    fields = (await fetch(server, f"/api/races/{record.race}")).json() | {"ended_ms": 600_000}
    with pytest.raises(BadRecord, match="ended_ms"):
        verify(read_record(json.dumps(fields).encode()))
    del fields["ended_by"]  # As release 0.1 would have ended and recorded it.
    verify(read_record(json.dumps(fields).encode()))


async def test_tv_and_the_list_move_on_from_a_race_that_only_tv_attends(store, serve, guest, clock):
    server = await serve()
    ada, ben, tv = [await guest(server) for _ in range(3)]
    code = await start_race(ada, ben, seed=SEED, public=True)
    await tv.ask("join", room=code, role="spectator")

    async def shows(*codes):
        rooms = (await fetch(server, "/api/rooms")).json()["rooms"]
        on_tv = (await fetch(server, "/api/tv")).json()["room"]
        return tuple(room["code"] for room in rooms) == codes and [on_tv] == [*codes, None][:1]

    await ada.close()
    await ben.close()
    await until(lambda: not any(seat["connected"] for seat in tv.room["seats"]))
    await until_heartbeats(store, 2)
    clock.advance(16_000)
    await until_heartbeats(store, 2)
    assert await shows()
    await (await guest(server, token=ada.token)).ask("join", room=code)
    await until(lambda: shows(code))


async def test_one_race_is_found_among_any_number_of_lobbies(serve, guest):
    server = await serve(per_address=0)
    for _ in range(110):
        await (await guest(server)).ask("create", settings={"public": True, "difficulty": "random"})
    code = await start_race(await guest(server), await guest(server), seed=SEED, public=True)
    rooms = (await fetch(server, "/api/rooms")).json()["rooms"]
    assert (len(rooms), rooms[0]["code"]) == (100, code)
    assert (await fetch(server, "/api/tv")).json()["room"] == code


async def test_another_server_completes_a_skip_whose_server_died(serve, proxy, guest, clock, cy):
    ada = await guest(await serve(redis_url=proxy.url))
    code = await gather_in_room(ada, seats=2, seed=SEED)
    await ada.ask("add_bot", level="casual")
    await cy.ask("join", room=code, role="spectator")
    await begin(ada)
    await ada.ask("stop", race=ada.room["race"])
    proxy.cut_after = lambda command: b" owing" in command
    await ada.send("skip", race=ada.room["race"])
    await until(lambda: proxy.is_cut)
    clock.advance(6_000)
    await cy.expect("room", phase="over")
