from random import Random

import pytest

from rainbow_engine import Game
from rainbow_engine.grading import DIFFICULTIES, deal_for, grade, playout
from rainbow_engine.players import STOP, Bot
from tests.support.stored_rooms import proven_deals

# A search takes hundreds of shuffles, so each of these lists ends with one that is known.
SHUFFLES = {"rainbow": "try-684", "rainbow-fan": "try-343", "canfield": "try-1216"}


def first_try(bot, game):
    moves = []
    while not game.won and (move := bot.choose(game, moves)) not in ("restart", STOP):
        game = game.play(move)
        moves.append(move)
    return game


@pytest.mark.parametrize(("variant", "known"), SHUFFLES.items())
def test_a_careless_try_usually_loses_a_tricky_deal_and_a_careful_one_wins(variant, known):
    seed, solution = deal_for(variant, "tricky", [*(f"try-{n}" for n in range(20)), known])
    assert seed == known
    game, rng = Game.deal(variant, seed), Random("fresh")
    assert game.play_all(solution).won
    assert 10 < sum(playout(game.position, rng) is not None for _ in range(100)) < 45
    assert first_try(Bot("expert", "anyone"), game).won


def test_a_seed_keeps_its_answer_and_tricky_is_never_a_grade():
    assert DIFFICULTIES == ("easy", "medium", "hard")
    for kind in ("easy", "medium", "tricky"):
        deal = next(each for each in proven_deals() if each["difficulty"] == kind)
        seed = deal["seed"]
        assert deal_for("rainbow", kind, [seed]) == (seed, deal["solution"].split())
        graded = grade("rainbow", seed)
        assert graded is None or graded.difficulty in DIFFICULTIES
