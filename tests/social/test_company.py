"""Series, TV and reactions."""

from tests.server.test_endings import SEED, TO_TWO, WIN
from tests.social.steps import give_rating, stop
from tests.support.servers import fetch
from tests.support.stored_rooms import solution_in
from tests.support.wire import begin, gather_in_room, start_race


async def test_a_series_is_scored_for_all_to_see_and_then_begins_again(two_servers, guest):
    here, there = await two_servers()
    ada, ben, cy = await guest(here), await guest(there), await guest(there)
    code = await gather_in_room(ada, ben, series=2)
    await cy.ask("join", room=code, role="spectator")
    scores = []
    for winner in (ada, None, ben, ada, ben):
        await ada.ask("configure", settings={"seed": SEED})
        await ben.expect("room", phase="lobby", custom=True)
        await begin(ada, ben)
        if winner:
            await winner.play(*TO_TWO)
        await stop(ada)
        await stop(ben)
        room = await cy.expect("room", phase="over", race=ada.room["race"])
        scores.append(([seat["wins"] for seat in room["seats"]], room["series_winner"]))
    assert scores == [
        ([1, 0], None),
        ([1, 0], None),
        ([1, 1], None),
        ([2, 1], ada.player),
        ([0, 1], None),
    ]


async def test_tv_shows_the_best_public_race_and_else_offers_replays(two_servers, store, guest):
    here, there = await two_servers()
    ada, ben, cy, dee, eve = [await guest(here) for _ in range(5)]

    async def tv():
        return (await fetch(there, "/api/tv")).json()

    await start_race(eve, seed=SEED)
    await start_race(dee, seed=SEED, public=True, boards="hidden")
    assert await tv() == {"room": None, "replays": []}
    await give_rating(store, cy, 2000)
    alone = await start_race(cy, public=True)
    assert (await tv())["room"] == alone
    duel = await start_race(ada, ben, seed=SEED, public=True)
    assert (await tv())["room"] == duel
    await eve.play(*WIN)
    await cy.play(*await solution_in(store, alone))
    await stop(ada)
    await stop(ben)
    for racer in (eve, cy, ada):
        await racer.expect("room", phase="over")
    assert await tv() == {"room": None, "replays": [cy.room["race"]]}


async def test_reactions_are_a_fixed_few_from_the_seated_and_are_rationed(two_servers, guest):
    here, there = await two_servers(reaction=60_000)
    ada, ben, cy = await guest(here), await guest(there), await guest(there)
    await cy.ask("join", room=await gather_in_room(ada, ben), role="spectator")
    await ada.send("react", reaction="good_luck")
    for viewer in (ada, ben, cy):
        await viewer.expect("reaction", player=ada.player, reaction="good_luck")
    assert (await ada.refused("react", reaction="wow"))["code"] == "too_fast"
    assert (await ben.refused("react", reaction="any text"))["code"] == "bad_message"
    assert (await cy.refused("react", reaction="wow"))["code"] == "not_allowed"


async def test_a_reaction_does_not_spoil_a_delayed_race(two_servers, guest):
    here, there = await two_servers()
    ada, ben, cy = await guest(here), await guest(there), await guest(there)
    await cy.ask("join", room=await start_race(ada, ben, boards="delayed"), role="spectator")
    await ada.send("react", reaction="well_played")
    await ben.expect("reaction")
    await cy.sync()
    assert not cy.all("reaction")
