"""A queue for seats, in which the winner stays on."""

import pytest

from rainbow_race.rooms import seat_queue
from tests.support.vectors import winning_game
from tests.support.waiting import until
from tests.support.wire import begin, gather_in_room

SEED, LINE = winning_game()
TO_FIRST_CARD = LINE[: next(n for n, move in enumerate(LINE, 1) if move.endswith("f"))]


@pytest.fixture
async def di(guest, other_server):
    return await guest(other_server, "Di")


async def with_queue(racers, waiting, **settings):
    code = await gather_in_room(*racers, **{"seed": SEED} | settings)
    await racers[0].ask("run_queue")
    for guest in waiting:
        await guest.ask("join", room=code, role="spectator")
        await guest.ask("queue")
    await until(lambda: [q["away"] for q in racers[0].room["queue"]] == [False] * len(waiting))
    return code


async def race(*racers, winner):
    await begin(*racers)
    if winner:
        await winner.play(*TO_FIRST_CARD)
    for racer in racers:
        await racer.ask("stop", race=racer.room["race"])
    await until(lambda: all(racer.room["phase"] == "over" for racer in racers))


def standing(guest):
    """Who is seated, and who waits, with a star for each whose turn it is."""
    queue = [q["name"] + "*" * bool(q["turn_ends_at"]) for q in guest.room["queue"]]
    return [seat["name"] for seat in guest.room["seats"]], queue


async def test_the_winner_stays_and_the_loser_goes_behind_those_who_waited(clock, ada, ben, cy, di):
    code = await with_queue([ada, ben], [cy, di])
    await race(ada, ben, winner=ben)
    clock.advance(6_001)
    await until(lambda: standing(ada) == (["Ben"], ["Cy*", "Di", "Ada"]))
    assert (ada.room["role"], ada.room["host"]) == ("spectator", ada.player)
    for late in (ada, di):
        assert (await late.refused("join", room=code))["reason"] == "must_queue"
    assert (await cy.ask("join", room=code))["role"] == "racer"
    assert standing(cy) == (["Ben", "Cy"], ["Di", "Ada"])


async def test_the_loser_cannot_keep_the_seat_by_asking_for_a_rematch(ada, ben, cy):
    await with_queue([ada, ben], [cy])
    await race(ada, ben, winner=ada)
    await ben.ask("rematch")
    await until(lambda: standing(ben) == (["Ada"], ["Cy*", "Ben"]))
    assert not ben.all("unseated")


async def test_nor_can_a_host_by_starting_at_once(ada, ben, cy):
    await with_queue([ada, ben], [cy])
    await race(ada, ben, winner=ben)
    await ada.ask("start")
    await until(lambda: standing(ada) == (["Ben"], ["Cy*", "Ada"]))
    assert ada.room["phase"] == "lobby"


async def test_only_as_many_give_way_as_wait_and_of_equals_the_longest_seated(ada, ben, cy, di):
    await with_queue([ada, ben, cy], [di])
    await race(ada, ben, cy, winner=None)
    await cy.ask("rematch")
    await until(lambda: standing(cy) == (["Ben", "Cy"], ["Di*", "Ada"]))


async def test_with_nobody_waiting_both_stay(ada, ben):
    await with_queue([ada, ben], [])
    await race(ada, ben, winner=ada)
    await ben.ask("rematch")
    assert standing(ben) == (["Ada", "Ben"], [])


async def test_a_series_is_played_to_its_end_first(ada, ben, cy):
    await with_queue([ada, ben], [cy], series=2)
    await race(ada, ben, winner=ada)
    await ada.ask("configure", settings={"seed": SEED})
    assert standing(ada) == (["Ada", "Ben"], ["Cy"])
    await race(ada, ben, winner=ada)
    await ada.ask("rematch")
    await until(lambda: standing(ada) == (["Ada"], ["Cy*", "Ben"]))


async def test_in_a_room_of_one_seat_everyone_takes_a_turn(ada, cy):
    await with_queue([ada], [cy])
    await begin(ada)
    await ada.play(*LINE)
    await ada.expect("room", phase="over")
    await ada.ask("rematch")
    await until(lambda: standing(ada) == ([], ["Cy*", "Ada"]))


