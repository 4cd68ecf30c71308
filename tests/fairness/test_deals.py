"""Whoever starts and stops races without pause leaves deals for the others.

No new deal is found in these tests, so a pool holds only what has been left in it.
"""

import asyncio

import pytest

from rainbow_race.modes.quick_match import matchmaker, queue
from rainbow_race.solving.deal_shares import FADE_MS, DealShares
from rainbow_race.solving.dealer import TRICKY, USUAL
from rainbow_race.solving.fair_queue import Visitor
from rainbow_race.store import keys
from tests.support.stored_rooms import fill_pool
from tests.support.stores import Store

SCHOOL, HOME = "192.0.2.1", "192.0.2.2"
FULL = 24


@pytest.fixture
async def store():
    async with Store() as own:
        for pool in (USUAL, TRICKY):
            await fill_pool(own, FULL, pool)
        yield own


@pytest.fixture
async def server(serve, searches):
    searches.held.add("deal")
    return await serve(deal_pool=FULL, countdown=60_000)


async def left_in(store, pool):
    return await store.redis.llen(keys.deals(*pool)) - 1


async def is_dealt(racer, **settings):
    await racer.ask("create", settings={"seats": 1} | settings)
    return (await racer.ask("start"))["phase"] == "countdown"


@pytest.fixture
def seek(server, guest_at):
    """Two new guests at an address look for a quick match. Returns the first."""

    async def seek(address):
        pair = [await guest_at(server, address) for _ in range(2)]
        for seeker in pair:
            await seeker.ask("seek")
        return pair[0]

    return seek


async def test_one_pupil_cannot_take_the_schools_deals(server, store, guest_at):
    greedy = await guest_at(server, SCHOOL)
    while await is_dealt(greedy):
        pass
    assert (greedy.room["dealing"], await left_in(store, USUAL)) == (True, 8)
    assert await is_dealt(await guest_at(server, SCHOOL))


async def test_new_guests_in_rooms_leave_deals_for_matches_even_at_their_address(
    server, store, guest_at
):
    while await is_dealt(await guest_at(server, SCHOOL), difficulty="tricky"):
        pass
    assert await left_in(store, TRICKY) == FULL // 4
    for address in (SCHOOL, HOME):
        pair = [await guest_at(server, address) for _ in range(2)]
        for seeker in pair:
            await seeker.send("seek")
        assert (await pair[0].expect("room"))["settings"]["difficulty"] == "tricky"


async def test_new_guests_in_quick_matches_leave_deals_for_other_addresses(store, seek):
    for _ in range(FULL - 2):
        await (await seek(SCHOOL)).expect("room")
    held_up = await seek(SCHOOL)
    await (await seek(HOME)).expect("room", phase="countdown")
    assert (held_up.room, await left_in(store, TRICKY)) == (None, 1)


async def test_a_seeker_counts_for_their_address_while_their_ticket_is_being_stored(
    store, seek, monkeypatch
):
    for _ in range(FULL - 2):
        await (await seek(SCHOOL)).expect("room")
    join = queue.join

    async def answered_late(*arguments, **named):
        joined = await join(*arguments, **named)
        await asyncio.sleep(3 * matchmaker.POLL_SECONDS)
        return joined

    monkeypatch.setattr(queue, "join", answered_late)
    await seek(SCHOOL)
    assert await left_in(store, TRICKY) == 2


def test_a_school_can_start_two_hundred_rooms_at_once_and_is_forgiven_in_time():
    now = [0]
    shares = DealShares(lambda: now[0])
    for taken in range(200):
        pupil = Visitor(SCHOOL, f"pupil {taken}")
        assert shares.must_leave(USUAL, 256, pupil, match=False) < 256 - taken
        shares.note(USUAL, [pupil], match=False)
    assert shares.must_leave(USUAL, 256, pupil, match=False) == 25
    now[0] += 4 * FADE_MS
    assert shares.must_leave(USUAL, 256, pupil, match=False) == 0
