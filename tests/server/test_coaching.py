"""Being stuck, hints, and the solver's account of a race."""

import asyncio
import json
import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import uvloop

from rainbow_engine import Game
from rainbow_engine.analysis import losing_move
from rainbow_engine.players import hint
from rainbow_engine.solver import solve
from rainbow_engine.stuck import is_stuck
from rainbow_race.solving.process import SearchProcess
from rainbow_race.store import keys
from tests.support.servers import fetch
from tests.support.wire import start_race


@cache
def line_to_stuck():
    """A winnable deal, and a careless line that provably loses it and ends stuck."""
    for number in range(100):
        game, moves = Game.deal("rainbow", f"stuck-{number}"), []
        while greedy := [m for m in game.legal_moves() if m[0] != "t" or m[-1] == "f"]:
            moves.append(greedy[-1])
            game = game.play(greedy[-1])
        if is_stuck(game) and losing_move(Game(game.start), moves, states=3000):
            return f"stuck-{number}", moves
    raise AssertionError("No such deal.")


async def test_a_stuck_racer_alone_is_told_and_again_on_rejoining(guest, server, ada, ben):
    seed, moves = line_to_stuck()
    code = await start_race(ada, ben, seed=seed)
    await ada.play(*moves)
    await ada.expect("stuck", race=ada.room["race"], n=len(moves))
    for told in ada.all("stuck"):
        assert is_stuck(Game.deal("rainbow", seed).play_all(moves[: told["n"]]))
    again = await guest(server, token=ada.token)
    await again.ask("join", room=code)
    await again.expect("stuck", n=len(moves))
    assert not ben.all("stuck")


async def test_hints_are_for_practice_only(ada, ben, cy):
    await start_race(ada, ben)
    assert (await ada.refused("hint", race=ada.room["race"]))["code"] == "not_allowed"
    await start_race(cy, seed="hinted")
    await cy.play("d")
    await cy.send("hint", race=cy.room["race"])
    advice = await cy.expect("hint", n=1)
    assert advice["move"] == hint(Game.deal("rainbow", "hinted").play("d"))
    await cy.play(advice["move"])


async def test_the_analysis_marks_the_move_that_lost(server, other_server, ada):
    seed, moves = line_to_stuck()
    await start_race(ada, seed=seed)
    path = f"/api/races/{ada.room['race']}/analysis"
    await ada.play(*moves)
    assert (await fetch(server, path)).status == 404
    await ada.send("stop", race=ada.room["race"])
    await ada.expect("room", phase="over")
    first, second = await asyncio.gather(fetch(server, path), fetch(other_server, path))
    analysis, deal = first.json(), Game.deal("rainbow", seed)
    assert analysis == second.json()
    assert deal.play_all(analysis["solution"]).won
    [lost] = analysis["losing_moves"]
    verdicts = [solve(deal.play_all(moves[:n]).position).verdict for n in (lost - 1, lost)]
    assert verdicts == ["winnable", "unwinnable"]


async def test_an_analysis_from_the_release_gives_way_to_one_of_every_attempt(server, store, ada):
    seed, moves = line_to_stuck()
    await start_race(ada, seed=seed)
    race = ada.room["race"]
    await ada.play(*moves, "restart")
    await ada.send("stop", race=race)
    await ada.expect("room", phase="over")
    released = {"verdict": "winnable", "solution": None, "losing_moves": [None]}
    await store.redis.set(keys.analysis(race), json.dumps(released))

    analysis = (await fetch(server, f"/api/races/{race}/analysis")).json()
    assert analysis["losing_moves"] == [None], "the final line, after the restart, is empty"
    [[attempt]] = analysis["attempts"]
    mistake, deal = attempt["mistake"], Game.deal("rainbow", seed)
    assert mistake["move"] == losing_move(deal, moves, states=3000)
    assert deal.play_all(moves[: mistake["move"] - 1] + mistake["line"].split()).won
    assert (
        analysis["chances"][-1][0] == (await fetch(server, f"/api/races/{race}")).json()["ended_ms"]
    )
    # The release serves whatever is under this key.
    assert json.loads(await store.redis.get(keys.analysis(race))) == analysis


async def test_the_analysis_of_the_longest_record_fits_a_search_processs_reply(cleanup):
    seed, moves = line_to_stuck()
    # Nearly all of the moves come after the chances' last point but one, which keeps this quick.
    run = [(5000, move) for move in ([*moves, "restart"] * 5000)[:5000]]
    record = {"variant": "rainbow", "seed": seed, "solution": None, "ended_ms": 5000}
    record |= {"settings": {"undo": True, "seconds": 600}, "racers": [{"moves": run}] * 8}
    process = SearchProcess(0)
    cleanup.push_async_callback(process.stop)
    analysis = await process.ask("analyse", record)
    assert [len(own) for own in analysis["attempts"]] == [20] * 8


def test_a_search_is_in_the_servers_session_where_its_niceness_counts():
    async def session_and_group():
        process = SearchProcess(5)
        try:
            child = await process._running_child()
            return os.getsid(child.pid), os.getpgid(child.pid) == child.pid
        finally:
            await process.stop()

    # The server's own loop takes fewer of Popen's arguments than asyncio's.
    with ThreadPoolExecutor() as thread:
        assert thread.submit(uvloop.run, session_and_group()).result() == (os.getsid(0), True)