async def test_a_turn_that_is_not_taken_passes_to_the_next(clock, ada, ben, cy, di):
    await with_queue([ada, ben], [cy, di])
    await ben.ask("leave")
    await until(lambda: standing(ada) == (["Ada"], ["Cy*", "Di"]))
    clock.advance(30_001)
    await until(lambda: standing(ada) == (["Ada"], ["Di*"]))


async def test_someone_away_is_passed_over_and_keeps_their_place_for_a_time(
    server, guest, clock, ada, ben, cy, di
):
    code = await with_queue([ada, ben], [cy, di])
    await cy.close()
    await until(lambda: ada.room["queue"][0]["away"])
    await ben.ask("leave")
    await until(lambda: standing(ada) == (["Ada"], ["Cy", "Di*"]))
    back = await guest(server, token=cy.token)
    await back.ask("join", room=code, role="spectator")
    await until(lambda: not ada.room["queue"][0]["away"])
    await di.ask("join", room=code)
    assert standing(di) == (["Ada", "Di"], ["Cy"])
    await back.close()
    await until(lambda: ada.room["queue"][0]["away"])
    clock.advance(45_001)
    await until(lambda: ada.room["queue"] == [])


async def test_a_place_is_held_once_and_given_up_by_leaving_the_last_tab(server, guest, ada, cy):
    code = await with_queue([ada], [cy])
    tab = await guest(server, token=cy.token)
    await tab.ask("join", room=code, role="spectator")
    await tab.ask("queue")
    await tab.ask("leave")
    await ada.ask("ready", ready=False)
    assert standing(ada) == (["Ada"], ["Cy"])
    await cy.ask("leave")
    await until(lambda: ada.room["queue"] == [])


async def test_the_host_can_take_people_out_of_it_mid_race_and_end_it(ada, ben, cy, di):
    await with_queue([ada], [ben, cy, di])
    await begin(ada)
    await ada.ask("unseat", player=ben.player)
    await ada.ask("remove", player=cy.player)
    assert standing(ada) == (["Ada"], ["Di"])
    assert (await di.refused("run_queue", on=False))["reason"] == "not_host"
    assert (await ada.ask("run_queue", on=False))["queue"] is None
    assert (await ben.refused("queue"))["reason"] == "no_queue"


async def test_it_goes_on_when_the_host_leaves(ada, ben, cy):
    code = await with_queue([ada, ben], [cy])
    await ada.ask("leave")
    await until(lambda: standing(cy) == (["Ben"], ["Cy*"]))
    assert (await cy.ask("join", room=code))["host"] == ben.player


async def test_a_made_up_name_goes_from_the_queue_to_the_seat_and_back(ada, ben, cy):
    code = await with_queue([ada, ben], [cy], boards="delayed")
    await ada.ask("make_up_names")
    (first, second), [third] = standing(ada)
    assert {first, second, third}.isdisjoint({"Ada", "Ben", "Cy"})
    await race(ada, ben, winner=ada)
    await ada.ask("rematch")
    # Cy is still being shown the race, and hears of the turn at once.
    await until(lambda: standing(cy)[1] == [f"{third}*", second])
    assert cy.room["phase"] == "racing"
    await cy.ask("join", room=code)
    assert standing(cy) == ([first, third], [second])


async def test_it_is_closed_to_watch_only_links_and_emptied_by_new_ones(ada, ben, cy):
    await with_queue([ada], [cy])
    await ben.ask("join", room=(await ada.ask("watch_link"))["watch_code"], role="spectator")
    assert (await ben.refused("queue"))["reason"] == "watch_only"
    assert (await ada.ask("new_links"))["queue"] == []


async def test_it_has_a_limit(monkeypatch, ada, ben, cy):
    monkeypatch.setattr(seat_queue, "MOST_QUEUED", 1)
    code = await with_queue([ada], [ben])
    await cy.ask("join", room=code, role="spectator")
    assert (await cy.refused("queue"))["reason"] == "queue_full"
