import asyncio
import math
from collections import Counter

import pytest

from rainbow_race.config import Timings
from rainbow_race.modes.quick_match.pairing import Ticket, pairs
from rainbow_race.modes.quick_match.queue import SEEKERS
from rainbow_race.rooms.room import Seat
from rainbow_race.rooms.verify import read_record, verify
from rainbow_race.store import keys
from tests.social.steps import profile_of, quick_match, stop
from tests.support.servers import fetch
from tests.support.stored_rooms import fill_match_pool
from tests.support.waiting import until
from tests.support.wire import start_race


@pytest.mark.parametrize(
    ("ratings", "waited", "expected"),
    [
        ([1500, 1590, 1600], 0, {(1590, 1600)}),
        ([None, 1900], 2_000, set()),
        ([None, 1900], 3_000, {(None, 1900)}),
        ([1000, 1010, 1020, 1030], 0, {(1000, 1010), (1020, 1030)}),
    ],
)
def test_nearest_ratings_pair_first_and_the_reach_widens(ratings, waited, expected):
    tickets = [Ticket(str(i), 0, Seat(str(i), "", rating=r)) for i, r in enumerate(ratings)]
    assert {(a.seat.rating, b.seat.rating) for a, b in pairs(tickets, waited)} == expected


async def test_two_seekers_on_two_servers_are_counting_down_at_once(two_servers, guest):
    ada, ben = [await guest(server) for server in await two_servers(countdown=60_000)]
    for seeker in (ada, ben):
        await seeker.send("seek")
    rooms = [await seeker.expect("room") for seeker in (ada, ben)]
    assert {(room["code"], room["phase"], room["kind"], room["host"]) for room in rooms} == {
        (rooms[0]["code"], "countdown", "match", None)
    }
    settings = rooms[0]["settings"]
    assert (settings["variant"], settings["difficulty"], settings["boards"]) == (
        "rainbow",
        "tricky",
        "delayed",
    )
    await ada.ask("join", room=rooms[0]["code"])
    assert (await ada.refused("caster"))["code"] == "not_allowed"
    await ben.ask("leave")
    await ada.expect("room", phase="lobby", kind="plain", host=ada.player)


async def test_in_a_crowd_nobody_is_paired_twice(two_servers, guest):
    servers = await two_servers(countdown=60_000)
    crowd = [await guest(servers[i % 2]) for i in range(9)]
    await asyncio.gather(*(one.send("seek") for one in crowd * 2))
    await until(lambda: sum(one.room is not None for one in crowd) == 8, patience=60)
    rooms = {one.room["code"]: one.room for one in crowd if one.room}
    seated = Counter(seat["player"] for room in rooms.values() for seat in room["seats"])
    assert (len(rooms), set(seated.values())) == (4, {1})


async def test_nobody_is_paired_with_themselves_or_with_someone_who_left(two_servers, store, guest):
    here, there = await two_servers()
    ada, ben, cy = await guest(here), await guest(here), await guest(there)
    await ben.ask("seek")
    await ben.ask("leave")
    await cy.ask("seek")
    await cy.close()

    async def queue_is_empty():
        return not await store.redis.exists(SEEKERS)

    await until(queue_is_empty)
    await ada.ask("seek")
    twin = await guest(there, token=ada.token)
    await twin.ask("seek")
    await ada.expect("left", reason="replaced")
    dee = await guest(here)
    await quick_match(dee)
    assert {seat["player"] for seat in dee.room["seats"]} == {ada.player, dee.player}
    assert ada.room is ben.room is None


async def test_seeking_from_a_second_tab_returns_to_the_match(two_servers, guest):
    here, there = await two_servers()
    ada, ben = await guest(here), await guest(there)
    await quick_match(ada, ben)
    again = await guest(there, token=ada.token)
    assert (await again.ask("seek"))["race"] == ben.room["race"]


