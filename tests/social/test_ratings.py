import asyncio

import pytest

from rainbow_engine import Game
from rainbow_race.config import Timings
from rainbow_race.players.profile import Profile
from rainbow_race.players.rating import rate
from rainbow_race.rooms.state import Race
from tests.social.steps import give_rating, profile_of, quick_match, stop
from tests.support.servers import fetch
from tests.support.stored_rooms import fill_match_pool, solution_in
from tests.support.vectors import winning_game
from tests.support.waiting import until
from tests.support.wire import start_race

SEED, WIN = winning_game()


@pytest.mark.parametrize(
    ("winner_pace", "loser_pace", "signs"),
    [(200, 200, [1, -1]), (199, 200, [0, -1]), (200, 10, [1, -1])],
)
def test_inhuman_speed_cancels_only_that_players_gain(winner_pace, loser_pace, signs):
    steps = [(n * winner_pace, 0, move) for n, move in enumerate(WIN, 1)]
    steps += [(n * loser_pace, 1, move) for n, move in enumerate(WIN[:40], 1)]
    race = Race.begin(Game.deal("rainbow", SEED), 2, 600)
    for ms, seat, move in sorted(steps):
        race = race.step(seat, ms, move, Timings())
    rated = rate({"ada": Profile(), "ben": Profile()}, race).values()
    assert [(own.after.rating > 1500) - (own.after.rating < 1500) for own in rated] == signs
    assert [own.note for own in rated] == [None if sign else "too_fast" for sign in signs]


async def lead_at_a_human_pace(store, clock, leader, other):
    """The leader scores a card, and the other only draws."""
    line = await solution_in(store, leader.room["code"])
    line = line[: next(n for n, move in enumerate(line, 1) if move.endswith("f"))]
    await other.play("d")
    await leader.play(*line)
    await leader.skip_past(clock, leader.room["starts_at"] + 200 * (len(line) + 1))
    await leader.play("d")


async def test_a_match_is_rated_once_though_the_store_dies_at_its_end(
    two_servers, store, guest, clock
):
    here, there = await two_servers()
    ada, ben = await guest(here), await guest(there)
    await give_rating(store, ada, 1500, races=9)
    await quick_match(ada, ben)
    await lead_at_a_human_pace(store, clock, ada, ben)
    await ben.ask("stop", race=ben.room["race"])
    await stop(ada)
    await until(lambda: ben.seat(ada)["status"] == "stopped")
    await store.kill()
    await store.start()
    for racer in (ada, ben):
        await until(lambda racer=racer: racer.room["phase"] == "over")
    changes = [ada.seat(racer)["rating_change"] for racer in (ada, ben)]
    assert changes[0] > 0 > changes[1]

    async def answers():
        return (await fetch(here, "/readyz")).status == 200

    await until(answers)
    profiles = [await profile_of(here, racer) for racer in (ada, ben)]
    assert [p["rating"] - 1500 for p in profiles] == changes
    assert [(p["rated_races"], p["races"], p["wins"]) for p in profiles] == [(10, 1, 1), (1, 1, 0)]


async def beat(store, clock, winner, loser):
    """Returns the winner's seat at the end."""
    for seeker in (winner, loser):
        await seeker.ask("seek")
    # Ratings that are far apart pair only after a wait.
    clock.advance(8_000)
    for seeker in (winner, loser):
        await seeker.expect("room", phase="racing")
    await lead_at_a_human_pace(store, clock, winner, loser)
    await asyncio.gather(stop(winner), stop(loser))
    for racer in (loser, winner):
        await racer.expect("room", phase="over", winner=winner.player)
    return winner.seat()


@pytest.mark.parametrize("note", ["new_opponent", "same_opponent"])
async def test_easy_wins_soon_count_for_little(two_servers, store, guest, clock, note):
    await fill_match_pool(store, 10)
    here, _ = await two_servers(deal_pool=0, countdown=0, first_move=120_000)
    ada, ben = await guest(here), await guest(here)
    seats = [
        await beat(store, clock, ada, ben if note == "same_opponent" else await guest(here))
        for _ in range(10)
    ]
    assert [seat["rating_note"] for seat in seats] == [None, *[note] * 9]
    assert seats[0]["rating_change"] > 50
    assert sum(seat["rating_change"] for seat in seats[5:]) < 10
    assert (await fetch(here, "/api/leaderboard")).json()["players"] == []


async def test_the_leaderboard_needs_three_opponents_who_are_not_new(
    two_servers, store, guest, clock
):
    await fill_match_pool(store, 4)
    here, _ = await two_servers(deal_pool=0, countdown=0, first_move=120_000)
    ada, ben, cy, dee = people = [await guest(here) for _ in range(4)]
    for person in people:
        await give_rating(store, person, 1500, races=9 if person is ada else 3)
    leaders = []
    for opponent in (ben, ben, cy, dee):
        seat = await beat(store, clock, ada, opponent)
        listed = (await fetch(here, "/api/leaderboard")).json()["players"]
        leaders.append([(each["player"], each["rating"]) for each in listed])
    assert leaders == [[], [], [], [(ada.player, seat["rating"])]]
    assert seat["rating_note"] is None


@pytest.mark.parametrize("escape", ["leave", "forget"])
async def test_a_loser_cannot_void_a_match(two_servers, store, guest, clock, escape):
    here, there = await two_servers()
    ada, ben = await guest(here), await guest(there)
    await quick_match(ada, ben)
    await lead_at_a_human_pace(store, clock, ada, ben)
    await ben.send(escape)
    await ben.expect("left" if escape == "leave" else "forgotten")
    await stop(ada)
    await ada.expect("room", phase="over", winner=ada.player)
    assert (await profile_of(there, ada))["rating"] > 1500
    assert (await ada.ask("create"))["seats"][0]["rating"] > 1500


async def test_a_loser_does_not_become_new_by_deleting_themself(two_servers, store, guest, clock):
    await fill_match_pool(store, 2)
    here, _ = await two_servers(deal_pool=0, countdown=0, first_move=120_000)
    ada, ben = await guest(here), await guest(here)
    seat = await beat(store, clock, ada, await guest(here))
    await give_rating(store, ben, seat["rating"], races=30)
    await quick_match(ada, ben)
    await lead_at_a_human_pace(store, clock, ada, ben)
    await ben.send("forget")
    await ben.expect("forgotten")
    await stop(ada)
    await ada.expect("room", phase="over", winner=ada.player)
    assert ada.seat()["rating_note"] is None


async def test_rooms_and_matches_with_bots_are_unrated(two_servers, guest):
    here, there = await two_servers()
    ada, ben, robot = await guest(here), await guest(there), await guest(there, bot=True)
    for begin, other in ((start_race, ben), (quick_match, robot)):
        await begin(ada, other)
        await asyncio.gather(ada.play("d"), other.play("d"))
        await asyncio.gather(stop(ada), stop(other))
        await ada.expect("room", phase="over")
    profile = await profile_of(here, ada)
    assert (profile["rating"], profile["races"]) == (None, 2)
