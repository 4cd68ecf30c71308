import asyncio
import re
import sys
from pathlib import Path

import pytest

from rainbow_engine import Game
from rainbow_engine.players import Bot
from rainbow_race.client import RaceError, Racer
from rainbow_race.rooms.verify import read_record, verify
from tests.setup.processes import RAINBOW_RACE, Command
from tests.support.servers import fetch, running_server
from tests.support.stored_rooms import log_of
from tests.support.stores import free_port
from tests.support.vectors import winning_game
from tests.support.waiting import until
from tests.support.wire import begin

SEED, WIN = winning_game()


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(Bot, "pause_ms", lambda *_: 1)


async def race_a_bot(host, level="expert", **settings):
    await host.ask("create", settings=settings)
    room = await host.ask("add_bot", level=level)
    await begin(host)
    return room["seats"][1]["player"]


async def test_a_bot_is_labelled_ready_and_can_be_taken_away(ada):
    await ada.ask("create", settings={"seats": 3})
    await ada.ask("add_bot", level="casual")
    await ada.ask("add_bot", level="casual")
    bots = (await ada.ask("configure", settings={"seconds": 60}))["seats"][1:]
    assert [(s["name"], s["bot"], s["ready"], s["connected"]) for s in bots] == [
        ("Casual Bot", True, True, True),
        ("Casual Bot 2", True, True, True),
    ]
    assert (await ada.refused("add_bot"))["code"] == "room_full"
    assert len((await ada.ask("remove", player=bots[0]["player"]))["seats"]) == 2


@pytest.mark.usefixtures("hurried")
async def test_a_bot_watched_from_two_servers_plays_each_move_once(server, ada, ben):
    bot = await race_a_bot(ada)
    await ben.ask("join", room=ada.room["code"], role="spectator")
    await ada.send("stop", race=ada.room["race"])
    room = await ben.expect("room", phase="over", winner=bot)
    record = read_record((await fetch(server, f"/api/races/{room['race']}")).body)
    verify(record)
    game, made, same = Game.deal("rainbow", record.seed), [], Bot("expert", room["race"] + bot)
    for _, move in record.racers[1].moves:
        assert move == same.choose(game, made)
        game, made = move != "stop" and game.play(move), [*made, move]


async def test_a_bot_does_not_keep_a_rematch_waiting(ada):
    await race_a_bot(ada, "casual")
    await ada.send("rematch")
    for phase in ("over", "lobby", "racing"):
        await ada.expect("room", phase=phase)


@pytest.mark.usefixtures("other_server")
async def test_a_bot_outlives_its_process_though_nobody_is_watching(store, guest):
    async with running_server(redis_url=store.url) as first:
        ada = await guest(first)
        await race_a_bot(ada)

    async def moves():
        return sum(entry.get("seat") == 1 for entry in await log_of(store, ada.room["code"]))

    async def has_moved():
        return await moves() >= before + 2

    before = await moves()
    await until(has_moved, patience=40)


async def test_the_manuals_bot_runs(server, ada, tmp_path, cleanup):
    manual = (Path(__file__).parents[2] / "docs" / "bots.md").read_text()
    (tmp_path / "bot.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    room = await ada.ask("create", role="spectator", settings={"seats": 1, "seed": SEED})
    command = await Command.start(
        sys.executable, tmp_path / "bot.py", f"{server.url}/r/{room['code']}"
    )
    cleanup.push_async_callback(command.close)
    [seat] = (await ada.expect("room", phase="over"))["seats"]
    assert (await command.ended(), command.errors) == (0, "")
    assert command.output == f"Scored {seat['score']}. The seed was {SEED}.\n"
    assert (seat["name"], seat["bot"], seat["score"] > 1) == ("Greedy", True, True)


async def test_the_bot_command_takes_a_seat_and_races(server, ada, cleanup):
    code = (await ada.ask("create", role="spectator", settings={"seats": 1}))["code"]
    link = f" {server.url}/r/{code.lower()} "
    command = await Command.start(*RAINBOW_RACE, "bot", link, "--level", "Expert")
    cleanup.push_async_callback(command.close)
    await ada.expect("board", n=2)
    assert [(seat["name"], seat["bot"]) for seat in ada.room["seats"]] == [("Expert Bot", True)]


async def test_the_client_plays_four_draws_ahead_of_a_server_that_is_away(server, network, ada):
    room = await ada.ask("create", role="spectator", settings={"seats": 1, "seed": SEED})
    async with Racer.join(f"{network.url}/r/{room['code']}") as racer:
        await racer.next_race()
        network.cut()
        for _ in range(4):
            await racer.play("d", wait=False)
        assert racer.game.view() == Game.deal("rainbow", SEED).play_all("dddd").view()
        fifth = asyncio.create_task(racer.play("d", wait=False))
        await ada.sync()
        assert not fifth.done()
        network.restore()
        await fifth
        assert racer.game.view() == Game.deal("rainbow", SEED).play_all("ddddd").view()
        await racer.play("undo", wait=False)
    await ada.expect("board", n=6)


@pytest.mark.parametrize("wait", [True, False])
async def test_the_client_plays_on_through_a_restart(redis_url, guest, wait):
    settings = {"redis_url": redis_url, "port": free_port(), "move_burst": 1000}
    restart, real = asyncio.Event(), Game.deal("rainbow", SEED)

    async def win(url):
        async with Racer.join(url) as racer:
            await racer.next_race()
            for number, move in enumerate(WIN):
                if number == 20:
                    restart.set()
                await racer.play(move, wait=wait)
                assert racer.game.view() == real.play_all(WIN[: number + 1]).view()
            return (await racer.result())["winner"] == racer.player

    async with running_server(**settings) as server:
        host = await guest(server)
        room = await host.ask("create", role="spectator", settings={"seats": 1, "seed": SEED})
        winning = asyncio.create_task(win(f"{server.url}/r/{room['code']}"))
        await restart.wait()
    assert not winning.done()
    async with running_server(**settings):
        assert await winning


@pytest.mark.parametrize(
    ("link", "complaint"),
    [
        ("{url}/r/AAAAAA", "No room has that code"),
        ("{url}", "not a room's link"),
        ("{url}/elsewhere/r/AAAAAA", "No Rainbow Race server"),
    ],
)
async def test_a_bad_link_gets_a_sentence(server, link, complaint):
    with pytest.raises(RaceError, match=complaint):
        async with Racer.join(link.format(url=server.url)):
            pass


async def test_the_client_takes_up_a_race_that_began_before_it_was_ready(server, ada):
    code = (await ada.ask("create", role="spectator"))["code"]
    async with Racer.join(f"{server.url}/r/{code}") as racer:
        await ada.send("start")
        await until(lambda: racer.racing)
        await asyncio.wait_for(racer.next_race(), 20)
        await racer.play("d")
        assert racer.moves == ["d"]
