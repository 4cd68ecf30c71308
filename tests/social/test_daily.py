import json

from rainbow_race.rooms.verify import read_record, verify
from rainbow_race.store import keys
from tests.server.test_secrets import cards_in
from tests.social.steps import profile_of, stop
from tests.support.servers import fetch
from tests.support.stored_rooms import secret_deal, solution_in
from tests.support.waiting import until
from tests.support.wire import begin

ONE_LONG_DAY = 10**13
"""So that no test runs over midnight."""


async def begin_try(racer):
    await racer.ask("daily")
    await begin(racer)
    return racer.room


async def tables(server, racer):
    return (await fetch(server, f"/api/daily?player={racer.player}")).json()


async def test_one_deal_a_day_and_only_first_tries_count(two_servers, store, guest):
    here, there = await two_servers(day=ONE_LONG_DAY)
    ada, ben, cy = await guest(here, "Ada"), await guest(there, "Ben"), await guest(there, "Cy")
    first = await begin_try(ada)
    assert (await tables(there, ada))["today"]["tried"]
    line = await solution_in(store, first["code"])
    await ada.play(*line[:-1])
    again = await begin_try(ada)
    await ada.play(*line)
    await ada.expect("room", phase="over")
    bens = await begin_try(ben)
    await ben.play(*line)
    won = await ben.expect("room", phase="over")
    assert first["commitment"] == again["commitment"] == bens["commitment"]
    assert [room["seats"][0]["first_try"] for room in (first, again, bens)] == [True, False, True]
    today = (await tables(here, ada))["today"]
    assert [(row["name"], row["best"], row["time_ms"]) for row in today["table"]] == [
        ("Ben", 52, won["seats"][0]["time_ms"]),
        ("Ada", 51, None),
    ]
    assert (today["players"], today["you"]["place"]) == (2, 2)
    assert not (await tables(here, cy))["today"]["tried"]
    assert (await profile_of(here, ada))["best_times"] == []


async def test_the_days_deal_is_withheld_from_everyone(two_servers, store, guest):
    here, there = await two_servers(day=ONE_LONG_DAY)
    ada, cy, caster = await guest(here), await guest(there), await guest(there)
    room = await begin_try(ada)
    seed, line = await secret_deal(store, room["code"])
    await ada.send("caster")
    key = (await ada.expect("caster"))["key"]
    await cy.ask("join", room=room["code"], role="spectator")
    await caster.ask("join", room=room["code"], role="spectator", key=key)
    assert (await ada.refused("hint"))["code"] == "not_allowed"
    await ada.play(*line)
    for viewer in (ada, cy, caster):
        await viewer.expect("room", phase="over", seed=None, solution=None)
        await viewer.sync()
    assert (await ada.refused("configure", settings={"boards": "live"}))["code"] == "not_allowed"
    assert (await cy.refused("challenge", race=room["race"]))["code"] == "no_such_room"
    for path in ("", "/analysis"):
        assert (await fetch(there, f"/api/races/{room['race']}{path}")).status == 404
    assert not cards_in([cy.received, caster.received])
    public = [await tables(there, ada), await profile_of(there, ada), ada.received, cy.received]
    assert seed not in json.dumps(public)


async def test_it_is_revealed_when_the_day_and_its_last_try_have_ended(two_servers, guest, clock):
    here, there = await two_servers()
    ada = await guest(here)
    room = await begin_try(ada)
    await stop(ada)
    await ada.expect("room", phase="over")
    assert room["revealed_at"] > room["clock_ends_at"]

    async def record():
        answer = await fetch(there, f"/api/races/{room['race']}")
        return answer.status == 200 and answer.body

    await ada.skip_past(clock, room["revealed_at"] - 60_000)
    assert not await record()
    await ada.skip_past(clock, room["revealed_at"])
    verify(read_record(await until(record)))
    assert (await begin_try(ada))["commitment"] != room["commitment"]
    assert ada.seat()["first_try"]


async def test_practice_after_midnight_never_spends_the_new_days_try(two_servers, guest, clock):
    here, _ = await two_servers()
    ada = await guest(here)
    await ada.skip_past(clock, (await tables(here, ada))["today"]["ends_at"])
    first = await begin_try(ada)
    await stop(ada)
    await ada.expect("room", phase="over")
    await ada.skip_past(clock, (await tables(here, ada))["today"]["ends_at"])
    for request, fields in (("rematch", {}), ("daily", {"date": first["date"]})):
        await ada.ask(request, **fields)
        await begin(ada)
        assert (ada.room["commitment"], ada.seat()["first_try"]) == (first["commitment"], False)
        await stop(ada)
        await ada.expect("room", phase="over")
    assert not (await tables(here, ada))["today"]["tried"]
    assert (await profile_of(here, ada))["practice"] == {"games": 2, "wins": 0}

    ben = await guest(here)
    await ben.ask("daily", date=first["date"])
    await begin(ben)
    assert not ben.seat()["first_try"]
    assert (await ben.refused("daily", date="2001-01-01"))["reason"] == "day_over"


async def test_another_tab_is_led_back_to_the_running_try(two_servers, guest):
    here, there = await two_servers(day=ONE_LONG_DAY)
    ada = await guest(here)
    early_tab, late_tab = await guest(there, token=ada.token), await guest(there, token=ada.token)
    await early_tab.ask("daily")
    room = await begin_try(ada)
    await ada.play("d")
    assert (await early_tab.refused("ready"))["reason"] == "try_running"
    assert (await late_tab.ask("daily"))["race"] == room["race"]
    await late_tab.expect("board", moves=["d"])


async def test_a_best_time_says_when_its_review_opens(two_servers, store, guest):
    here, _ = await two_servers(day=ONE_LONG_DAY)
    ada = await guest(here)
    room = await begin_try(ada)
    await ada.play(*await solution_in(store, room["code"]))
    await ada.expect("room", phase="over")
    [best] = (await profile_of(here, ada))["best_times"]
    assert (best["revealed_at"], best["expired"]) == (room["revealed_at"], False)
    await store.redis.delete(keys.record(room["race"]))
    assert (await profile_of(here, ada))["best_times"][0]["expired"]


async def test_a_rematch_that_cannot_be_dealt_says_why(two_servers, guest, clock):
    here, _ = await two_servers()
    ada = await guest(here)
    await begin_try(ada)
    await stop(ada)
    await ada.expect("room", phase="over")
    clock.advance(2 * 24 * 3_600_000)
    assert (await ada.refused("rematch"))["reason"] == "day_over"
    assert (ada.room["phase"], ada.room["dealing"], ada.seat()["ready"]) == ("lobby", False, False)
