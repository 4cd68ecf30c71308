from collections import Counter

import pytest

from rainbow_engine import VARIANTS, Game, layout, search_table
from rainbow_engine.stuck import is_stuck, way_forward
from tests.engine import plain
from tests.engine.test_game import arranged
from tests.support.playouts import wander


def seen_through(position, unseen_reserve=0):
    game = Game(position)
    game.unseen_reserve, game.unseen_stock = unseen_reserve, 0
    return game


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_king_on_an_ace_is_a_way_forward(variant):
    position = arranged(variant, ["AH", "9C", "9S", "3C"], reserve=("5D", "KS"))
    game = seen_through(position, unseen_reserve=1)
    assert game.legal_moves() == ["r>t1"]
    assert not is_stuck(game)


@pytest.mark.parametrize("variant", ["rainbow", "canfield"])
def test_a_pointless_shuffle_between_piles_is_stuck(variant):
    position = arranged(variant, ["9C 8H", "9S", "3C", "3S"], reserve=("5D", "KS"))
    game = seen_through(position, unseen_reserve=1)
    assert game.legal_moves() == ["t1>t2"]
    assert is_stuck(game)


@pytest.mark.parametrize("variant", ["rainbow", "canfield"])
@pytest.mark.parametrize("other", ["6S", ""])
def test_a_shuffle_that_frees_a_card_is_a_way_forward(variant, other):
    position = arranged(variant, ["7C 6H", other and "7S", "3C", "3S"], foundations=(2, 0, 0, 0))
    assert not is_stuck(seen_through(position))


def test_turning_a_card_seen_before_is_no_way_forward():
    position = arranged("rainbow", ["AH", "9C", "9S", "3C"], reserve=("5D", "JC", "KS"))
    assert is_stuck(seen_through(position, unseen_reserve=1))
    assert not is_stuck(seen_through(position, unseen_reserve=2))


def test_an_idle_split_that_lets_a_ring_of_cards_close_is_a_way_forward():
    ring = "8S 7H 6S 5H 4C 3D 2S AD KS QH JC TH 9S 8D 7C 6H 5C 4D 3C 2D AS KD QS JD TS"
    piles = ["TC 9D 8C", "9H", ring, "QC"]
    position = arranged("rainbow", piles, base="AC", reserve=("AH", "JS", "QD"))
    game = seen_through(position, unseen_reserve=1)
    assert plain.stuck(game) is False
    assert not is_stuck(game)


def test_a_search_cut_short_never_says_stuck():
    position = arranged("rainbow", ["9C", "9S", "3C", "3S"], waste=("8H",))
    assert is_stuck(seen_through(position))
    assert not is_stuck(seen_through(position), states=1)


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_agrees_with_a_plain_search(variant):
    games = [
        game
        for seed in range(40)
        for step, game in enumerate(wander(variant, seed, 150))
        if step % 4 == 0
    ]
    for seed in range(200):
        position = plain.small_position(variant, seed)
        games.append(seen_through(position, len(position.reserve) // 2))
    verdicts = Counter((plain.stuck(game), is_stuck(game)) for game in games)
    assert not verdicts[False, True]
    assert verdicts[True, True] >= 99 * verdicts[True, False]
    assert min(verdicts[True, True], verdicts[False, False]) > 50


def test_the_released_table_searches_as_the_present_one_does():
    game = Game.deal("canfield", "game-0")
    found = []
    for module in (layout, search_table):
        table = module.Table(game.position)
        visited = module.Visited(table)
        progress = way_forward(table, table.start, 100, visited)
        found.append(
            (progress, visited.count, table.stops(table.start), table.safe_step(table.start))
        )
    assert found[0] == found[1]
    assert found[0][0].step
