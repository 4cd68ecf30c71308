"""A series lasts while the same people race."""

import pytest

from tests.support.vectors import winning_game
from tests.support.waiting import until
from tests.support.wire import begin, gather_in_room

SEED, WIN = winning_game()
TO_TWO = WIN[: next(n for n, move in enumerate(WIN, 1) if move.endswith("f"))]


async def win(host, loser, last_request="stop"):
    await host.ask("configure", settings={"seed": SEED})
    await begin(host, loser)
    await host.play(*TO_TWO)
    for racer in (host, loser):
        await racer.send(last_request, race=racer.room["race"])
    for racer in (loser, host):
        room = await racer.expect("room", phase="over")
    return room


def score(room):
    return {seat["name"]: seat["wins"] for seat in room["seats"]}


@pytest.fixture
async def code(ada, ben):
    code = await gather_in_room(ada, ben, series=2)
    assert score(await win(ada, ben)) == {"Ada": 1, "Ben": 0}
    return code


async def test_it_outlasts_watching_and_a_visitor_who_does_not_race(code, ada, ben, cy):
    await ada.ask("join", room=code, role="spectator")
    assert score(await cy.ask("join", room=code)) == {"Ben": 0, "Cy": 0}
    await cy.ask("leave")
    assert score(await ada.ask("join", room=code)) == {"Ada": 1, "Ben": 0}
    assert (await win(ada, ben))["series_winner"] == ada.player


async def test_it_outlasts_a_long_absence(code, other_server, guest, clock, ada, ben):
    await ada.ask("rematch")
    await ben.close()
    await until(lambda: not ada.seat(ben)["connected"])
    await ada.ask("ready", ready=False)
    clock.advance(46_000)
    await until(lambda: score(ada.room).keys() == {"Ada"})
    again = await guest(other_server, token=ben.token)
    assert score(await again.ask("join", room=code)) == {"Ada": 1, "Ben": 0}


async def test_it_starts_again_once_someone_else_has_raced(code, ada, ben, cy):
    await ben.ask("leave")
    await cy.ask("join", room=code)
    assert score(await win(ada, cy)) == {"Ada": 1, "Cy": 0}
    await cy.ask("leave")
    assert score(await ben.ask("join", room=code)) == {"Ada": 0, "Ben": 0}


async def test_its_winner_stands_a_while_though_both_had_asked_for_more(code, clock, ada, ben):
    room = await win(ada, ben, "rematch")
    assert room["series_winner"] == ada.player
    clock.advance(4_000)
    assert (await ada.expect("room", phase="countdown"))["starts_at"] >= room["ends_at"] + 6_000


async def test_it_outlasts_a_race_that_one_of_its_people_sits_out(ada, ben, cy):
    code = await gather_in_room(ada, ben, cy, series=3, seed=SEED)
    await begin(ada, ben, cy)
    await cy.play(*TO_TWO)
    for racer in (ada, ben, cy):
        await racer.ask("stop", race=racer.room["race"])
    await cy.expect("room", phase="over")
    await cy.ask("join", room=code, role="spectator")
    await ada.ask("configure", settings={"seats": 2})
    assert score(await win(ada, ben)) == {"Ada": 1, "Ben": 0}
    await ada.ask("configure", settings={"seats": 3})
    assert score(await cy.ask("join", room=code)) == {"Ada": 1, "Ben": 0, "Cy": 1}


async def test_it_cannot_be_won_alone(code, ada, ben):
    await ben.ask("leave")
    await ada.ask("configure", settings={"seed": SEED})
    await ada.send("start")
    await ada.expect("room", phase="racing")
    await ada.play(*WIN)
    assert (await ada.expect("room", phase="over"))["series_winner"] is None
    assert score(await ben.ask("join", room=code)) == {"Ada": 1, "Ben": 0}
