"""The Python client, and the bot command, in an event."""

import asyncio
import re
import sys
from pathlib import Path

import pytest

from rainbow_race.client import EventClient, RaceError
from tests.events.steps import SEED, line_to
from tests.setup.processes import RAINBOW_RACE, Command


async def test_the_manuals_event_runs(server, tmp_path, cleanup):
    manual = (Path(__file__).parents[2] / "docs/bots.md").read_text().partition("## Events")[2]
    (tmp_path / "event.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    command = await Command.start(sys.executable, tmp_path / "event.py", server.url)
    cleanup.push_async_callback(command.close)
    assert (await command.ended(), command.errors) == (0, "")
    assert command.output == "[('Ada', 1), ('Ben', 1)]\n"


async def test_clients_organise_race_and_follow_through_lost_connections(server, network, cleanup):
    async def race(entrant, score):
        heats = 0
        while await entrant.next_heat():
            heats += 1
            for move in (*line_to(score), "stop"):
                await entrant.play(move)
        return heats

    async def phases(follower):
        return [event["phase"] async for event in follower.updates()]

    enter = cleanup.enter_async_context
    settings = {"format": "knockout", "rounds": 2, "break_seconds": None, "seeds": [SEED] * 2}
    creator = await enter(EventClient.create(server.url + "/", settings))
    code, key = creator.event["code"], creator.event["keys"]["organiser"]
    url = f"{network.url}/e/{code}"
    organiser = await enter(EventClient.follow(f" {url}/organise#{key} "))
    with pytest.raises(RaceError, match="Too few"):
        await organiser.start_round()
    entrants = [await enter(EventClient.enter(url, name)) for name in ("Ada", "Ben", "Cy")]
    seen = asyncio.create_task(phases(await enter(EventClient.follow(creator.url))))
    racing = asyncio.gather(*map(race, entrants, (2, 4, 3)))
    await organiser.start_round()
    await organiser.until(lambda event: event["phase"] == "break")
    network.cut()
    network.restore()
    await organiser.start_round()
    assert await racing == [1, 2, 2]
    assert (await seen)[-1] == "over"
    over = await creator.until(lambda event: event["phase"] == "over")
    assert [(row["name"], row["bot"]) for row in over["table"]] == [
        (name, True) for name in ("Ben", "Cy", "Ada")
    ]


async def test_the_client_says_why_it_cannot_get_in(server):
    with pytest.raises(RaceError, match="not an event's link"):
        EventClient.enter(f"{server.url}/r/ACDEFG")
    for client, cause in [
        (EventClient.follow(f"{server.url}/e/ACDEFG"), "No event has that code"),
        (EventClient.create(server.url, {"rounds": 11}), "rounds must be"),
    ]:
        with pytest.raises(RaceError, match=cause):
            await client.__aenter__()


async def test_the_bot_command_enters_an_event(event, server, cleanup):
    crowd = await event(1)
    command = await Command.start(*RAINBOW_RACE, "bot", f"{server.url}/e/{crowd.code}")
    cleanup.push_async_callback(command.close)
    await crowd.organiser.expect("event", entrants=2)
    await crowd.start()
    progress = await crowd.organiser.expect("event_progress", field=1)
    assert progress["leaders"][0]["name"] == "Steady Bot"
