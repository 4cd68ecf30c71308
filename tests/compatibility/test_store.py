"""What a frozen release stored opens whole, and its races go on."""

import json

import pytest

from rainbow_race.rooms.verify import read_record, verify
from tests.compatibility.comparison import assert_holds
from tests.compatibility.frozen import RELEASES
from tests.compatibility.stage import finish, play, restored
from tests.support.servers import fetch
from tests.support.waiting import until

# A bot or a ghost plays on as soon as the server starts.
SERVER_PLAY = {"score", "best", "reserve", "status", "place", "time_ms", "winner", "outcome"}
SERVER_PLAY |= {"ends_at"}


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture
async def opened(release):
    async with restored(release, "store") as both:
        yield both


async def seated(stage, frozen, *names):
    people = []
    for name in names:
        seat = frozen["seats"][name]
        people.append(await stage.guest(token=seat["token"]))
        await people[-1].ask("join", room=seat["room"]["code"], role="racer")
    return people


async def play_to_win(racer, frozen):
    made = racer.all("board", player=racer.player)[-1]["n"]
    ack = await play(racer, frozen["deal"]["line"][made:], after=made)
    assert sum(ack["board"]["foundations"]) == 52


async def verified(stage, race):
    record = await stage.json(f"/api/races/{race}")
    verify(read_record(json.dumps(record).encode()))
    return record


def without(names, room):
    def kept(fields):
        return {name: value for name, value in fields.items() if name not in names}

    return kept(room) | {"seats": [kept(seat) for seat in room["seats"]]}


async def test_profiles_ratings_records_and_tables_read_the_same(opened):
    stage, frozen = opened
    for path, answer in frozen["answers"].items():
        assert_holds(answer, await stage.json(path), path=path)
        if path.startswith("/api/races/"):
            await verified(stage, answer["race"])


async def test_everyone_finds_their_name_seat_and_board(opened):
    stage, frozen = opened
    for name, seat in frozen["seats"].items():
        [person], was = await seated(stage, frozen, name), seat["room"]
        assert (person.player, person.name) == (seat["player"], seat["name"])
        plays_on = was["phase"] == "racing" and any(each["level"] for each in was["seats"])
        unsettled = {"connected"} | (SERVER_PLAY if plays_on else set())
        assert_holds(without(unsettled, was), person.room, path=name)
        assert_holds(seat["boards"], [m for m in person.received if "moves" in m], path=name)


async def test_a_race_in_progress_is_played_on_and_won(opened):
    stage, frozen = opened
    ahead, behind = await seated(stage, frozen, "ahead", "behind")
    caster = await stage.guest()
    await caster.ask("join", room=ahead.room["code"], role="spectator", key=frozen["caster_key"])
    await play(behind, ["restart"], after=11)
    await play_to_win(ahead, frozen)
    await caster.expect("board", player=ahead.player, n=len(frozen["deal"]["line"]))
    room = await finish(behind)
    assert (room["winner"], room["outcome"]) == (ahead.player, "finished")
    record = await verified(stage, room["race"])
    assert [move for _, move in record["racers"][0]["moves"]] == frozen["deal"]["line"]
    assert (await stage.json(f"/api/players/{ahead.player}"))["wins"] == 1


async def test_a_series_goes_on_from_its_score(opened):
    stage, frozen = opened
    leader, trailer = await seated(stage, frozen, "series leader", "series trailer")
    for racer in (leader, trailer):
        await racer.send("rematch")
    for racer in (leader, trailer):
        await racer.expect("room", phase="racing")
    await play(leader, frozen["deal"]["line"])
    room = await finish(trailer)
    assert [seat["wins"] for seat in room["seats"]] == [2, 0]
    assert room["series_winner"] == leader.player


async def test_a_quick_match_takes_its_first_move_and_is_rated(release):
    # Enough time has passed for the leader's moves to be at a human's pace, and so gain rating.
    async with restored(release, "store", ms_ago=4_000) as (stage, frozen):
        moved, unmoved = await seated(stage, frozen, "moved", "unmoved")
        await play(unmoved, ["d"])
        await unmoved.expect("room", where=lambda room: room["ends_at"] == room["clock_ends_at"])
        await play(moved, frozen["deal"]["line"][20:21], after=20)
        await finish(moved, unmoved)
        for racer, sign in ((moved, 1), (unmoved, -1)):
            profile = await stage.json(f"/api/players/{racer.player}")
            assert profile["rated_races"] == 1
            assert profile["rating"] - 1500 == unmoved.seat(racer)["rating_change"]
            assert (profile["rating"] - 1500) * sign > 0


