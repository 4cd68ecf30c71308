"""A name is read from one place, so it is the same everywhere, and gone once its player is."""

import json

import pytest

from rainbow_race.players.names import read_name
from rainbow_race.rooms.verify import read_record, verify
from rainbow_race.store import keys, packing
from tests.social.steps import stop
from tests.support.servers import fetch
from tests.support.vectors import winning_game
from tests.support.waiting import until
from tests.support.wire import gather_in_room, start_race

SEED, WIN = winning_game()


async def everything_in(store):
    found = []
    for key in await store.redis.keys():
        read = {
            "string": ["GET", key],
            "hash": ["HGETALL", key],
            "stream": ["XRANGE", key, "-", "+"],
            "list": ["LRANGE", key, 0, -1],
            "zset": ["ZRANGE", key, 0, -1],
        }.get(await store.redis.type(key))
        found.append(read and await store.redis.execute_command(*read))
        if key.startswith(keys.record("")):
            found.append(packing.unpack(found[-1]))
    return json.dumps(found)


def names_in(room):
    return [seat["name"] for seat in room["seats"]]


@pytest.fixture
async def after_a_race(two_servers, guest):
    """Zelda has won a public race, and someone on another server is in a room with her ghost."""
    here, there = await two_servers()
    zelda, ben, cy = await guest(here, "Zelda"), await guest(there, "Ben"), await guest(there, "Cy")
    await start_race(zelda, ben, seed=SEED, public=True)
    await stop(ben)
    await zelda.play(*WIN)
    await ben.expect("room", phase="over")
    await cy.ask("challenge", race=ben.room["race"], racer=0)
    assert names_in(cy.room) == ["Cy", "Zelda"]
    return there, zelda, ben, cy


async def served_names(server, race):
    record = read_record((await fetch(server, f"/api/races/{race}")).body)
    verify(record)
    [listed] = (await fetch(server, "/api/rooms")).json()["rooms"]
    return [racer.name for racer in record.racers], names_in(listed)


@pytest.mark.parametrize("how", ["rename", "hello"])
async def test_a_new_name_shows_everywhere_at_once(after_a_race, guest, how):
    server, zelda, ben, cy = after_a_race
    other_device = await guest(server, token=zelda.token)
    await (
        zelda.ask("rename", name="Zed")
        if how == "rename"
        else guest(server, "Zed", token=zelda.token)
    )
    await other_device.expect("welcome", name="Zed")
    for viewer in (zelda, ben, cy):
        await until(lambda viewer=viewer: "Zed" in names_in(viewer.room))
    assert await served_names(server, ben.room["race"]) == (["Zed", "Ben"], ["Zed", "Ben"])


async def test_a_deleted_name_is_in_no_room_answer_or_key(after_a_race, store, guest):
    server, zelda, ben, cy = after_a_race
    await zelda.close()
    elsewhere = await guest(server, token=zelda.token)
    await elsewhere.send("forget")
    await elsewhere.expect("forgotten")
    assert "Zelda" not in await everything_in(store)
    for viewer in (ben, cy):
        await until(lambda viewer=viewer: "Anonymous" in names_in(viewer.room))
    assert await served_names(server, ben.room["race"]) == (["Anonymous", "Ben"],) * 2


async def test_deleting_oneself_from_another_tab_stops_ones_race(two_servers, guest):
    here, there = await two_servers()
    ada, ben = await guest(here), await guest(there)
    await start_race(ada, ben, seed=SEED)
    await (await guest(there, token=ada.token)).send("forget")
    assert await ada.close_code() == 1012
    await until(lambda: ben.seat(ada)["left"])
    assert ben.seat(ada)["status"] == "stopped"


async def test_a_delayed_spectator_sees_the_present_names(two_servers, guest):
    here, there = await two_servers()
    ada, ben, cy = await guest(here, "Ada"), await guest(here, "Ben"), await guest(there)
    code = await start_race(ada, ben, seed=SEED, boards="delayed")
    await ada.play("d")
    await cy.ask("join", room=code, role="spectator")
    await ada.ask("rename", name="Ida")
    await until(lambda: names_in(cy.room) == ["Ida", "Ben"])


async def test_names_that_look_alike_are_told_apart(two_servers, guest):
    here, _ = await two_servers()
    typed = ["Sam", "Sam", "\u0405\u0430m", "S A M", "Sam (2)", "Bill", "BiII", "Pam"]
    people = [await guest(here, name) for name in typed]
    await start_race(*people, difficulty="random", public=True)
    told = [
        "Sam",
        "Sam (2)",
        f"{typed[2]} (3)",
        "S A M (4)",
        "Sam (2) (2)",
        "Bill",
        "BiII (2)",
        "Pam",
    ]
    assert names_in(people[0].room) == told
    for person in people:
        await stop(person)
    await people[0].expect("room", phase="over")
    assert await served_names(here, people[0].room["race"]) == (told, told)


async def test_unlike_names_in_other_scripts_are_left_alone(two_servers, guest):
    here, _ = await two_servers()
    typed = ["Саша", "Маша", "山田", "山本", "محمد", "أحمد", "José", "Jose"]
    people = [await guest(here, name) for name in typed]
    await gather_in_room(*people)
    assert names_in(people[-1].room) == typed


@pytest.mark.parametrize(
    "blank", ["\u2065", "\ufff0\u200b", "\U000e0002", "\U000e0fff", "\U0001d159", "\u3164 \ufffc"]
)
def test_a_name_that_draws_nothing_is_no_name(blank):
    assert read_name(blank) is None
    assert read_name(f"A{blank}")
