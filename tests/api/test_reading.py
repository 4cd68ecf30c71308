"""The public GET routes: what they show, how late, and to which sites."""

from tests.api.steps import create, short_race
from tests.events.steps import SEED, WIN, run_to
from tests.social.steps import profile_of, quick_match
from tests.support.servers import fetch
from tests.support.stored_rooms import fill_match_pool, solution_in
from tests.support.waiting import until
from tests.support.wire import begin, start_race

HOUR = 3_600_000


async def room_at(server, code):
    return (await fetch(server, f"/api/rooms/{code}")).json()


async def test_a_room_is_what_a_spectator_is_sent(server, serve, guest):
    ada, watcher = await guest(server, "Ada"), await guest(server)
    code = (await short_race(ada))["code"]
    sent = await watcher.ask("join", room=code, role="spectator")
    assert await room_at(server, f"{code[:3].lower()}%20{code[3:]}") == sent
    elsewhere = await room_at(await serve(), code)
    assert elsewhere | {"spectators": 1} == sent


async def test_no_route_gives_a_delayed_result_before_spectators_see_it(serve, guest, clock):
    server, other = await serve(delay=HOUR), await serve(delay=HOUR)
    ada = await guest(server, "Ada")
    await short_race(ada)
    before = await profile_of(server, ada)
    code = await start_race(ada, seed=SEED, boards="delayed", public=True)
    await ada.play(*WIN)
    race = (await ada.expect("room", phase="over"))["race"]
    await ada.ask("configure", settings={"seconds": 60})
    for place in (server, other):
        room = await room_at(place, code)
        assert (room["phase"], room["winner"], room["seed"]) == ("racing", None, None)
        assert (room["delay"], room["seats"][0]["score"]) == (HOUR, 1)
        [listed] = (await fetch(place, "/api/rooms")).json()["rooms"]
        assert listed["phase"] == "racing"
        assert await profile_of(place, ada) == before
    for seed, races in ((SEED, 2), ("guess%ff", 1)):
        assert (await fetch(other, f"/api/players/{ada.player}?seed={seed}")).json()[
            "races"
        ] == races
    clock.advance(HOUR)
    assert (await room_at(other, code))["last_race"] == race

    async def listed_phases():
        return [room["phase"] for room in (await fetch(other, "/api/rooms")).json()["rooms"]]

    assert await until(listed_phases) == ["lobby"]
    after = await profile_of(other, ada)
    assert (after["races"], after["recent"][0]["race"]) == (2, race)


async def test_the_list_keeps_a_quick_matchs_old_ratings_until_spectators_see_the_end(
    serve, store, guest, clock
):
    await fill_match_pool(store, 1)
    server = await serve(delay=HOUR)
    ada, ben = await guest(server, "Ada"), await guest(server, "Ben")
    await quick_match(ada, ben)

    async def listed():
        return (await fetch(server, "/api/rooms")).json()["rooms"]

    before = await until(listed)
    await ada.play(*await solution_in(store, ada.room["code"]))
    await run_to(ben, 1)
    ratings = [seat["rating"] for seat in (await ada.expect("room", phase="over"))["seats"]]
    assert await listed() == before
    clock.advance(HOUR)
    [after] = await until(listed)
    assert [seat["rating"] for seat in after["seats"]] == ratings
    assert ratings != [seat["rating"] for seat in before[0]["seats"]]


async def test_a_hidden_race_shows_scores_and_no_seed(server, guest):
    ada = await guest(server)
    code = (await create(server, seats=1, boards="hidden", seed=SEED))["code"]
    await ada.ask("join", room=code)
    await begin(ada)
    await ada.play(*WIN[:-1])
    room = await room_at(server, code)
    assert (room["seats"][0]["score"], room["seed"], room["solution"]) == (51, None, None)


async def test_wrong_and_ended_codes_are_404_and_count_towards_the_limit(serve, guest):
    server = await serve(per_address=4)
    ada = await guest(server)
    old = (await ada.ask("create"))["code"]
    new = (await ada.ask("new_links"))["code"]
    event = (await create(server, "events"))["code"]
    assert (await room_at(server, event))["page"] == f"e/{event}"
    for _ in range(15):
        assert (await room_at(server, new))["code"] == new
    answers = [await fetch(server, f"/api/rooms/{code}") for code in [old, "%ff", "AAAAAA"] * 6]
    assert [answer.status for answer in answers[:3]] == [404] * 3
    assert (answers[-1].status, answers[-1].json()["reason"]) == (429, "too_many_wrong_codes")


async def test_any_site_may_read_public_routes_and_no_others(server):
    async def allowed(path, method="GET"):
        answer = await fetch(server, path, method, {"Origin": "https://club.test"})
        return answer.headers.get("Access-Control-Allow-Origin")

    for path in ("/api/rooms", "/api/rooms/AAAAAA", "/api/daily", "/api/openapi.json"):
        assert [await allowed(path), await allowed(path, "OPTIONS")] == ["*", "*"]
    for path in ("/api/identity/read", "/metrics", "/"):
        assert [await allowed(path), await allowed(path, "OPTIONS")] == [None, None]
    assert await allowed("/api/rooms", "POST") is None
