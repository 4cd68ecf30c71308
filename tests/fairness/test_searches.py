"""Hints, stuck checks and analyses, when one visitor asks for many."""

import asyncio

from rainbow_race.solving import analysis
from tests.server.test_coaching import line_to_stuck
from tests.support.servers import fetch
from tests.support.stored_rooms import log_of
from tests.support.vectors import winning_game
from tests.support.waiting import until
from tests.support.wire import start_race

SEED, WIN = winning_game()
CROWD, HOME = "192.0.2.1", "192.0.2.2"


async def crowd_racing(guest_at, server, seed, size=8):
    crowd = await asyncio.gather(*(guest_at(server, CROWD) for _ in range(size)))
    await asyncio.gather(*(start_race(one, seed=seed) for one in crowd))
    return crowd


async def until_waiting(searches, job, number):
    await until(lambda: len(searches.queues.get(job, ())) == number)


async def test_a_hint_goes_ahead_of_a_crowds(server, guest_at, searches):
    crowd, ada = await crowd_racing(guest_at, server, "crowd"), await guest_at(server, HOME)
    await start_race(ada, seed="home")
    searches.held.add("advise")
    for one in crowd:
        await one.send("hint")
    await until_waiting(searches, "advise", 8)
    await ada.send("hint")
    await until_waiting(searches, "advise", 9)
    searches.release()
    for one in (ada, *crowd):
        await one.expect("hint")
    assert searches.seeds("advise").index("home") == 1


async def test_a_stuck_racer_is_told_ahead_of_a_crowd_that_wants_hints(serve, guest_at, searches):
    server, (seed, moves) = await serve(move_burst=1000), line_to_stuck()
    crowd, ada = await crowd_racing(guest_at, server, "crowd"), await guest_at(server, HOME)
    await start_race(ada, seed=seed)
    searches.held.add("advise")
    for one in crowd:
        await one.send("hint")
    await until_waiting(searches, "advise", 8)
    await ada.play(*moves)
    await until_waiting(searches, "advise", 9)
    searches.release()
    await ada.expect("stuck", n=len(moves))
    assert [job[0] for job in searches.jobs if job[0] != "deal"].index("stuck") == 1


async def test_moves_pass_a_hint_and_all_else_keeps_its_order(server, guest, searches):
    ada = await guest(server)
    await start_race(ada, seed=SEED)
    searches.held.add("advise")
    race, first = ada.room["race"], len(ada.received)
    await ada.send("hint")
    await ada.send("ping", sent="behind")
    await ada.send("hint")
    await ada.play("d", "d")
    await ada.send("stop", race=race)
    await ada.send("move", race=race, n=3, move="d")
    searches.release()
    await ada.expect("error", reason="race_over")
    answers = [(m["type"], m["n"]) for m in ada.received[first:] if m["type"] in ("ack", "hint")]
    assert answers == [("ack", 1), ("ack", 2), ("hint", 0), ("hint", 2)]
    assert [m["type"] for m in ada.received if m["type"] in ("hint", "pong")][1] == "pong"


async def test_a_hint_that_comes_after_its_race_marks_nobody_as_helped(
    serve, store, guest, searches
):
    ada = await guest(await serve(move_burst=1000))
    code = await start_race(ada, seed=SEED)
    searches.held.add("advise")
    await ada.send("hint")
    await ada.play(*WIN)
    await ada.expect("room", phase="over")
    searches.release()
    await ada.expect("hint", n=0)
    assert "hinted" not in str(await log_of(store, code))


async def test_leaving_behind_a_hint_counts_though_the_client_hangs_up(server, guest, searches):
    ada, ben = await guest(server), await guest(server)
    await ben.ask("join", room=await start_race(ada, seed=SEED), role="spectator")
    searches.held.add("advise")
    await ada.send("hint")
    await ada.send("leave")
    await ada.close()
    searches.release()
    await ben.expect("room", phase="over")


async def test_a_crowd_that_fills_the_queue_of_analyses_holds_up_only_itself(
    serve, guest_at, searches, monkeypatch
):
    monkeypatch.setattr(analysis, "WAITING_PER_ADDRESS", 3)
    server = await serve()
    racers = await crowd_racing(guest_at, server, SEED, 5)
    for one in racers:
        await one.send("stop", race=one.room["race"])
        await one.expect("room", phase="over")
    *theirs, own = [one.room["race"] for one in racers]
    searches.held.add("analyse")

    def ask(race, address):
        path = f"/api/races/{race}/analysis"
        return asyncio.create_task(fetch(server, path, headers={"X-Forwarded-For": address}))

    asked = [ask(race, CROWD) for race in theirs]
    [refused], _ = await asyncio.wait(asked, return_when=asyncio.FIRST_COMPLETED)
    assert refused.result().status == 503
    asked.append(ask(own, HOME))
    await until(lambda: len(server.app.analyses.queue) == 4)
    searches.release()
    assert sorted(answer.status for answer in await asyncio.gather(*asked)) == [200] * 4 + [503]
    assert [job[1]["race"] for job in searches.jobs if job[0] == "analyse"].index(own) == 1
