"""Quick match deals `tricky`, unless a pair would have to wait or an older server is involved."""

import json

from rainbow_race.modes.quick_match.queue import LEASE, LEASES, SEEKERS
from tests.social.steps import quick_match
from tests.support.stored_rooms import fill_match_pool
from tests.support.waiting import until


async def test_a_pair_gets_a_medium_deal_when_the_tricky_ones_have_run_out(
    two_servers, store, guest
):
    await fill_match_pool(store, 1)
    here, there = await two_servers(deal_pool=0)
    for difficulty, word in (("tricky", "matched"), ("medium", "paired")):
        ada, ben = await guest(here), await guest(there)
        await quick_match(ada, ben)
        assert ada.room["settings"]["difficulty"] == difficulty
        # Release 0.1 opens the room of a place that begins "paired" before it lets a player seek.
        assert (await store.redis.hget(SEEKERS, ada.player)).split()[0] == word
        again = await guest(there, token=ada.token)
        assert (await again.ask("seek"))["code"] == ada.room["code"]


async def test_a_seeker_on_an_older_server_is_paired_in_a_room_that_it_can_read(
    serve, store, guest
):
    server = await serve(deal_pool=0, countdown=60_000)
    ada, ben = await guest(server), await guest(server)
    await ada.send("seek")
    since = (await ada.expect("seeking"))["since"]
    ticket = {"id": "0123456789ab", "since": since + 1, "seat": {"player": ben.player, "name": "B"}}

    async def paired():
        # As that server would, keep renewing the ticket's lease.
        await store.redis.hsetnx(SEEKERS, ben.player, json.dumps(ticket, separators=(",", ":")))
        seconds, _ = await store.redis.time()
        await store.redis.zadd(LEASES, {ben.player: seconds * 1000 + LEASE}, gt=True)
        return ada.room

    await until(paired)
    room = ada.room
    assert room["settings"]["difficulty"] == "medium"
    assert await store.redis.hget(SEEKERS, ben.player) == f"paired {room['code']} 0123456789ab"