async def test_a_quick_match_whose_first_move_never_came_is_called_off(release):
    async with restored(release, "store", ms_ago=21_000) as (stage, frozen):
        race = frozen["seats"]["unmoved"]["room"]["race"]

        async def is_recorded():
            return await stage.store.redis.exists(f"rr1:race:{race}")

        await until(is_recorded)
        with stage.after_the_delay():
            assert (await stage.json(f"/api/races/{race}"))["outcome"] == "called_off"
        [unmoved] = await seated(stage, frozen, "unmoved")
        assert (await unmoved.refused("seek"))["wait_ms"] > 0


async def test_ratings_go_on_from_where_they_stood(opened):
    stage, frozen = opened
    winner, loser = await seated(stage, frozen, "winner", "loser")
    before = frozen["answers"][f"/api/players/{winner.player}"]
    # Two so far apart in rating would wait long for each other, so the newcomer is given hers.
    rival = await stage.guest()
    profile = await stage.store.redis.hget(f"rr1:player:{winner.player}", "profile")
    await stage.store.redis.hset(f"rr1:player:{rival.player}", "profile", profile)
    for racer in (winner, rival):
        await racer.send("seek")
    for racer in (winner, rival):
        await racer.expect("room", phase="racing")
    await play(winner, ["d"])
    await play(rival, frozen["deal"]["line"])
    await finish(winner)
    leaders = (await stage.json("/api/leaderboard"))["players"]
    assert [each["player"] for each in leaders] == [rival.player, winner.player, loser.player]
    assert leaders[1]["rated_races"] == before["rated_races"] + 1
    assert leaders[1]["rating"] - before["rating"] == winner.seat()["rating_change"] < 0


async def test_a_daily_try_ends_in_the_table_and_a_second_try_does_not(opened):
    stage, frozen = opened
    first, second, racing = await seated(
        stage, frozen, "daily first", "daily second", "daily racing"
    )
    await second.send("rematch")
    room = await second.expect("room", phase="racing")
    assert not room["seats"][0]["first_try"]
    await play(second, frozen["deal"]["line"])
    await play_to_win(racing, frozen)
    for racer in (second, racing):
        assert (await racer.expect("room", phase="over"))["seed"] is None
    table = (await stage.json("/api/daily"))["today"]["table"]
    assert [row["player"] for row in table] == [first.player, racing.player, second.player]
    assert (await fetch(stage.server, f"/api/races/{racing.room['race']}")).status == 404


async def test_the_next_day_the_table_is_yesterdays(release):
    async with restored(release, "store", days_ago=1) as (stage, frozen):
        path = f"/api/daily?player={frozen['seats']['daily second']['player']}"
        was, tables = frozen["answers"][path]["today"], await stage.json(path)
        # The seed is out ten minutes into the day, so it may be either.
        assert tables["yesterday"]["seed"] in (was.pop("seed"), frozen["deal"]["seed"])
        assert_holds(was, tables["yesterday"])
        assert tables["today"]["table"] == []


async def test_a_ghost_plays_on_and_its_record_is_challenged_again(opened):
    stage, frozen = opened
    [challenger], newcomer = await seated(stage, frozen, "challenger"), await stage.guest()
    assert frozen["seats"]["challenger"]["room"]["seats"][1]["status"] == "racing"
    winner = frozen["seats"]["winner"]
    await newcomer.ask("challenge", race=winner["room"]["race"], racer=0)
    await newcomer.send("ready", ready=True)
    room = await newcomer.expect("room", phase="racing")
    assert (room["kind"], room["commitment"]) == ("ghost", winner["room"]["commitment"])
    await newcomer.expect("progress", player=room["seats"][1]["player"])
    await challenger.expect("room", outcome="finished")
    ghost = (await verified(stage, (await finish(challenger))["race"]))["racers"][1]
    assert (ghost["ghost_of"], ghost["place"]) == (winner["player"], 1)
    assert [move for _, move in ghost["moves"]] == frozen["deal"]["line"]


async def test_a_bot_plays_on(opened):
    stage, frozen = opened
    [rival], watcher = await seated(stage, frozen, "bot's rival"), await stage.guest()
    await watcher.ask("join", room=rival.room["code"], role="spectator")
    bot = rival.room["seats"][1]["player"]
    made = (await watcher.expect("board", player=bot))["n"]
    assert made
    await watcher.expect("board", player=bot, where=lambda board: board["n"] > made)
