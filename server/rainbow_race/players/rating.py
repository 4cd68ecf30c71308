"""How a rated race moves its players' ratings."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from ..rooms.room import Skill
from ..rooms.state import Race, Run

HUMAN_MOVES_PER_SECOND = 5

_model = PlackettLuce()


def rate(skills: Sequence[Skill], race: Race) -> list[Skill]:
    """Inhuman speed cancels only that player's gain, so a loser cannot void a race with it."""
    teams = [[_model.rating(mu=skill.mu, sigma=skill.sigma)] for skill in skills]
    ranks = [float(place or 0) for place in race.places(over=True)]
    rated = [Skill(team[0].mu, team[0].sigma) for team in _model.rate(teams, ranks=ranks)]
    return [
        old if new.mu > old.mu and _too_fast(run) else new
        for old, new, run in zip(skills, rated, race.runs, strict=True)
    ]


def _too_fast(run: Run) -> bool:
    # Up to the last move, so that waiting before `stop` does not water the pace down.
    return run.n * 1000 > HUMAN_MOVES_PER_SECOND * run.moved_ms
