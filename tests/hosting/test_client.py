"""The Python client, as a host with these tools and as a racer under them."""

import asyncio

import pytest

from rainbow_race.client import Host, RaceError, Racer
from rainbow_race.rooms.names import MADE_UP_NAMES


async def test_a_host_hides_names_hands_out_a_link_and_unseats_a_bot(server, ben):
    async with Host.create(server.url) as host, Racer.join(host.url, "Rude") as racer:
        await host.hide_name(racer.player)
        seen = await ben.ask("join", room=await host.watch_code(), role="spectator")
        assert seen["watch_only"]
        assert seen["seats"][0]["name"] in MADE_UP_NAMES
        await host.make_up_names()
        await ben.expect("room", made_up_names=True)
        await host.end_watch_code()
        await ben.expect("left", reason="links_changed")
        await host.unseat(racer.player)
        with pytest.raises(RaceError, match="has taken this bot's seat"):
            await racer.next_race()
        assert host.room["seats"] == []


async def test_racers_queue_and_take_their_turns(server):
    async def keep_racing(url, name):
        async with Racer.join(url, name) as racer:
            while True:
                await racer.next_race()
                await racer.play("stop")

    async with Host.create(server.url, {"seats": 1, "difficulty": "random"}) as host:
        await host.run_queue()
        async with Racer.join(host.url, "First") as first:
            second = asyncio.create_task(keep_racing(host.url, "Second"))
            await host.until(lambda room: room["queue"])
            raced = []
            for _ in range(2):
                dealt = asyncio.create_task(first.next_race())
                if raced:
                    raced.append((await host.result())["seats"][0]["name"])
                    await host.rematch()
                await dealt
                await first.play("stop")
                raced.append((await host.result())["seats"][0]["name"])
                await host.rematch()
            second.cancel()
            await asyncio.wait([second])
    assert raced == ["First", "Second", "First"]
