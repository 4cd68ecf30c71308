"""The order of turns, on a clock that each turn advances by its own cost."""

import asyncio

import pytest

from rainbow_race.protocol.errors import Refusal
from rainbow_race.solving.fair_queue import FairQueue, Visitor


class Service:
    def __init__(self, per_address=1000, per_player=1000):
        self.time, self.served = 0, []
        self.queue = FairQueue(per_address, per_player, lambda: self.time)

    async def ask(self, address, player, times=1, cost=1):
        for _ in range(times):
            async with self.queue.turn(Visitor(address, player)):
                self.served.append((address, player))
                await asyncio.sleep(0)
                self.time += cost


async def test_more_connections_and_more_guests_buy_an_address_nothing():
    service = Service()
    crowd = [service.ask("crowd", f"guest {n % 20}", times=3) for n in range(100)]
    await asyncio.gather(*crowd, service.ask("home", "ada", times=20))
    assert [address for address, _ in service.served[:40]].count("home") == 20


async def test_pupils_share_their_schools_part_with_one_who_has_many_connections():
    service = Service()
    greedy = [service.ask("school", "greedy") for _ in range(100)]
    await asyncio.gather(*greedy, *(service.ask("school", f"pupil {n}") for n in range(30)))
    assert [player for _, player in service.served[:31]].count("greedy") == 1


async def test_a_pupil_who_seldom_asks_goes_before_guests_who_never_pause():
    service = Service()
    guests = asyncio.gather(*(service.ask("school", f"guest {n}", times=4) for n in range(50)))
    while len(service.served) < 60:
        await asyncio.sleep(0)
    before = len(service.served)
    await service.ask("school", "pupil")
    waited = service.served.index(("school", "pupil")) - before
    await guests
    assert waited <= 1


async def test_time_is_shared_and_not_turns():
    service = Service()
    await asyncio.gather(
        *(service.ask("slow", "a", cost=10) for _ in range(10)),
        *(service.ask("quick", "b") for _ in range(100)),
    )
    assert service.served[:55].count(("slow", "a")) == 5


async def test_a_full_queue_refuses_only_whoever_filled_it():
    service = Service(per_address=3, per_player=2)
    asking = [("x", "a"), ("x", "a"), ("x", "a"), ("x", "b"), ("x", "c"), ("y", "d")]
    ends = await asyncio.gather(*(service.ask(*each) for each in asking), return_exceptions=True)
    assert [n for n, end in enumerate(ends) if isinstance(end, Refusal)] == [2, 4]
    assert not service.queue


@pytest.mark.parametrize("turns_of_the_loop", range(1, 6))
async def test_a_caller_may_be_cancelled_at_any_point(turns_of_the_loop):
    service = Service()
    tasks = [asyncio.create_task(service.ask(name, name)) for name in "abc"]
    for _ in range(turns_of_the_loop):
        await asyncio.sleep(0)
    tasks[1].cancel()
    await asyncio.wait(tasks, timeout=20)
    assert (service.served[-1], len(service.queue)) == (("c", "c"), 0)
