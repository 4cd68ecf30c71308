from random import Random

import pytest

from rainbow_engine import VARIANTS, rules
from rainbow_engine.moves import DRAW
from rainbow_engine.plain_player import Lapses, plain_move
from rainbow_engine.playouts import play_out
from tests.support.playouts import wander


def one_move_at_a_time(position, lapses, chance):
    line, idle = [], 0
    while move := plain_move(position, idle, lapses, chance):
        position = rules.play(position, move)
        line.append(move)
        idle = idle + 1 if move is DRAW else 0
    return line, position.score


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("lapses", [Lapses(0.02, 0.15), Lapses(0.2, 0.4)])
def test_a_playout_makes_the_plain_players_very_moves(variant, lapses):
    scores = set()
    for seed in range(25):
        for game in list(wander(variant, seed, 120))[::30]:
            quick, slow = Random(seed), Random(seed)
            played = play_out(game.position, lapses, quick.random)
            assert played == one_move_at_a_time(game.position, lapses, slow.random)
            assert quick.random() == slow.random()
            scores.add(played.score)
    assert 52 in scores
    assert len(scores) > 10
