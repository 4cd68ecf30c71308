"""Who may see which cards, and when."""

import json
import re

import pytest

from rainbow_engine import VARIANTS, Game
from rainbow_engine.ahead import cards_ahead
from tests.support.playouts import wander
from tests.support.servers import fetch
from tests.support.vectors import winning_game
from tests.support.waiting import until
from tests.support.wire import begin, start_race

SEED, WIN = winning_game()
DEAL = Game.deal("rainbow", SEED)


def cards_in(value):
    return set(re.findall(r'"([A2-9TJQK][CDHS])"', json.dumps(value)))


async def test_nothing_sent_holds_the_seed_or_a_card_unseen(guest, server, ada, ben, cy):
    code = await start_race(ada, ben, seed=SEED, public=True)
    race, moves = ada.room["race"], [*WIN[:15], "undo", "restart", "d"]
    await cy.ask("join", room=code, role="spectator")
    await ada.play(*moves)
    await ada.refused("move", race=race, n=ada.n + 1, move="t1>t1")
    again = await guest(server, token=ada.token)
    await again.ask("join", room=code, role="racer")
    await cy.expect("board", n=len(moves))
    await ben.sync()
    paths = ["/api/rooms", f"/api/races/{race}", f"/r/{code}", "/metrics"]
    answers = [(await fetch(server, path)).body.decode() for path in paths]
    seen = set(DEAL.play_all(moves).seen())
    assert code in answers[0]
    assert cards_in(ben.received) == set(DEAL.seen())
    assert cards_in(again.received) == seen == cards_in(ada.received)
    assert cards_in(cy.received) <= seen
    assert SEED not in json.dumps(
        [ada.received, again.received, ben.received, cy.received, answers]
    )


def turned_by(game, moves):
    """The face-down cards that these moves bring face up, by playing them."""
    position = game.position
    face_down = {*position.stock, *position.reserve[:-1]}
    return cards_in(game.play_all(moves).view()) & face_down


def allowed_ahead(game):
    cards = set().union(*(turned_by(game, [move]) for move in game.legal_moves()))
    draws = []
    while len(draws) < 4 and game.play_all(draws).position.stock:
        draws.append("d")
    return cards | turned_by(game, draws)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_cards_ahead_are_those_that_one_move_or_four_draws_would_turn(variant):
    games = [game for seed in range(4) for game in wander(variant, seed, 150)]
    for game in games:
        if game.position.stock or game.position.reserve:
            assert cards_in(cards_ahead(game.position)) == allowed_ahead(game)
    assert {cards_ahead(game.position)["reserve"] is None for game in games} == {True, False}


@pytest.mark.parametrize("variant", VARIANTS)
async def test_a_racer_who_asks_gets_the_cards_ahead_and_no_others(serve, guest, variant):
    here, there = await serve(move_burst=1000), await serve()
    (seed, win), ben, cy = winning_game(variant), await guest(here), await guest(there, ahead=True)
    ada = await guest(here, ahead=True)
    code = await start_race(ada, ben, seed=seed, variant=variant)
    race, moves = ada.room["race"], [*win[:25], "undo", "undo", "restart", *win[:30]]
    await ada.play(*moves[:20])
    # A spectator on another process, then one on this: each takes the move by another path.
    await cy.ask("join", room=code, role="spectator")
    await ada.play(*moves[20:40])
    await (await guest(here)).ask("join", room=code, role="spectator")
    await ada.play(*moves[40:])
    await ada.ask("move", race=race, n=1, move=moves[0])
    await ada.refused("move", race=race, n=ada.n + 1, move="t1>t1")
    await ada.expect("board")
    again = await guest(there, token=ada.token, ahead=True)
    await again.ask("join", room=code)
    await cy.expect("board", n=len(moves))
    await ben.play("d")

    deal = Game.deal(variant, seed)
    own = [m for m in ada.received + again.received if m["type"] in ("ack", "board")]
    assert len(own) == len(moves) + 4
    for message in own:
        game, ahead = deal.play_all(moves[: message["n"]]), message.pop("ahead")
        assert cards_in(ahead) == allowed_ahead(game)
        assert ahead["stock"] == list(game.position.stock[: len(ahead["stock"])])
        assert cards_in(message) <= set(game.seen())
    seen = set(deal.play_all(moves).seen())
    assert cards_in([ada.received, again.received]) == seen
    assert cards_in(cy.received) <= seen
    assert cards_in(ben.received) == set(deal.play("d").seen())
    assert not any("ahead" in message for message in ben.received + cy.received)


async def test_no_card_is_sent_ahead_without_undo_or_to_a_racer_who_is_done(guest, server, ben):
    ada = await guest(server, ahead=True)
    await start_race(ada, seed=SEED, undo=False)
    await ada.play("d")
    assert not any("ahead" in message for message in ada.received)
    await ada.ask("leave")
    code = await start_race(ada, ben, seed=SEED)
    await ada.ask("stop", race=ada.room["race"])
    again = await guest(server, token=ada.token, ahead=True)
    await again.ask("join", room=code)
    assert again.all("board", player=ada.player)[0]["ahead"] == {"stock": [], "reserve": None}


