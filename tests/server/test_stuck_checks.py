"""Most stuck checks are settled without a search, and none that way is settled wrongly."""

import random

import pytest

from rainbow_engine import Game
from rainbow_engine.stuck import is_stuck, may_be_stuck
from rainbow_engine.variants import VARIANTS
from rainbow_race.live.stuck import needs_search


def games_played_at_random(variant):
    chance = random.Random(0)
    for seed in range(20):
        game = Game.deal(variant, str(seed))
        for _ in range(150):
            if moves := game.legal_moves():
                yield (game := game.play(chance.choice(moves)))


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_game_that_is_spared_the_search_is_not_stuck(variant):
    doubtful = [game for game in games_played_at_random(variant) if may_be_stuck(game)]
    spared = [game for game in doubtful if not needs_search(game)]
    assert any(map(is_stuck, doubtful))
    assert not any(map(is_stuck, spared))
    # A draw of three passes over cards.
    assert bool(spared) == (VARIANTS[variant].draw == 1)
