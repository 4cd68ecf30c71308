"""The deals that the page gives with no server. The client's own tests play them there."""

import json
from random import Random

import pytest

from rainbow_engine import VARIANTS, Game
from rainbow_engine.grading import grade
from scripts.practice_deals import EXPECTED, PER_GAME, expected, listed_seeds, winning_line


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_deals_differ_and_a_sample_of_them_are_easy_and_won_by_the_solver(variant):
    seeds = listed_seeds()[variant]
    assert len(set(seeds)) == PER_GAME
    for seed in Random(variant).sample(seeds, 20):
        assert grade(variant, seed).difficulty == "easy"
        assert Game.deal(variant, seed).play_all(winning_line(variant, seed)).won


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_client_is_held_to_what_the_engine_makes_of_them(variant):
    assert json.loads(EXPECTED.read_text())[variant] == expected(variant, listed_seeds()[variant])
