"""Every way a race ends."""

import pytest

from rainbow_engine import Game
from rainbow_race.config import Timings
from rainbow_race.rooms.state import Race
from tests.support.servers import fetch
from tests.support.stored_rooms import log_of
from tests.support.vectors import winning_game
from tests.support.waiting import until
from tests.support.wire import start_race

SEED, WIN = winning_game()
TO_TWO = WIN[: next(n for n, move in enumerate(WIN, 1) if move.endswith("f"))]
QUICK = {"moves_per_second": 10_000, "move_burst": 10_000}


def race_of(racers, *steps):
    race = Race.begin(Game.deal("rainbow", SEED), racers, 600)
    for ms, seat, moves in steps:
        for move in moves:
            race = race.step(seat, ms, move, Timings())
    return race


@pytest.mark.parametrize(
    ("racers", "steps", "places", "result"),
    [
        (2, [], [1, 1], ("draw", None)),
        (3, [(1, 2, TO_TWO)], [2, 2, 1], ("cards", 2)),
        (2, [(1, 1, TO_TWO), (1, 0, TO_TWO)], [2, 1], ("cards", 1)),
        (2, [(1, 1, [*TO_TWO, "restart"]), (2, 0, TO_TWO)], [2, 1], ("cards", 1)),
        (3, [(1, 0, WIN[:-1]), (2, 2, WIN), (3, 1, WIN)], [3, 2, 1], ("finished", 2)),
        (1, [(1, 0, TO_TWO)], [1], ("none", None)),
    ],
)
def test_places_go_by_finish_then_best_score_then_who_was_first(racers, steps, places, result):
    race = race_of(racers, *steps)
    assert (race.places(over=True), race.result(over=True)) == (places, result)


@pytest.mark.parametrize(
    ("racers", "steps", "ends"),
    [
        (1, [(5, 0, ["d"])], 600_000),
        (3, [(5, 0, ["stop"])], 60_005),
        (3, [(5, 0, ["d"])], 600_000),
        (3, [(5, 0, WIN), (9, 1, ["d"])], 60_005),
        (2, [(5, 0, ["stop"]), (50_000, 1, ["d"])], 110_000),
        (2, [(5, 0, WIN), (50_000, 1, ["d"])], 60_005),
        (2, [(590_000, 0, WIN)], 600_000),
        (2, [(5, 0, ["stop"]), (7, 1, ["stop"])], 7),
    ],
)
def test_a_finish_and_a_lone_idle_racer_bring_the_end_forward(racers, steps, ends):
    assert race_of(racers, *steps).ends_ms(Timings()) == ends


@pytest.mark.parametrize("last_steps", [WIN, ["stop"]], ids=["a finish", "a stop"])
async def test_no_move_is_stored_after_an_end_that_its_server_has_not_heard_of(
    store, proxy, serve, guest, clock, last_steps
):
    deaf, other = await serve(redis_url=proxy.url, pulse=60_000), await serve(pulse=60_000, **QUICK)
    ada, ben = await guest(deaf), await guest(other)
    code = await start_race(ada, ben, seed=SEED)
    # It may still have a reading of the room to do from the start of the race.
    proxy.dropping_notices, proxy.holding = True, code
    await (ben.play(*WIN) if last_steps is WIN else ben.ask("stop", race=ben.room["race"]))
    await ben.sync()
    await ben.skip_past(clock, ben.room["ends_at"])
    assert ada.room["ends_at"] > await ada.now()
    proxy.release()
    assert (await ada.refused("move", race=ada.room["race"], n=1, move="d"))["code"] == "not_racing"
    assert not [entry for entry in await log_of(store, code) if entry.get("seat") == 0]


async def test_one_can_finish_after_the_opponent_stops_at_once(ada, ben):
    await start_race(ada, ben, seed=SEED)
    await ben.ask("stop", race=ben.room["race"])
    assert (await ben.refused("move", race=ben.room["race"], n=1, move="d"))["code"] == "not_racing"
    await ada.play(*WIN)
    await ben.expect("room", phase="over", winner=ada.player, outcome="finished")


async def test_one_can_finish_second(ada, ben):
    await start_race(ada, ben, seed=SEED)
    await ben.play(*WIN)
    await ada.play(*WIN)
    room = await ada.expect("room", phase="over", winner=ben.player)
    assert [(s["status"], s["place"]) for s in room["seats"]] == [("finished", 2), ("finished", 1)]


async def test_nobody_waits_out_the_clock_for_an_absent_racer(serve, guest):
    server = await serve(lone_idle=300, **QUICK)
    ada, ben = await guest(server), await guest(server)
    await start_race(ada, ben, seed=SEED)
    await ben.play(*TO_TWO)
    await ben.close()
    await ada.ask("stop", race=ada.room["race"])
    await ada.expect("room", phase="over", winner=ben.player, outcome="cards")


async def test_little_time_remains_after_the_first_finish(serve, guest):
    server = await serve(after_finish=300, **QUICK)
    ada, ben, cy = [await guest(server) for _ in range(3)]
    await start_race(ada, ben, cy, seed=SEED)
    await ada.play(*WIN)
    room = await ben.expect("room", phase="over")
    assert room["ends_at"] == room["starts_at"] + room["seats"][0]["time_ms"] + 300
    assert [seat["place"] for seat in room["seats"]] == [1, 2, 2]


async def test_time_runs_out_with_nobody_connected(server, ada, ben, clock):
    await start_race(ada, ben, seconds=10)
    await ada.close()
    await ben.close()
    clock.advance(10_000)

    async def record():
        answer = await fetch(server, f"/api/races/{ada.room['race']}")
        return answer.status == 200 and answer.json()

    found = await until(record)
    assert (found["outcome"], found["winner"], found["ended_ms"]) == ("draw", None, 10_000)
    assert found["ended_by"] == "clock"


async def test_without_undo_a_board_with_no_move_stops_by_itself(server, ada):
    for number in range(100):
        game, moves = Game.deal("rainbow-fan", f"dead-{number}", undo=False), []
        while (legal := game.legal_moves()) and len(moves) < 400:
            moves.append(legal[0])
            game = game.play(legal[0])
        if game.lost:
            break
    await start_race(ada, variant="rainbow-fan", seed=f"dead-{number}", undo=False)
    refusal = await ada.refused("move", race=ada.room["race"], n=1, move="restart")
    assert refusal["code"] == "illegal_move"
    await ada.play(*moves)
    room = await ada.expect("room", phase="over", winner=None, outcome="none")
    assert (room["ends_by"], ada.seat()["out_of_moves"]) == ("all_done", True)
    record = (await fetch(server, f"/api/races/{room['race']}")).json()
    assert [move for _, move in record["racers"][0]["moves"]] == [*moves, "stop"]
