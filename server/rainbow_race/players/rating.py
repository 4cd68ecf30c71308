"""How a rated race moves its players' ratings."""

from collections.abc import Mapping

from openskill.models import PlackettLuce

from ..protocol.values import RatingNote
from ..rooms.result import Rated
from ..rooms.room import Skill
from ..rooms.state import Race, Run
from .profile import Profile

HUMAN_MOVES_PER_SECOND = 5

_model = PlackettLuce()


def rate(profiles: Mapping[str, Profile], race: Race) -> dict[str, Rated]:
    """Given the two racers in their seats' order.

    Only a gain is ever cut, so a loser cannot void a race.
    """
    teams = [[_model.rating(mu=p.skill.mu, sigma=p.skill.sigma)] for p in profiles.values()]
    ranks = [float(place or 0) for place in race.places(over=True)]
    rated = {}
    for player, [new], run in zip(
        profiles, _model.rate(teams, ranks=ranks), race.runs, strict=True
    ):
        [opponent] = profiles.keys() - {player}
        old, against_new = profiles[player].skill, profiles[opponent].is_new
        share, note = _share(profiles[player], run, opponent, against_new)
        if new.mu <= old.mu:
            share, note = 1, None
        mu, sigma = old.mu + share * (new.mu - old.mu), old.sigma + share * (new.sigma - old.sigma)
        rated[player] = Rated(old, Skill(mu, sigma), note, opponent, against_new)
    return rated


def _share(
    profile: Profile, run: Run, opponent: str, against_new: bool
) -> tuple[float, RatingNote | None]:
    """How much of a gain counts, and why not all. Each recent win of the same sort halves it."""
    # Up to the last move, so that waiting before `stop` does not water the pace down.
    if run.n * 1000 > HUMAN_MOVES_PER_SECOND * run.moved_ms:
        return 0, "too_fast"
    same = sum(beaten == opponent for beaten, _ in profile.beaten)
    new = sum(was_new for _, was_new in profile.beaten) if against_new else 0
    if not (same or new):
        return 1, None
    return 0.5 ** max(same, new), "same_opponent" if same >= new else "new_opponent"
