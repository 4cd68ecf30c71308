"""A result reaches the record, the profiles and the mode once, wherever its server dies."""

from itertools import count

from rainbow_race.rooms.verify import read_record, verify
from tests.social.steps import profile_of, quick_match, stop
from tests.support.servers import fetch, running_server
from tests.support.store_proxy import StoreProxy
from tests.support.stored_rooms import fill_match_pool, solution_in
from tests.support.waiting import until

DOOMED = {"pulse": 60_000, "deal_pool": 0, "countdown": 0}


async def dies_while_ending(proxy, last_racer, commands):
    """Let that many commands follow the last stop. False if the race was over in fewer."""
    sent = []

    def enough(command):
        if sent or b'"stop"' in command:
            sent.append(command)
        return len(sent) > commands

    proxy.cut_after = enough
    await stop(last_racer)
    await until(lambda: proxy.is_cut or last_racer.room["phase"] == "over")
    return proxy.is_cut


async def record_once_over(server, watcher, code):
    await watcher.ask("join", room=code, role="spectator")
    await until(lambda: watcher.room["phase"] == "over")
    record = read_record((await fetch(server, f"/api/races/{watcher.room['race']}")).body)
    verify(record)
    return record


async def test_a_match_is_rated_once_wherever_its_server_dies(store, serve, guest, clock):
    await fill_match_pool(store, 30)
    survivor = await serve(pulse=50, delay=0, deal_pool=0)
    for commands in count():
        async with (
            StoreProxy(store, f"proxy{commands}") as proxy,
            running_server(redis_url=proxy.url, clock=clock, delay=0, **DOOMED) as doomed,
        ):
            ada, ben = await guest(doomed), await guest(doomed)
            await quick_match(ada, ben)
            line = await solution_in(store, ada.room["code"])
            await ben.play("d")
            await ada.play(*line[: next(n for n, move in enumerate(line, 1) if move[-1] == "f")])
            clock.advance(5000)  # Or she has moved too fast to gain.
            await ada.play("d")
            await ben.ask("stop", race=ben.room["race"])
            died = await dies_while_ending(proxy, ada, commands)
        record = await record_once_over(survivor, await guest(survivor), ada.room["code"])
        changes = {racer.player: racer.rating_change for racer in record.racers}
        assert changes[ada.player] > 0 > changes[ben.player]
        for racer in (ada, ben):
            profile = await profile_of(survivor, racer)
            assert profile["rating"] == 1500 + changes[racer.player]
            assert (profile["races"], profile["rated_races"], len(profile["recent"])) == (1, 1, 1)
        if not died:
            break
    assert commands > 6


async def test_a_daily_try_is_entered_once_wherever_its_server_dies(store, serve, guest, clock):
    survivor = await serve(pulse=50, day=10**13)
    for commands in count():
        async with (
            StoreProxy(store, f"proxy{commands}") as proxy,
            running_server(redis_url=proxy.url, clock=clock, day=10**13, **DOOMED) as doomed,
        ):
            ada = await guest(doomed)
            await ada.ask("daily")
            await ada.send("ready")
            await ada.expect("board")
            await ada.play("d")
            died = await dies_while_ending(proxy, ada, commands)

        async def entered(player=ada.player):
            today = (await fetch(survivor, f"/api/daily?player={player}")).json()["today"]
            return today["you"] and today

        # Nobody opens the room: its timer alone must bring the survivor to it.
        assert (await until(entered))["players"] == commands + 1
        assert (await profile_of(survivor, ada))["races"] == 1
        if not died:
            break
    assert commands > 6