async def test_a_match_with_a_silent_side_is_called_off_and_that_side_waits(
    two_servers, guest, clock
):
    here, there = await two_servers()
    ada, ben = await guest(here), await guest(there)
    await quick_match(ada, ben)
    await ada.play("d")
    await ada.skip_past(clock, ada.room["ends_at"])
    room = await ben.expect("room", phase="over", outcome="called_off", winner=None)
    assert [(seat["place"], seat["rating"]) for seat in room["seats"]] == [(None, None)] * 2
    record = read_record((await fetch(here, f"/api/races/{room['race']}?seed={room['seed']}")).body)
    verify(record)
    assert (await profile_of(here, ada))["races"] == 0
    refusal = await ben.refused("seek")
    assert (refusal["code"], "seek again" in refusal["message"]) == ("not_allowed", True)
    await ada.send("seek")
    await ada.expect("seeking")


async def test_a_match_in_which_both_moved_outlasts_that_limit(two_servers, store, guest, clock):
    here, there = await two_servers(lease=60_000)
    ada, ben = await guest(here), await guest(there)
    await quick_match(ada, ben)
    await asyncio.gather(ada.play("d"), ben.play("d"))

    async def timer_is_the_clock():
        return await store.redis.zscore(keys.TIMERS, ada.room["code"]) == ada.room["clock_ends_at"]

    await ada.skip_past(clock, ada.room["starts_at"] + Timings().first_move)
    await until(timer_is_the_clock)
    await ben.play("d")
    assert (ada.room["phase"], ada.room["ends_at"]) == ("racing", ada.room["clock_ends_at"])
    await stop(ada)
    await ben.send("rematch")
    await ada.expect("room", phase="lobby", kind="plain")


async def test_seeking_again_neither_forfeits_a_match_nor_dodges_the_wait(two_servers, guest):
    here, there = await two_servers()
    ada, ben = await guest(here), await guest(there)
    await quick_match(ada, ben)
    await ada.ask("seek")
    await ada.play("d")
    await ben.ask("leave")
    await start_race(ben, difficulty="random")
    assert (await ben.refused("seek"))["code"] == "not_allowed"
    await ben.play("d")


async def test_the_store_takes_no_first_move_after_the_limit(two_servers, guest, clock):
    here, there = await two_servers(pulse=60_000)
    ada, ben = await guest(here), await guest(there)
    await quick_match(ada, ben)
    await ada.play("d")
    await ada.ask("stop", race=ada.room["race"])
    await ben.skip_past(clock, ada.room["starts_at"] + Timings().first_move)
    assert (await ben.refused("move", race=ben.room["race"], n=1, move="d"))["code"] == "not_racing"


async def test_on_a_full_server_seekers_are_told(two_servers, guest):
    here, _ = await two_servers(rooms=0)
    ada, ben = await guest(here), await guest(here)
    for seeker in (ada, ben):
        await seeker.send("seek")
    for seeker in (ada, ben):
        await seeker.expect("error", code="unavailable", about="seek")


async def test_leaving_countdowns_brings_a_wait_that_grows(two_servers, store, guest, clock):
    await fill_match_pool(store, 7)
    here, _ = await two_servers(deal_pool=0, countdown=60_000)
    ada, ben = await guest(here), await guest(here)

    async def wait_after_leaving():
        for seeker in (ada, ben):
            await seeker.send("seek")
        for seeker in (ada, ben):
            await seeker.expect("room", phase="countdown")
        await ada.send("leave")
        await ada.expect("left")
        await ben.expect("room", phase="lobby")
        await ada.send("seek")
        await until(lambda: ada.received[-1]["type"] in ("error", "seeking"))
        answer = await ada.expect(ada.received[-1]["type"])
        await ada.ask("leave")
        clock.advance(answer.get("wait_ms", 0))
        return answer.get("reason"), math.ceil(answer.get("wait_ms", 0) / 15_000) * 15

    assert await wait_after_leaving() == (None, 0)
    for seconds in (15, 30, 60, 120):
        assert await wait_after_leaving() == ("left_countdown", seconds)
    clock.advance(3_600_000)
    assert await wait_after_leaving() == (None, 0)
