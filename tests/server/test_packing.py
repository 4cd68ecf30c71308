"""Records as the store holds them."""

import json
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rainbow_race.store import keys, packing
from tests.support.servers import fetch
from tests.support.stored_rooms import solution_in
from tests.support.wire import start_race

FIXTURES = Path(__file__).parents[1] / "fixtures"
DUEL = json.loads((FIXTURES / "duel.json").read_text())

moves = st.sampled_from(["d", "undo", "restart", "finish", "stop", "w>f", "r>t4", "t4>t1:19"])
runs = st.lists(st.tuples(st.integers(0, 4_000_000), moves), max_size=20)


def as_text(record):
    return msgspec.json.encode(record).decode()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.text(), runs), max_size=8), st.none() | st.lists(moves))
def test_a_record_unpacks_to_the_same_text_with_fields_that_are_not_known(racers, solution):
    racers = [{"name": name, "moves": run, "hat": [1.5, None]} for name, run in racers]
    order = [seat for seat, racer in enumerate(racers) for _ in racer["moves"]]
    text = as_text(DUEL | {"racers": racers, "order": order, "solution": solution, "new": {}})
    stored = packing.pack(text)
    assert stored.startswith(packing.TAG)
    assert packing.unpack(stored) == text


def test_a_record_with_a_move_that_has_no_code_is_kept_as_it_is():
    text = as_text(DUEL | {"solution": ["t1>t2:20"], "delayed_until": 7})
    assert packing.unpack(stored := packing.pack(text)) == text
    assert packing.sealed_until(stored) == 7


def test_a_record_that_was_packed_earlier_still_opens():
    assert json.loads(packing.unpack((FIXTURES / "duel.p1").read_text().strip())) == DUEL


@pytest.mark.parametrize(
    ("seal", "until"),
    [({}, None), ({"revealed_at": 5}, 5), ({"revealed_at": 5, "delayed_until": 9}, 9)],
)
def test_the_seal_is_read_without_the_body(seal, until):
    head, _, _ = packing.pack(as_text(DUEL | seal)).rpartition(" ")
    assert packing.sealed_until(f"{head} not a body") == until


async def test_tv_and_profiles_unpack_nothing(serve, store, guest):
    # At the next pulse the record would be unpacked, to set the expiry of a best time.
    server = await serve(moves_per_second=10_000, move_burst=10_000, pulse=3_600_000)
    ada = await guest(server)
    await ada.play(*await solution_in(store, await start_race(ada, public=True)))
    race = (await ada.expect("room", phase="over"))["race"]
    served = (await fetch(server, f"/api/races/{race}")).body
    stored = await store.redis.get(keys.record(race))
    assert stored.startswith(packing.TAG)
    assert packing.unpack(stored).encode() == served

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(packing, "unpack", lambda stored: 1 / 0)
        assert (await fetch(server, "/api/tv")).json()["replays"] == [race]
        [best] = (await fetch(server, f"/api/players/{ada.player}")).json()["best_times"]
    assert (best["race"], best["expired"]) == (race, False)


async def test_a_record_in_a_newer_form_is_refused_and_left_alone(server, store):
    await store.redis.set(keys.record("abc"), "p2 what comes next")
    assert (await fetch(server, "/api/races/abc")).status == 503
    assert await store.redis.get(keys.record("abc")) == "p2 what comes next"
