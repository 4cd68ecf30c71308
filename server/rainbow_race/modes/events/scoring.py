"""Places, points, heats and who goes through. All of it is pure."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple, TypeVar

from .event import Event, Round, Score
from .protocol import RoundPlace

HEAT_SIZE = 8

T = TypeVar("T")


def split_evenly(players: Sequence[T]) -> list[tuple[T, ...]]:
    """As few heats as will do, in order, whose sizes differ by one at most."""
    heats = -(-len(players) // HEAT_SIZE)
    cuts = [len(players) * number // heats for number in range(heats + 1)] if heats else []
    return [tuple(players[start:end]) for start, end in pairwise(cuts)]


def how_many_go_through(racers: int, rounds_after: int) -> int:
    """So that each round divides the field by the same factor, and the last has two."""
    if rounds_after == 0:
        return 1
    return min(racers, max(2, round(racers * float((2 / racers) ** (1 / rounds_after)))))


def places_of(keys: Mapping[str, Any]) -> dict[str, int]:
    """The lowest key is first, and equal keys share a place."""
    ordered = sorted(keys.values())
    return {player: bisect_left(ordered, key) + 1 for player, key in keys.items()}


def place_field(
    plan: Round, scores: Mapping[int, Sequence[Score]], entrants: Mapping[str, int]
) -> dict[str, RoundPlace]:
    """Those of the entrants who made a move, placed across all heats. `scores` is by heat."""
    runs = {
        player: (score, plan.heats[heat].race, seat)
        for heat, seats in scores.items()
        for seat, (player, score) in enumerate(zip(plan.heats[heat].players, seats, strict=True))
        if score.moves and player in entrants
    }
    places = places_of({player: (-run[0].best, run[0].best_ms) for player, run in runs.items()})
    ordered = sorted(places.values())
    placed = {}
    for player, (score, race, seat) in runs.items():
        points = 1 + len(ordered) - bisect_right(ordered, places[player])
        placed[player] = RoundPlace(places[player], score.best, score.time_ms, race, seat, points)
    return placed


def in_order(fields: Sequence[Mapping[str, RoundPlace]], entrants: Mapping[str, int]) -> list[str]:
    """The last field, best first. A tie goes to the better earlier round, then to the entry."""
    return sorted(fields[-1], key=lambda p: (*(_place(f, p) for f in fields[::-1]), entrants[p]))


class Standings(NamedTuple):
    places: dict[str, int]
    """Best first."""
    points: dict[str, int]
    still_in: set[str]


def league(fields: Sequence[Mapping[str, RoundPlace]], entrants: Mapping[str, int]) -> Standings:
    """`fields` are those of the rounds that are over, and `entrants` gives the order of entry."""
    points, last = _points(fields, entrants), fields[-1] if fields else {}
    places = places_of({player: (-points[player], _place(last, player)) for player in entrants})
    return Standings(_best_first(places, entrants), points, set(entrants))


def knockout(
    plans: Sequence[Round], fields: Sequence[Mapping[str, RoundPlace]], entrants: Mapping[str, int]
) -> Standings:
    """There is one plan more than there are fields while a round is on."""
    if not fields:
        return league(fields, entrants)
    seated = [{player for heat in plan.heats for player in heat.players} for plan in plans]
    if len(plans) > len(fields):
        still_in = seated[-1] & entrants.keys()
    else:
        still_in = set(in_order(fields, entrants)[: plans[-1].through])
    keys = dict.fromkeys(entrants, (0, inf))
    for number, (players, field) in enumerate(zip(seated, fields, strict=False), 1):
        keys |= {player: (-number, _place(field, player)) for player in players & entrants.keys()}
    # Going through is reaching the next round, so the line splits those who tie on it.
    keys |= {player: (-len(fields) - 1, keys[player][1]) for player in still_in}
    return Standings(_best_first(places_of(keys), entrants), _points(fields, entrants), still_in)


def _points(
    fields: Sequence[Mapping[str, RoundPlace]], entrants: Mapping[str, int]
) -> dict[str, int]:
    return {p: sum(field[p].points for field in fields if p in field) for p in entrants}


def _place(field: Mapping[str, RoundPlace], player: str) -> float:
    return field[player].place if player in field else inf


def _best_first(places: dict[str, int], entrants: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(places.items(), key=lambda each: (each[1], entrants[each[0]])))


def going_through(event: Event, racers: int) -> int | None:
    """From the next round, if that has so many racers."""
    rounds_after = event.settings.rounds - event.round - 1
    if not event.is_knockout or event.phase == "over" or not racers:
        return None
    return how_many_go_through(racers, rounds_after)
