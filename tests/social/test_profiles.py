import asyncio

from rainbow_race.cli import main
from rainbow_race.rooms.verify import read_record, verify
from tests.social.steps import profile_of, stop
from tests.support.servers import fetch
from tests.support.stored_rooms import solution_in
from tests.support.wire import start_race


async def win(store, racer, *others, hint=False, **settings):
    code = await start_race(racer, *others, **settings)
    line = await solution_in(store, code)
    if hint:
        await racer.ask("hint")
    await racer.play(*line)
    for other in others:
        await stop(other)
    return await racer.expect("room", phase="over")


async def test_a_profile_has_wins_recent_races_and_only_unaided_best_times(
    two_servers, store, guest
):
    here, there = await two_servers()
    ada, ben = await guest(here, "Ada"), await guest(there, "Ben")
    hinted = await win(store, ada, hint=True)
    await start_race(ada, seed=hinted["seed"])
    await ada.play(*hinted["solution"])
    await ada.expect("room", phase="over")
    assert (await profile_of(there, ada))["best_times"] == []
    fair = await win(store, ada, ben)
    profile = await profile_of(there, ada)
    assert (profile["name"], profile["races"], profile["wins"]) == ("Ada", 3, 1)
    assert profile["practice"] == {"games": 2, "wins": 2}
    assert [(t["race"], t["time_ms"]) for t in profile["best_times"]] == [
        (fair["race"], fair["seats"][0]["time_ms"])
    ]
    assert [race["race"] for race in profile["recent"]][::2] == [fair["race"], hinted["race"]]
    assert ada.token not in str(profile)
    assert (await fetch(here, "/api/players/*")).status == 404


async def test_deleting_oneself_leaves_anonymous_records_that_verify(two_servers, store, guest):
    here, there = await two_servers()
    ada, ben = await guest(here, "Ada Secret"), await guest(there, "Ben")
    race = (await win(store, ada, ben))["race"]
    await ben.ask("challenge", race=race, racer=0)
    await ben.send("ready")
    await ben.expect("room", phase="racing")
    await ben.send("rematch")
    haunted = (await ben.expect("room", phase="over"))["race"]
    other_device = await guest(there, token=ada.token)
    await ada.send("forget")
    await ada.expect("forgotten")
    assert await other_device.close_code() == 1012
    for each in (race, haunted):
        body = (await fetch(there, f"/api/races/{each}")).body
        assert b"Ada Secret" not in body
        assert ada.player.encode() not in body
        assert {racer.name for racer in read_record(body).racers} == {"Anonymous", "Ben"}
        verify(read_record(body))
        assert await store.redis.pttl(f"rr1:race:{each}") > 0
    assert not await store.redis.keys(f"*{ada.player}*")
    assert (await guest(here, token=ada.token)).player != ada.player


async def test_the_operator_finds_renames_and_removes_a_player(two_servers, store, guest, capsys):
    here, there = await two_servers()
    rude = await guest(here, "Rude Name")
    race = (await win(store, rude))["race"]

    async def operate(*words):
        return await asyncio.to_thread(main, ["player", *words, "--redis-url", store.url])

    async def recorded_name():
        return (await fetch(there, f"/api/races/{race}")).json()["racers"][0]["name"]

    assert await operate("find", " rude  NAME") == 0
    assert capsys.readouterr().out == f"{rude.player} 'Rude Name'\n"
    assert await operate("rename", f"{here.url}/player/{rude.player}", "Polite") == 0
    assert await rude.close_code() == 1012
    back = await guest(there, "Rude Name", token=rude.token)
    assert back.name == await recorded_name() == "Polite"
    assert (await back.refused("rename", name="Rude Name"))["code"] == "not_allowed"
    assert await operate("remove", rude.player.upper()) == 0
    assert await recorded_name() == "Anonymous"
    assert await operate("remove", rude.player) == 1
