"""The arithmetic of heats, places and knockouts."""

from hypothesis import given
from hypothesis import strategies as st

from rainbow_race.modes.events import scoring
from rainbow_race.modes.events.event import Heat, Round, Score
from rainbow_race.rooms.names import told_apart
from rainbow_race.rooms.room import Deal


def test_heats_are_as_few_and_as_even_as_can_be():
    for count in range(1, 1001):
        heats = scoring.split_evenly(range(count))
        sizes = {len(heat) for heat in heats}
        assert [player for heat in heats for player in heat] == list(range(count))
        assert max(sizes) <= min(8, min(sizes) + 1)
        assert 8 * (len(heats) - 1) < count


def fields(count, rounds):
    sizes = [count]
    for after in range(rounds - 1, 0, -1):
        sizes.append(scoring.how_many_go_through(sizes[-1], after))
    return sizes


def test_a_knockout_shrinks_by_one_factor_to_a_final_of_two():
    assert fields(1000, 4) == [1000, 126, 16, 2]
    assert fields(32, 5) == [32, 16, 8, 4, 2]
    for count in range(2, 1001):
        for rounds in range(2, 11):
            sizes = fields(count, rounds)
            assert sizes[-1] == 2
            assert sizes == sorted(sizes, reverse=True)


RUNS = st.one_of(
    st.just(Score()),
    st.just(Score(moves=3)),
    st.builds(Score, st.sampled_from([2, 30, 52]), st.integers(1, 3), st.just(9)),
)


@given(st.lists(RUNS, min_size=1, max_size=30))
def test_a_place_and_its_points_count_those_above_and_below(runs):
    scores = {str(number): run for number, run in enumerate(runs)}
    heats = tuple(Heat("race", players) for players in scoring.split_evenly(list(scores)))
    by_heat = {n: [scores[player] for player in heat.players] for n, heat in enumerate(heats)}
    placed = scoring.place_field(Round(Deal(""), 0, heats, ""), by_heat, dict.fromkeys(scores, 0))

    def beats(one, other):
        return one.best > other.best or (one.best == other.best and one.best_ms < other.best_ms)

    field = [run for run in runs if run.moves]
    assert len(placed) == len(field)
    for player, own in placed.items():
        assert own.place == 1 + sum(beats(other, scores[player]) for other in field)
        assert own.points == 1 + sum(beats(scores[player], other) for other in field)


def test_a_crowd_of_one_name_is_numbered_in_order():
    shown = told_apart((name, False) for name in ["Sam", "Sam (3)", *["Sam"] * 998])
    assert shown[:4] == ["Sam", "Sam (3)", "Sam (2)", "Sam (4)"]
    assert shown[-1] == "Sam (1000)"