async def test_a_racer_cannot_watch_until_done_and_then_does(ada, ben):
    code = await start_race(ada, ben)
    await ada.play("d")
    assert (await ben.refused("join", room=code, role="spectator"))["code"] == "not_allowed"
    assert not ben.all("board", player=ada.player)
    await ben.send("stop", race=ben.room["race"])
    await ben.expect("board", player=ada.player, n=1)
    await ada.play("d")
    await ben.expect("board", player=ada.player, n=2, move="d")


async def test_hidden_boards_show_progress_and_no_card_until_the_end(guest, server, ada, ben, cy):
    code = await start_race(ada, ben, seed=SEED, boards="hidden")
    await cy.ask("join", room=code, role="spectator")
    await ben.ask("stop", race=ben.room["race"])
    await ada.play(*WIN[:-1])
    late = await guest(server)
    await late.ask("join", room=code, role="spectator")
    await cy.expect("progress", score=51)
    await ben.expect("progress", score=51)
    assert not cards_in([cy.received, late.received])
    assert not ben.all("board", player=ada.player)
    await ada.play(WIN[-1])
    for viewer in (cy, late, ben):
        await viewer.expect("board", player=ada.player, n=len(WIN))


async def test_delayed_boards_hold_everything_back_from_late_arrivals_too(serve, guest):
    settings = {"delay": 3_600_000, "move_burst": 1000}
    here, there = await serve(**settings), await serve(**settings)
    ada, ben, early, late = [await guest(server) for server in (here, here, here, there)]
    code = await start_race(ada, ben, seed=SEED, boards="delayed")
    await early.ask("join", room=code, role="spectator")
    await ben.ask("stop", race=ben.room["race"])
    await ada.play(*WIN[:-1])
    await ben.sync()
    assert not ben.all("board", player=ada.player)
    await ada.play(WIN[-1])
    await ada.expect("room", phase="over")
    await ada.ask("rematch")
    await late.ask("join", room=code, role="spectator")
    await early.sync()
    for viewer in (early, late):
        assert {message["type"] for message in viewer.received} == {"welcome", "room"}
        assert (viewer.room["phase"], viewer.room["winner"]) == ("racing", None)
        assert [(s["score"], s["status"]) for s in viewer.room["seats"]] == [(1, "racing")] * 2


async def test_delayed_boards_arrive_whole_and_in_order(serve, guest):
    server = await serve(delay=700, move_burst=1000)
    ada, cy = await guest(server), await guest(server)
    code = await start_race(ada, seed=SEED, boards="delayed")
    await cy.ask("join", room=code, role="spectator")
    await ada.play(*WIN)
    room = await cy.expect("room", phase="over", winner=ada.player, delay=700)
    assert await cy.now() + 50 >= room["ends_at"] + 700
    assert [board["n"] for board in cy.all("board")] == list(range(len(WIN) + 1))


@pytest.mark.parametrize("boards", ["hidden", "delayed"])
async def test_a_casters_key_sees_boards_live(ada, ben, boards):
    code = await start_race(ada, boards=boards)
    await ada.send("caster")
    key = (await ada.expect("caster"))["key"]
    wrong = await ben.refused("join", room=code, role="spectator", key=key + "x")
    assert wrong["code"] == "not_allowed"
    await ben.ask("join", room=code, role="spectator", key=key)
    await ada.play("d")
    await ben.expect("board", n=1)
    assert key not in json.dumps(ben.received)


async def test_a_late_spectator_gets_the_scores_so_far_and_is_counted(ada, ben):
    code = await start_race(ada, seed=SEED)
    ack = await ada.play(*WIN[:60])
    await ben.ask("join", room=code, role="spectator")
    scores = (await ben.expect("history"))["scores"][ada.player]
    assert [score for _, score in scores] == list(range(1, sum(ack["board"]["foundations"]) + 1))
    await ada.expect("room", spectators=1)


async def test_a_crowd_too_big_for_one_turn_all_see_the_end(guest, server, ada):
    code = await start_race(ada, seed=SEED)
    crowd = [await guest(server) for _ in range(50)]
    for one in crowd:
        await one.ask("join", room=code, role="spectator")
    for n, move in enumerate(WIN, 1):
        await ada.send("move", race=ada.room["race"], n=n, move=move)
    await until(lambda: all(one.room["phase"] == "over" for one in crowd))
    for one in crowd:
        numbers = [board["n"] for board in one.all("board")]
        assert numbers == sorted(set(numbers))
        assert numbers[-1] == len(WIN)


async def test_a_watching_host_who_has_seen_a_delayed_result_is_answered_at_once(serve, guest):
    server = await serve(delay=1000)
    host, ada, ben = [await guest(server) for _ in range(3)]
    code = (await host.ask("create", role="spectator", settings={"boards": "delayed"}))["code"]
    for racer in (ada, ben):
        await racer.ask("join", room=code)
    await begin(ada, ben)
    for racer in (ada, ben):
        await racer.ask("stop", race=racer.room["race"])
    await host.expect("room", phase="over")
    await ben.ask("leave")
    assert (await host.ask("configure", settings={"seconds": 99}))["settings"]["seconds"] == 99
