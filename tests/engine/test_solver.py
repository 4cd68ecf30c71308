from collections import Counter
from itertools import product

import pytest

from rainbow_engine import VARIANTS, Game, Position
from rainbow_engine.search_table import Table
from rainbow_engine.solver import decide, solve
from rainbow_engine.steps import moves_of, play_step
from tests.engine import plain
from tests.support.playouts import wander
from tests.support.vectors import vectors

every_variant = pytest.mark.parametrize("variant", VARIANTS)


def wins(position, moves):
    return Game(position).play_all(moves).won


@every_variant
def test_verdicts_agree_with_a_plain_search(variant):
    compared = Counter()
    for seed in range(250):
        position = plain.small_position(variant, seed)
        winnable = plain.winnable(position, limit=500)
        if winnable is not None:
            verdict, moves, _ = solve(position)
            assert verdict == ("winnable" if winnable else "unwinnable"), seed
            assert wins(position, moves) == winnable
            compared[winnable] += 1
    assert min(compared[True], compared[False]) > 30


@pytest.mark.parametrize(
    ("variant", "seed"),
    [
        pytest.param("rainbow", 110, id="a base-rank card is needed to build on"),
        pytest.param("canfield", 63, id="a card that could go up is needed to build on"),
        pytest.param("rainbow-fan", 227, id="a useless card must hold a space"),
        pytest.param("canfield", 21, id="a useless card must keep the threes in step"),
        pytest.param("rainbow", 6450, id="a layout is met again with more time left"),
        pytest.param("canfield", 1827, id="a layout is met again out of step"),
        pytest.param("rainbow-fan", 283, id="a pile must empty at the right draw"),
        pytest.param("rainbow", 39, id="a pile must be split"),
    ],
)
def test_it_wins_where_a_bolder_pruning_rule_would_not(variant, seed):
    position = plain.small_position(variant, seed)
    assert plain.winnable(position)
    assert wins(position, solve(position).moves)


def test_it_wins_where_only_an_idle_split_lets_a_ring_of_cards_close():
    ring = "8S 7H 6S 5H 4C 3D 2S AD KS QH JC TH 9S 8D 7C 6H 5C 4D 3C 2D AS KD QS JD TS"
    position = Position(
        variant=VARIANTS["rainbow"],
        base="AC",
        foundations=(1, 0, 0, 0),
        tableau=tuple(tuple(pile.split()) for pile in ("TC 9D 8C", "9H", ring, "QC")),
        reserve=tuple(
            "KC KH JH TD 9C 8H 7S 7D 6C 6D 5S 5D 4H 4S 3H 3S 2C 2H AH JS QD".split()  # noqa: SIM905
        ),
        stock=(),
        waste=(),
        redeals=0,
    )
    assert wins(position, solve(position).moves)


@every_variant
def test_a_safe_step_never_spoils_a_win(variant):
    checked = 0
    for seed in range(1000, 1300):
        position = plain.small_position(variant, seed)
        table = Table(position)
        safe = table.safe_step(table.start)
        if safe and plain.winnable(position, limit=300):
            assert plain.winnable(play_step(position, safe[0])[1]) is not False, seed
            checked += 1
    assert checked > 20


@every_variant
def test_every_step_leads_where_the_real_rules_lead(variant):
    positions = [game.position for seed in range(3) for game in wander(variant, seed)]
    for seed in range(60):
        position = plain.small_position(variant, seed)
        for move in solve(position, states=300).moves:
            positions.append(position := Game(position).play(move).position)
    for position in positions[::2]:
        table = Table(position)
        for step, after in table.steps(table.start):
            assert Table(play_step(position, step)[1]).start == after


def test_it_contradicts_no_verdict_of_solvitaire_and_decides_its_small_searches():
    small = Counter()
    for vector in vectors("canfield-solvitaire"):
        position = Game.from_deck("canfield", vector["deck"].split()).position
        is_small = vector["states"] <= 20_000
        verdict = decide(position, 20_000 if is_small else 1000).verdict
        assert verdict in (vector["verdict"], "unknown")
        small[verdict != "unknown"] += is_small
    assert small[True] >= 0.95 * small.total()


def test_lines_from_the_deal_win_and_are_shortened():
    saved = 0
    for variant, seed in product(VARIANTS, range(8)):
        position = Game.deal(variant, f"line-{seed}").position
        verdict, moves, _ = solve(position, states=1500)
        if verdict == "winnable":
            assert wins(position, moves)
            assert len(moves) < 250
            found = moves_of(position, decide(position, 1500).steps)
            assert len(moves) <= len(found)
            saved += len(found) - len(moves)
    assert saved > 0


def test_a_spent_budget_or_giving_up_is_unknown():
    position = Game.deal("rainbow", "line-0").position
    assert solve(position, states=20)[:2] == ("unknown", [])
    assert solve(position, states=20).states < 40
    assert solve(position, give_up=lambda: True)[:2] == ("unknown", [])


def test_a_won_game_needs_no_moves():
    position = plain.small_position("rainbow", 39)
    won = Game(position).play_all(solve(position).moves)
    assert solve(won.position)[:2] == ("winnable", [])
