"""The simulated racers that the benchmarks of races and of chances rest on."""

from itertools import islice

import pytest

from bench.simulated import Line, Link, Pace, moments, race, timed
from rainbow_engine import VARIANTS, Game
from rainbow_engine.players import Bot

DEAL = Game.deal("rainbow", "game-0")
PACE = Pace("steady", "one")


def line_on(deal):
    return Line(Bot("steady", "one"), deal)


def last_ms(line, link, pace=PACE):
    return list(timed(line, pace, link))[-1][0]


def test_with_no_delay_a_run_is_the_bots_own_moves_and_pauses():
    bot, game, moves, clock = Bot("steady", "one"), DEAL, [], 0
    for ms, move in timed(line_on(DEAL), PACE):
        assert move == bot.choose(game, moves)
        moves.append(move)
        assert ms == (clock := clock + bot.pause_ms(move, len(moves)))
        game = game.play(move)
    assert game.won
    assert last_ms(line_on(DEAL), Link(), PACE._replace(factor=0.5)) == round(clock / 2)


def test_each_unseen_card_costs_a_round_trip_unless_it_was_sent_ahead():
    line = line_on(DEAL)
    prompt = last_ms(line, Link())
    assert last_ms(line, Link(300)) == prompt + (12 + 34 + 1) * 300
    assert last_ms(line, Link(300, ahead=True)) == prompt + 300
    assert prompt + 4000 < last_ms(line, Link(4000, ahead=True)) < last_ms(line, Link(4000))


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_race_without_undo_sends_no_card_ahead(variant):
    line = line_on(Game.deal(variant, "game-0", undo=False))
    assert last_ms(line, Link(300, ahead=True)) == last_ms(line, Link(300))


def test_the_first_finisher_wins_and_the_other_has_a_minute_more():
    line = line_on(DEAL)
    runs = [list(timed(line, PACE._replace(factor=2))), list(timed(line, PACE))]
    decided = race(DEAL, runs)
    assert (decided.result(over=True), decided.latest_ms) == (("finished", 1), runs[1][-1][0])
    *_, last = moments(DEAL, runs)
    assert 50_000 < last.latest_ms - decided.latest_ms < 60_000


def test_a_race_that_runs_out_of_time_is_won_on_cards():
    runs = [islice(timed(line_on(DEAL), PACE), 2), timed(line_on(DEAL), PACE)]
    assert race(DEAL, runs, seconds=60).result(over=True) == ("cards", 1)
