"""The comparisons that guard a release allow additions, and nothing else."""

import pytest

from tests.compatibility.comparison import differences
from tests.compatibility.names import broken_calls, parameters

ROOM = {"host": "a", "now": 1, "phase": "lobby", "seats": [{"player": "a"}, {"player": "b"}]}
ERROR = {"type": "error", "code": "not_allowed", "message": "Wait 60 s.", "wait_ms": 60_000}


def compared(old, new):
    return list(differences(old, new, varies={"now", "wait_ms"}, ids={}))


def test_new_fields_new_ids_and_new_times_are_allowed():
    seats = [{"player": "x", "team": 1}, {"player": "y"}]
    assert compared(ROOM, ROOM | {"host": "x", "now": 2, "seats": seats, "round": 1}) == []
    assert compared(ERROR, ERROR | {"reason": "waiting", "message": "Wait 59 s."}) == []


@pytest.mark.parametrize(
    ("old", "change"),
    [
        (ROOM, {"phase": "over"}),
        (ROOM, {"now": 1.0}),
        (ROOM, {"host": "b"}),
        (ROOM, {"seats": [{"player": "a"}, {}]}),
        (ROOM, {"seats": [{"player": "a"}, {"player": "a"}]}),
        (ROOM, {"seats": ROOM["seats"][:1]}),
        (ROOM, {"seats": [*ROOM["seats"], {"player": "c"}]}),
        (ERROR, {"code": "too_fast"}),
        (ERROR, {"message": "Come back in 60 s."}),
    ],
)
def test_any_other_change_is_a_difference(old, change):
    assert compared(old, old | change)


@pytest.mark.parametrize(
    ("function", "breaks"),
    [
        (lambda a, b=1, c=2, *, d=3: None, False),
        (lambda a: None, True),
        (lambda a, b: None, True),
        (lambda a, *, b=1: None, True),
        (lambda a, c=2, b=1: None, True),
        (lambda a, b=1, *, c: None, True),
    ],
)
def test_a_signature_may_only_gain_optional_parameters(function, breaks):
    old = parameters(lambda a, b=1: None)
    assert bool(list(broken_calls(old, parameters(function)))) == breaks
