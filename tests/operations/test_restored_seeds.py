"""A restored store deals no seed that was revealed after its backup."""

import pytest

from tests.events.steps import Crowd, latest, run_to
from tests.operations.chores import SEED, UNHURRIED, WIN, rejoin
from tests.operations.test_backup import operate
from tests.social.steps import profile_of, quick_match, stop
from tests.social.test_recorded import make_run, seek
from tests.support.servers import fetch, running_server
from tests.support.stored_rooms import fill_match_pool, secret_deal, solution_in, stock_pools
from tests.support.stores import Store
from tests.support.wire import begin, start_race


@pytest.fixture
async def store(cleanup):
    return await stock_pools(await cleanup.enter_async_context(Store()))


@pytest.fixture
async def server(serve):
    return await serve(deal_pool=1, first_move=600_000, **UNHURRIED)


@pytest.fixture
def restore(store, cleanup, serve, tmp_path):
    """A server on a copy of the store, taken now."""

    async def copy(*flags):
        target = await cleanup.enter_async_context(Store())
        assert await operate("backup", tmp_path / "backup", store.url) == 0
        assert await operate("restore", tmp_path / "backup", target.url, *flags) == 0
        restored = await serve(redis_url=target.url, deal_pool=1, **UNHURRIED)
        restored.store = target
        return restored

    return copy


async def back_in(server, guest, racer):
    again = await guest(server, token=racer.token)
    await again.ask("join", room=racer.room["code"], role="racer")
    return again


async def test_a_race_is_called_off_and_what_was_over_is_kept(server, store, guest, restore):
    ada, ben = await guest(server, "Ada"), await guest(server, "Ben")
    code = await start_race(ada, ben, series=2)
    await ada.play(*await solution_in(store, code))
    await stop(ben)
    record = f"/api/races/{(await ada.expect('room', phase='over'))['race']}"
    await begin(ada, ben)
    await ada.play("d")
    live, restored = ada.room["commitment"], await restore()

    assert (await fetch(restored, record)).body == (await fetch(server, record)).body
    assert await profile_of(restored, ada) == await profile_of(server, ada)
    ada, ben = await back_in(restored, guest, ada), await back_in(restored, guest, ben)
    assert (ben.room["phase"], ben.room["host"]) == ("lobby", ada.player)
    assert [seat["wins"] for seat in ben.room["seats"]] == [1, 0]
    await begin(ada, ben)
    assert ada.room["commitment"] != live
    await ada.play("d")


async def test_a_countdown_a_match_and_a_chosen_seed_are_not_dealt(serve, guest, restore, capsys):
    server = await serve(deal_pool=1, countdown=600_000)
    chooser, counting, *seekers = [await guest(server) for _ in range(4)]
    await chooser.ask("create", settings={"seats": 1, "seed": SEED})
    await counting.ask("create", settings={"seats": 1, "seed": SEED})
    await counting.send("ready", ready=True)
    for seeker in seekers:
        await seeker.send("seek")
    for racer in (counting, *seekers):
        await racer.expect("room", phase="countdown")
    restored = await restore()
    assert "Races called off: 2" in capsys.readouterr().out
    for racer in (chooser, counting):
        await begin(racer := await back_in(restored, guest, racer))
        assert (await secret_deal(restored.store, racer.room["code"]))[0] != SEED
    room = (await back_in(restored, guest, seekers[0])).room
    assert (room["phase"], room["kind"]) == ("lobby", "plain")


async def test_a_match_that_was_on_rates_nobody(server, guest, restore):
    ada, ben = await guest(server), await guest(server)
    await quick_match(ada, ben)
    for racer in (ada, ben):
        await racer.play("d")
    restored = await restore()
    assert (await back_in(restored, guest, ada)).room["phase"] == "lobby"
    assert (await profile_of(restored, ada))["races"] == 0


async def test_nobody_is_given_a_run_that_was_waiting_or_being_made(
    server, store, guest, clock, restore
):
    await fill_match_pool(store, 4)
    ada = await guest(server)
    waiting = await make_run(ada, clock)
    await seek(ada)
    await ada.play("d")
    restored = await restore()
    clock.advance(3_600_000)
    for token in (None, ada.token):
        await (racer := await guest(restored, token=token)).send("seek", recorded=True)
        room = await racer.expect("room", kind="recorded")
        assert len(room["seats"]) == 1
        assert room["commitment"] != waiting["commitment"]


async def test_the_daily_deal_is_still_secret_so_a_try_goes_on(server, guest, restore):
    ada = await guest(server)
    await ada.ask("daily")
    await begin(ada)
    await ada.play("d")
    restored = await restore()
    await (again := await rejoin(guest, restored, ada)).play("d")
    await stop(again)
    await again.expect("room", phase="over", commitment=ada.room["commitment"])
    assert (await fetch(restored, "/api/daily")).json()["today"]["players"] == 1


@pytest.mark.parametrize("played", [0, 1])
async def test_an_events_round_is_played_again_on_another_deal(server, guest, restore, played):
    crowd = Crowd(await guest(server), lambda *name: guest(server, *name))
    await crowd.create({"rounds": 2, "break_seconds": 600, "seeds": [SEED, SEED]})
    for _ in range(9):
        await crowd.enter()
    for _ in range(played):
        await crowd.race(*[2] * 9)
    heats, standings = await crowd.start(), await crowd.standings(server, "player", "points")
    for racer, heat in zip(crowd.entrants, heats, strict=True):
        if heat["code"] == heats[0]["code"]:
            await run_to(racer, 3)
    restored = await restore()

    again = Crowd(None, lambda name, **hello: guest(restored, name, **hello))
    again.code = crowd.code
    again.organiser = await again.join(token=crowd.organiser.token)
    event = latest(again.organiser)
    assert (event["round"], event["paused"], event["next_at"]) == (played, True, None)
    assert await again.standings(restored, "player", "points") == standings
    for entrant in crowd.entrants:
        await again.enter(token=entrant.token)
    assert (await again.race(*[1] * 9))["round"] == played + 1
    assert again.entrants[0].room["commitment"] != heats[0]["commitment"]


async def test_a_scheduled_event_keeps_its_time_but_not_its_seeds(server, guest, restore):
    crowd = Crowd(organiser := await guest(server), None)
    starts_at = await organiser.now() + 3_600_000
    await crowd.create({"rounds": 1, "seeds": [SEED], "starts_at": starts_at})
    await (again := await guest(await restore())).send("join_event", event=crowd.code)
    event = await again.expect("event")
    assert (event["next_at"], event["paused"], event["custom"]) == (starts_at, False, False)


async def test_a_race_resumes_only_from_a_backup_taken_with_no_server(
    store, guest, restore, tmp_path, capsys
):
    async with running_server(redis_url=store.url, deal_pool=1) as server:
        await start_race(ada := await guest(server), seed=SEED)
        await ada.play(*WIN[:5])
        assert await operate("backup", tmp_path / "live", store.url) == 0
    assert await operate("restore", tmp_path / "live", store.url, "--resume") == 1
    assert "A server was running" in capsys.readouterr().err
    await (await rejoin(guest, await restore("--resume"), ada)).play(WIN[5])
