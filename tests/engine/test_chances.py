from itertools import accumulate

import pytest

from rainbow_engine import VARIANTS, Game
from rainbow_engine.chances import chances, over_time
from rainbow_engine.form import form_of
from rainbow_engine.players import STOP, Bot
from rainbow_engine.stuck import is_stuck
from tests.support.vectors import winning_game

SEED, WIN = winning_game()
DEAL = Game.deal("rainbow", SEED)
LIMIT = 600_000
ONLY_DRAWS = ["d"] * 104


def paced(moves, ms=1000):
    return list(zip(accumulate([ms] * len(moves)), moves, strict=True))


def wins(*runs, at, limit=LIMIT, deal=DEAL):
    return [chance.win for chance in chances(deal, runs, at, limit)]


def played(level, deal, most=400):
    bot, game, moves = Bot(level, "test"), deal, []
    while len(moves) < most and not game.won:
        if (move := bot.choose(game, moves)) in (STOP, "restart"):
            break
        game, moves = game.play(move), [*moves, move]
    return moves


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("racers", [2, 8])
def test_racers_begin_level(variant, racers):
    found = wins(*[[]] * racers, at=0, deal=Game.deal(variant, winning_game(variant)[0]))
    assert found == pytest.approx([1 / racers] * racers, abs=0.01)
    assert sum(found) <= 1 + 1e-9


def test_on_the_same_board_the_quicker_racer_is_ahead():
    quick = [(ms + 40_000, move) for ms, move in paced(WIN[:80], 500)]
    ahead, behind = wins(quick, paced(WIN[:80]), at=80_000)
    assert ahead > 0.7 > 0.3 > behind


def test_a_racer_who_has_gone_quiet_fades():
    run = paced(WIN[:100], 100)
    other = [(ms + 200_000, move) for ms, move in paced(WIN[:20], 1500)]
    assert wins(run, [], at=10_000)[0] > 0.9
    assert wins(run, other, at=230_000)[0] < 0.5


def test_with_no_time_to_finish_the_best_score_leads_even_after_a_restart():
    restarted = paced([*WIN[:100], "restart"])
    assert wins(restarted, paced(WIN[:60], 1700), at=102_000, limit=103_000) == [1, 0]


def test_a_lone_racer_must_finish_and_racers_who_never_scored_draw():
    assert wins(paced(WIN[:100]), at=100_000, limit=101_000) == [0]
    assert wins(paced(WIN[:-3]), at=len(WIN) * 1000) == [1]
    assert wins([(5, STOP)], [(9, STOP)], at=10) == [0, 0]


def test_a_stuck_racer_has_a_chance_only_if_they_may_restart():
    for seed in map(str, range(50)):
        deal = Game.deal("rainbow", seed)
        moves = played("steady", deal)
        if is_stuck(deal.play_all(moves)) and deal.play_all(played("expert", deal)).won:
            break
    run, at = paced(moves), len(moves) * 1000
    [free] = chances(deal, [run], at, LIMIT)
    [strict] = chances(Game.deal("rainbow", seed, undo=False), [run], at, LIMIT)
    assert (free.stuck, free.this_try, free.moves_left) == (True, 0, None)
    assert free.win > strict.win == 0


def test_moves_still_to_come_change_nothing():
    runs = [paced(WIN), paced(ONLY_DRAWS)]
    assert wins(*runs, at=50_000) == wins(*(run[:50] for run in runs), at=50_000)


@pytest.mark.parametrize(
    ("level", "style"), [("casual", "careless"), ("steady", "plain"), ("expert", "careful")]
)
def test_each_bots_style_is_recognised_on_most_deals(level, style):
    deals = [Game.deal("rainbow", f"style-{number}") for number in range(5)]
    styles = [form_of(deal, paced(played(level, deal, 110)), LIMIT).style for deal in deals]
    assert sum(getattr(each, style) == max(each) for each in styles) >= 3


def test_a_chart_runs_from_level_to_the_result():
    runs = [paced(WIN[:30]), paced(WIN)]
    finish = runs[1][-1][0]
    chart = over_time(DEAL, runs, LIMIT, finish + 60_000)
    assert chart[0] == (0, [0.5, 0.5])
    assert chart[-2:] == [(finish, [0, 1]), (finish + 60_000, [0, 1])]
    assert [ms for ms, _ in chart] == sorted({ms for ms, _ in chart})
    assert over_time(DEAL, [[(0, STOP)]], LIMIT, 0) == [(0, [0])]
