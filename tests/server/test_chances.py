"""Who is told the chances and the story, and when."""

import pytest

from rainbow_engine import Game
from tests.support.vectors import winning_game
from tests.support.wire import begin, start_race

SEED, WIN = winning_game()


def first_move_after_which(condition):
    game = Game.deal("rainbow", SEED)
    return next(n for n, move in enumerate(WIN, 1) if condition((game := game.play(move)).position))


LAST_PASS = first_move_after_which(lambda position: position.redeals == 0)
EMPTIED = first_move_after_which(lambda position: not position.reserve)


@pytest.fixture
async def server(serve):
    return await serve(move_burst=1000)


def after(racer, n):
    return lambda chances: chances["outlooks"].get(racer.player, {}).get("n") == n


def told(viewer):
    return [(e["player"], e["kind"]) for story in viewer.all("story") for e in story["events"]]


async def test_chances_go_to_spectators_and_racers_who_are_done(serve, guest, server, ada, ben, cy):
    code = await start_race(ada, ben, cy, seed=SEED)
    race, watcher = ada.room["race"], await guest(await serve())
    await watcher.ask("join", room=code, role="spectator")
    await cy.ask("stop", race=race)
    await ada.play(*WIN[:-10])
    for viewer in (watcher, cy):
        message = await viewer.expect("chances", race=race, where=after(ada, len(WIN) - 10))
        chances, outlook = message["chances"], message["outlooks"][ada.player]
        assert chances[ada.player] > 0.9 > 0.1 > chances[ben.player] >= chances[cy.player] == 0
        assert sum(chances.values()) <= 1
        assert outlook["this_try"] == 1
        assert outlook["moves_left"] <= 10

    latecomer = await guest(server)
    await latecomer.ask("join", room=code, role="spectator")
    assert latecomer.all("chances", race=race)
    await ben.sync()
    assert not ada.all("chances") + ben.all("chances") + ada.all("story") + ben.all("story")

    await ada.play(*WIN[-10:])
    await ben.ask("stop", race=race)
    await watcher.expect("chances", chances={ada.player: 1, ben.player: 0, cy.player: 0})

    for racer in (ada, ben, cy):
        await racer.ask("rematch")
        racer.received.clear()
    second = await watcher.expect("chances", where=lambda message: message["race"] != race)
    assert len(set(second["chances"].values())) == 1


async def test_a_hidden_race_tells_only_its_caster_what_the_boards_would(guest, server, ada, ben):
    code = await start_race(ada, seed=SEED, boards="hidden")
    await ada.send("caster")
    caster, key = await guest(server), (await ada.expect("caster"))["key"]
    await caster.ask("join", room=code, role="spectator", key=key)
    await ben.ask("join", room=code, role="spectator")
    await ada.play(*WIN[:-1])
    await caster.expect("chances", where=after(ada, len(WIN) - 1))
    await ada.play(WIN[-1])
    await caster.expect("chances", chances={ada.player: 1})
    await ben.sync()
    assert not ben.all("chances")
    assert told(ben) == [(ada.player, "emptied_reserve")]
    assert set(told(caster)) == {(ada.player, "emptied_reserve"), (ada.player, "last_pass")}


async def test_the_daily_deal_has_no_chances(guest, server, ada, ben, cy):
    await ada.ask("daily")
    await begin(ada)
    await ben.ask("join", room=ada.room["code"], role="spectator")
    other = await guest(server)
    await other.ask("join", room=await start_race(cy), role="spectator")
    for _ in range(2):
        await other.expect("chances")
    await ben.sync()
    assert not ben.all("chances")


async def test_delayed_chances_and_story_are_as_late_as_the_boards(clock, ada, ben, cy):
    code = await start_race(ada, ben, seed=SEED, boards="delayed")
    await cy.ask("join", room=code, role="spectator")
    await ada.play(*WIN[:5])
    clock.advance(31_000)
    await ada.play(*WIN[5:EMPTIED])
    first = await cy.expect("chances", where=after(ada, 5))
    assert first["ms"] <= await cy.now() - cy.room["starts_at"] - 30_000
    assert not told(cy)
    clock.advance(31_000)
    await cy.expect("chances", where=after(ada, EMPTIED))
    assert (ada.player, "emptied_reserve") in told(cy)
    shown = None
    for message in cy.received:
        if message["type"] == "board" and message["player"] == ada.player:
            shown = message["n"]
        elif message["type"] == "chances":
            assert message["outlooks"][ada.player]["n"] <= shown


async def test_a_milestone_is_told_once_a_try_and_a_latecomer_gets_them_all(
    guest, server, ada, ben
):
    code = await start_race(ada, seed=SEED)
    await ben.ask("join", room=code, role="spectator")
    again = ["undo", WIN[LAST_PASS - 1]]
    await ada.play(*WIN[:LAST_PASS], *again, *WIN[LAST_PASS:EMPTIED], "restart", *WIN[:LAST_PASS])
    await ben.expect("board", n=ada.n)
    latecomer = await guest(server)
    await latecomer.ask("join", room=code, role="spectator")
    await ben.sync()
    kinds = ["last_pass", "emptied_reserve", "restarted", "last_pass"]
    assert told(ben) == told(latecomer) == [(ada.player, kind) for kind in kinds]


async def test_an_opponent_learns_of_restarts_and_heights_but_no_suits(guest, server, ada, ben):
    code = await start_race(ada, ben, seed=SEED)
    await ada.play("d", "restart")
    await ben.expect("progress", restarts=1, score=1)
    foundations = (await ada.play(*WIN[:100]))["board"]["foundations"]
    heights = sorted(foundations, reverse=True)
    assert heights != foundations
    await ben.expect("progress", heights=heights)
    again = await guest(server, token=ben.token)
    await again.ask("join", room=code)
    assert (again.seat(ada)["heights"], again.seat(ada)["restarts"]) == (heights, 1)
