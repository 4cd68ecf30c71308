"""The review of a race, held to searches with no pruning."""

from functools import cache
from itertools import permutations

import pytest

from rainbow_engine import VARIANTS, Game, read_move, rules
from rainbow_engine.foresight import foresight
from rainbow_engine.proofs import Proofs
from rainbow_engine.review import MOST_EXPLAINED, MOST_LINES, review
from rainbow_engine.solver import solve
from tests.engine import plain
from tests.engine.test_analysis import thrown_games


def game_at(position, unseen_reserve=0):
    game = Game(position)
    game.unseen_reserve, game.unseen_stock = unseen_reserve, 0
    return game


@cache
def thrown_game():
    """With at least three moves before its mistake."""
    start, moves, number = next(each for each in thrown_games("rainbow", 200) if each[2] > 3)
    return game_at(start.position), moves[:number]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_attempt_has_its_mistake_and_a_better_move_that_wins(variant):
    games = list(thrown_games(variant, 70))
    assert games
    for start, moves, number in games:
        game, win = game_at(start.position), solve(start.position).moves
        run = [*moves, "restart", "restart", *moves, "restart", *win]
        [[first, second, third]] = review(game, [run])
        later = len(moves) + 2
        assert (first.attempt, first.outcome, first.mistake.move) == (1, "lost", number)
        assert (second.attempt, second.first, second.mistake.move) == (2, later + 1, later + number)
        assert (third.attempt, third.outcome, third.mistake) == (3, "won", None)
        before = game.play_all(moves[: number - 1])
        assert first.mistake.line[0] == first.mistake.better
        assert before.play_all(first.mistake.line).won
        assert first.mistake.foresight.verdict == "knowable", "no card was unseen"


def test_an_attempt_that_was_given_up_too_soon_is_still_winnable():
    game, moves = thrown_game()
    [[given_up], idle] = review(game, [[*moves[:-1], "restart"], []])
    assert (given_up.outcome, given_up.mistake, idle) == ("winnable", None, [])


def test_an_undone_line_is_told_of_only_if_undoing_it_took_a_mistake_back():
    game, moves = thrown_game()
    [[undone, attempt]] = review(game, [moves + ["undo"] * 3])
    assert (undone.undone, undone.first, undone.last) == (True, len(moves) - 2, len(moves))
    assert (undone.mistake.move, attempt.outcome) == (len(moves), "winnable")
    for harmless in ([*moves, "undo"], moves[:-1] + ["undo"] * 3):
        assert [line.undone for line in review(game, [harmless])[0]] == [False]

    start, moves, number = next(g for g in thrown_games("rainbow", 200) if len(g[1]) >= g[2] + 3)
    [[attempt]] = review(game_at(start.position), [moves + ["undo"] * 3])
    assert (attempt.undone, attempt.mistake.move) == (False, number)


def test_a_search_that_runs_out_claims_nothing():
    game, moves = thrown_game()
    [[line]] = review(game, [moves], states=0)
    assert line[4:] == ("undecided", None, None, None)


def test_a_race_of_many_restarts_is_cut_short_fairly():
    game, moves = thrown_game()
    judged = review(game, [[*moves, "restart"] * 30 + moves] * 8)
    assert [len(own) for own in judged] == [MOST_LINES // 8] * 8
    assert all(own[-1].attempt == 31 and own[-1].mistake.foresight for own in judged)
    assert sum(bool(line.mistake.line) for own in judged for line in own) == MOST_EXPLAINED


def choice(variant, seed, unseen):
    """A small game with so many of its reserve's cards unseen, and the line that wins it."""
    position = plain.small_position(variant, seed)
    return game_at(position, unseen), [read_move(text) for text in solve(position).moves]


def reordered(game):
    position, count = game.position, game.unseen_reserve
    for order in permutations(position.reserve[:count]):
        yield position._replace(reserve=order + position.reserve[count:])


@pytest.mark.parametrize(
    ("variant", "seed", "played", "unseen", "verdict", "plain_wins"),
    [
        ("rainbow", 2382, "d", 4, "knowable", (0, 24)),
        ("rainbow", 1148, "t1>f", 4, "knowable", (16, 24)),
        ("rainbow-fan", 2366, "t4>f", 4, "knowable", (17, 24)),
        ("canfield", 2176, "d", 4, "unlucky", (22, 24)),
        # One more card seen, and the same move is a risk of one in six.
        ("canfield", 2176, "d", 3, "knowable", (5, 6)),
    ],
)
def test_the_verdict_follows_a_plain_search_of_every_order_of_the_unseen_cards(
    variant, seed, played, unseen, verdict, plain_wins
):
    (game, better), played = choice(variant, seed, unseen), read_move(played)
    wins = {
        move: sum(plain.winnable(rules.play(deal, move), limit=5000) for deal in reordered(game))
        for move in (played, better[0])
    }
    assert tuple(wins.values()) == plain_wins
    found = foresight(game, played, better, Proofs(100_000), 5000)
    assert (found.verdict, (found.played, found.better)) == (verdict, plain_wins)


def test_a_better_move_that_only_puts_the_choice_off_is_not_credited_with_hindsight():
    game, better = choice("canfield", 221, 4)
    played = read_move("d")
    first_move_alone = foresight(game, played, better[:1], Proofs(100_000), 5000)
    found = foresight(game, played, better, Proofs(100_000), 5000)
    assert first_move_alone.better > found.played > found.better
    assert found.verdict == "unclear"


@pytest.mark.parametrize(
    ("seed", "played", "verdict"), [(2204, "t4>f", "unlucky"), (460, "t3>f", "knowable")]
)
def test_the_order_in_which_the_unseen_cards_really_lay_changes_nothing(seed, played, verdict):
    (game, better), played = choice("rainbow", seed, 8), read_move(played)
    found = foresight(game, played, better, Proofs(100_000), 5000)
    assert (found.verdict, found.unseen, found.deals) == (verdict, 8, 24)
    for position in list(reordered(game))[9000::9000]:
        assert foresight(game_at(position, 8), played, better, Proofs(100_000), 5000) == found
    assert foresight(game, played, better, Proofs(0), 5000).verdict == "undecided"


def test_cards_seen_before_a_restart_or_an_undo_count_as_known():
    game, better = choice("rainbow", 2204, 8)
    look = [str(move) for move in better[:-1]]
    for before, expected in [
        ([], ("unlucky", 8)),
        ([*look, "restart"], ("knowable", 0)),
        (look + ["undo"] * len(look), ("knowable", 0)),
    ]:
        mistake = review(game, [[*before, "t4>f"]])[0][-1].mistake
        assert mistake.foresight[:2] == expected
