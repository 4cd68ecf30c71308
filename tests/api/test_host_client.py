"""The Python client as a room's host, and the example that is built on it."""

import asyncio
import sys
from pathlib import Path

import pytest

from rainbow_race.client import Host, RaceError
from tests.api.steps import create
from tests.events.steps import SEED, line_to, run_to
from tests.setup.processes import Command
from tests.support.network import Network
from tests.support.stored_rooms import log_of, solution_in
from tests.support.waiting import until
from tests.support.wire import begin


async def test_the_example_prints_a_link_and_announces_the_winner(server, store, guest, cleanup):
    example = Path(__file__).parents[2] / "examples/host_a_race.py"
    command = await Command.start(sys.executable, example, server.url)
    cleanup.push_async_callback(command.close)
    link = (await until(lambda: command.output or command.errors, 60)).split()[-1]
    ada, ben = await guest(server, "Ada"), await guest(server, "Ben")
    for racer in (ada, ben):
        await racer.ask("join", room=link)
    await begin(ada, ben)
    await ben.play(*await solution_in(store, ben.room["code"]))
    await run_to(ada, None)
    assert (await command.ended(), command.errors) == (0, "")
    assert command.output == f"Race at {server.url}/r/{ada.room['code']}\nBen wins!\n"


async def test_a_host_runs_two_races_through_lost_connections(server, network, guest):
    ada, pest = await guest(server, "Ada"), await guest(server)
    async with Host.create(network.url, {"seats": 4}) as host:
        for player in (ada, pest):
            await player.ask("join", room=host.url)
        await host.until(lambda room: len(room["seats"]) == 2)
        await host.remove(pest.player)
        await pest.expect("left", reason="removed")
        with pytest.raises(RaceError, match="10 to 3600"):
            await host.configure(seconds=1)
        for _ in range(2):
            network.cut()
            network.restore()
            await host.configure(seed=SEED)
            await host.start()
            await ada.expect("board", player=ada.player)
            await run_to(ada, 2)
            room = await host.result()
            assert (room["race"], room["seats"][0]["best"]) == (ada.room["race"], 2)
            await host.rematch()
            assert host.room["phase"] == "lobby"
    await ada.expect("room", host=ada.player)


async def test_a_request_whose_answer_is_lost_is_not_made_twice(serve, store, proxy, cleanup):
    network = await cleanup.enter_async_context(Network(await serve(redis_url=proxy.url)))
    async with Host.create(network.url, {"seats": 4}) as host:
        proxy.holding = "Casual Bot"
        adding = asyncio.create_task(host.add_bot("casual"))
        await proxy.held.wait()
        network.cut()
        proxy.release()

        async def stored():
            return (await log_of(store, host.room["code"]))[-1].get("seats")

        await until(stored)
        network.restore()
        await adding
        assert [seat["name"] for seat in host.room["seats"]] == ["Casual Bot"]


async def test_a_seated_host_races_by_the_link_from_the_api(server):
    made = await create(server, seed=SEED)
    async with Host.open(made["host_url"], seated=True, name="Ada") as host:
        await host.add_bot("casual")
        await host.remove(host.room["seats"][1]["player"])
        await host.start()
        await host.next_race()
        for move in line_to(52):
            await host.play(move)
        assert (await host.result())["winner"] == host.player
    for wrong, sentence in [
        (made["url"], "not a host's link"),
        (made["host_url"] + "x", "not work"),
    ]:
        with pytest.raises(RaceError, match=sentence):
            async with Host.open(wrong):
                pass
