import asyncio

import pytest

from rainbow_engine import VARIANTS, Game, commitment
from tests.support.servers import fetch
from tests.support.vectors import winning_game
from tests.support.wire import begin, gather_in_room, start_race

SEED, WIN = winning_game()


@pytest.mark.parametrize("variant", VARIANTS)
async def test_a_race_is_won_and_everyone_learns_it(server, ada, ben, cy, variant):
    seed, moves = winning_game(variant)
    code = await start_race(ada, ben, variant=variant, seed=seed)
    await cy.ask("join", room=code, role="spectator")
    ack = await ada.play(*moves)
    assert ack["board"]["foundations"] == [13] * 4
    for viewer in (ada, ben, cy):
        room = await viewer.expect("room", winner=ada.player)
        assert (room["phase"], room["seed"]) == ("racing", None)
    await ben.ask("stop", race=room["race"])
    for viewer in (ada, ben, cy):
        room = await viewer.expect("room", phase="over")
        assert [seat["place"] for seat in room["seats"]] == [1, 2]
        assert (room["seed"], room["commitment"]) == (seed, commitment(seed))
    assert ben.all("progress", player=ada.player)[-1]["score"] == 52
    assert cy.all("board", player=ada.player)[-1]["board"] == ack["board"]
    record = (await fetch(server, f"/api/races/{room['race']}")).json()
    assert [[move for _, move in racer["moves"]] for racer in record["racers"]] == [moves, ["stop"]]
    assert record["order"] == [0] * len(moves) + [1]


async def test_no_card_is_sent_before_the_start(ada, ben):
    await gather_in_room(ada, ben)
    await begin(ada, ben)
    assert await ada.now() + 50 >= ada.room["starts_at"]
    kinds = [m.get("phase", m["type"]) for m in ben.received]
    assert kinds.index("countdown") < kinds.index("racing") < kinds.index("board")
    assert ada.all("board")[0]["board"] == ben.all("board")[0]["board"]


async def test_rooms_started_together_get_different_deals(guest, server):
    players = [await guest(server) for _ in range(6)]
    await asyncio.gather(*(start_race(player) for player in players))
    assert len({player.room["commitment"] for player in players}) == 6


async def test_two_last_cards_sent_together_give_one_winner(ada, ben):
    await start_race(ada, ben, seed=SEED)
    await asyncio.gather(ada.play(*WIN[:-1]), ben.play(*WIN[:-1]))
    await asyncio.gather(ada.play(WIN[-1]), ben.play(WIN[-1]))
    for racer in (ada, ben):
        await racer.expect("room", phase="over")
    assert len({room["winner"] for r in (ada, ben) for room in r.all("room")} - {None}) == 1
    assert sorted(seat["place"] for seat in ada.room["seats"]) == [1, 2]


async def test_finish_wins_once(ada):
    await start_race(ada, seed=SEED)
    game = Game.deal("rainbow", SEED)
    for move in WIN:
        if game.can_finish():
            break
        game = game.play(move)
        await ada.play(move)
    await ada.play("finish")
    room = await ada.expect("room", phase="over")
    assert (room["winner"], room["outcome"]) == (ada.player, "finished")


async def test_moves_may_be_sent_without_waiting(ada):
    await start_race(ada, seed=SEED)
    for n, move in enumerate(WIN, 1):
        await ada.send("move", race=ada.room["race"], n=n, move=f" {move.upper()} ")
    await ada.expect("room", phase="over")
    assert [ack["n"] for ack in ada.all("ack")] == list(range(1, len(WIN) + 1))


async def test_a_repeated_move_gets_the_latest_ack_and_is_played_once(ada):
    await start_race(ada)
    latest = await ada.play("d", "d")
    await ada.send("move", race=ada.room["race"], n=1, move="d")
    assert await ada.expect("ack") == latest


@pytest.mark.parametrize(
    ("n", "move", "code"),
    [
        (1, "undo", "out_of_order"),
        (3, "d", "out_of_order"),
        (2, "t1>t1", "illegal_move"),
        (2, "finish", "illegal_move"),
        (2, "stop", "bad_message"),
    ],
)
async def test_a_refused_move_brings_the_board_and_uses_no_number(ada, n, move, code):
    await start_race(ada)
    ack = await ada.play("d")
    error = await ada.refused("move", race=ada.room["race"], n=n, move=move)
    assert (error["code"], error["n"]) == (code, n)
    assert (await ada.expect("board", n=1))["board"] == ack["board"]
    await ada.play("d")


async def test_after_a_rematch_old_moves_are_refused_but_repeats_are_acknowledged(ada, ben):
    await start_race(ada, ben, seed=SEED)
    old, ack = ada.room, await ada.play("d")
    await ada.send("rematch")
    await ben.send("rematch")
    for phase in ("over", "lobby", "countdown", "racing"):
        room = await ada.expect("room", phase=phase)
    assert room["commitment"] != old["commitment"]
    assert not room["custom"]
    assert (await ada.refused("move", race=old["race"], n=2, move="d"))["code"] == "not_racing"
    await ada.send("move", race=old["race"], n=1, move="d")
    assert await ada.expect("ack") == ack
    assert len((await ada.play("d"))["board"]["waste"]) == 1


async def test_a_reload_on_another_server_returns_to_the_same_board(guest, other_server, ada, ben):
    code = await start_race(ada, ben, seed=SEED)
    moves = [*WIN[:20], "undo"]
    ack = await ada.play(*moves)
    await ada.close()
    await ben.expect("room", where=lambda room: not room["seats"][0]["connected"])
    again = await guest(other_server, token=ada.token)
    room = await again.ask("join", room=code, role="racer")
    board = await again.expect("board")
    assert (again.name, room["ends_at"]) == ("Ada", ada.room["ends_at"])
    assert (board["board"], board["moves"], board["n"]) == (ack["board"], moves, 21)
    assert board["seen"] == Game.deal("rainbow", SEED).play_all(moves).seen()


@pytest.mark.parametrize("same_server", [True, False])
async def test_the_newest_connection_takes_the_seat(guest, server, other_server, ada, same_server):
    code = await start_race(ada)
    newer = await guest(server if same_server else other_server, token=ada.token)
    await newer.ask("join", room=code, role="racer")
    assert await ada.close_code() == 4001
    await newer.play("d")


async def test_joining_again_on_one_connection_keeps_it_playing(ada):
    code = await start_race(ada)
    await ada.ask("join", room=code, role="racer")
    await ada.play("d")
