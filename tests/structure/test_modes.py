"""A mode is one folder and one line, and a process can do without one that others have."""

import json

import pytest

from rainbow_race import modes
from rainbow_race.rooms.verify import read_record, verify
from rainbow_race.store import keys
from tests.social.steps import profile_of
from tests.structure.sprint import WIN
from tests.support.servers import fetch
from tests.support.wire import begin, start_race

QUICK = {"moves_per_second": 10_000, "move_burst": 10_000}


@pytest.fixture
async def with_sprint(serve, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(modes, "INSTALLED", [*modes.INSTALLED, "tests.structure.sprint:Sprint"])
        return await serve(**QUICK)


async def win_a_sprint(ada, ben):
    room = await ada.ask("sprint", seconds=90)
    await ben.ask("join", room=room["code"])
    await begin(ada, ben)
    await ben.ask("stop", race=ben.room["race"])
    await ada.play(*WIN)
    return await ada.expect("room", phase="over", winner=ada.player)


async def test_a_new_mode_has_its_request_rules_deal_result_page_and_data(with_sprint, guest):
    ada, ben = await guest(with_sprint), await guest(with_sprint)
    room = await win_a_sprint(ada, ben)
    assert (room["kind"], room["settings"]["seconds"]) == ("sprint", 90)
    assert (await ada.refused("configure", settings={}))["reason"] == "fixed_room"
    assert b"<title>Sprint" in (await fetch(with_sprint, "/sprint")).body
    assert (await fetch(with_sprint, "/api/sprint")).json() == [ada.player]
    await ada.send("forget")
    await ada.expect("forgotten")
    assert (await fetch(with_sprint, "/api/sprint")).json() == []


async def test_a_process_without_a_mode_serves_those_who_have_raced_it(
    with_sprint, serve, store, guest
):
    ada = await guest(with_sprint)
    room = await win_a_sprint(ada, await guest(with_sprint))
    profile = json.loads(await store.redis.hget(keys.player(ada.player), "profile"))
    profile["streak"], profile["recent"][0]["lap"] = 3, 2
    await store.redis.hset(keys.player(ada.player), "profile", json.dumps(profile))

    without = await serve(**QUICK)
    again = await guest(without, token=ada.token)
    assert again.player == ada.player
    assert (await again.refused("sprint", seconds=90))["reason"] == "unknown_type"
    assert (await again.refused("join", room=room["code"]))["reason"] == "newer_data"
    verify(read_record((await fetch(without, f"/api/races/{room['race']}")).body))
    await start_race(again, difficulty="random")
    await again.send("stop", race=again.room["race"])
    await again.expect("room", phase="over")
    recent = (await profile_of(without, ada))["recent"]
    assert [(race["kind"], race.get("lap")) for race in recent] == [("plain", None), ("sprint", 2)]
    assert json.loads(await store.redis.hget(keys.player(ada.player), "profile"))["streak"] == 3
