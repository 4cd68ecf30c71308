"""A round begins once and counts once, wherever the server that is seeing to it dies."""

from itertools import count

import pytest

from rainbow_race.modes.events import storage
from tests.events.steps import SEED, Crowd, dealt, latest
from tests.support.servers import fetch, running_server
from tests.support.store_proxy import StoreProxy
from tests.support.waiting import until

QUIET = {"deal_pool": 0, "countdown": 0, "chances_cpu": 0}


async def dies_during(proxy, organiser, writes, request):
    """Let that many of the request's writes through. False if it was answered in fewer."""
    sent = []

    def enough(command):
        if b'"HSET"' in command or b'"SET"' in command or b'"stop"' in command:
            sent.append(command)
        return len(sent) > writes

    proxy.cut_after, answers = enough, len(organiser.all("event"))
    await organiser.send(request, round=1)
    await until(lambda: proxy.is_cut or len(organiser.all("event")) > answers)
    return proxy.is_cut


@pytest.mark.timeout(180)
@pytest.mark.parametrize(("request_", "entrants"), [("start_event", 9), ("end_round", 2)])
async def test_another_process_completes_a_round(store, serve, guest, clock, request_, entrants):
    for writes in count():
        async with (
            StoreProxy(store, f"{request_}{writes}") as proxy,
            running_server(redis_url=proxy.url, clock=clock, pulse=60_000, **QUIET) as doomed,
        ):
            crowd = Crowd(
                await guest(doomed), lambda *a, server=doomed, **k: guest(server, *a, **k)
            )
            await crowd.create({"rounds": 1, "seeds": [SEED]})
            for _ in range(entrants):
                await crowd.enter()
            # This also loads the script, so that the first write that is let through is stored.
            await crowd.organise("close_entry")
            if request_ == "end_round":
                await crowd.organise("start_event")
                for racer in crowd.entrants:
                    await racer.send("join_event", event=crowd.code)
                    await dealt(racer)
                    await racer.play("d")
            died = await dies_during(proxy, crowd.organiser, writes, request_)
            # It starts only now, or it would have done the work before the other could.
            async with running_server(redis_url=store.url, clock=clock, pulse=50, **QUIET) as heir:
                crowd.connect = lambda *a, server=heir, **k: guest(server, *a, **k)
                await completes(crowd, heir, store, raced=request_ == "end_round")
        if not died:
            break
    assert writes >= 4


async def completes(crowd, server, store, raced):
    back = [await crowd.join(role="racer", token=each.token) for each in crowd.entrants]
    for racer in [] if raced else back:
        await dealt(racer)
        await racer.play("d")
        await racer.ask("stop", race=racer.room["race"])
    await until(lambda: all(latest(racer)["phase"] == "over" for racer in back))
    rows = await crowd.standings(server)
    assert [row["points"] for row in rows] == [1] * len(back)
    heats = await store.redis.hvals(storage.key(crowd.code, "heats"))
    assert len(heats) == len({row["rounds"][0]["race"] for row in rows}) == -(-len(back) // 8)
    for row in rows:
        assert (await fetch(server, f"/api/races/{row['rounds'][0]['race']}")).status == 200
        assert (await fetch(server, f"/api/players/{row['player']}")).json()["races"] == 1
    await back[0].ask("join", room=heats[0], role="spectator")
    await until(lambda: back[0].room["seed"] == SEED)


async def test_a_heat_that_the_store_has_lost_does_not_hold_up_its_round(
    store, serve, guest, clock
):
    server = await serve()
    crowd = Crowd(await guest(server), lambda *a, **k: guest(server, *a, **k))
    await crowd.create({"rounds": 1, "seeds": [SEED]})
    for _ in range(2):
        await crowd.enter()
    [room, _] = await crowd.start()
    await store.redis.delete(*await store.redis.keys(f"rr1:{{{room['code']}}}:*"))
    await crowd.organiser.skip_past(clock, room["ends_at"] + 5_000)
    assert [row["rounds"] for row in (await crowd.round_over())["table"]] == [[None], [None]]
