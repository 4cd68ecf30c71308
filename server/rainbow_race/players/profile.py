"""What is kept of a player from race to race.

A newer release may have put modes and fields in a profile that this one does not know. They are
passed on as they are, and survive a change to the rest.
"""

from typing import Any

import msgspec
from msgspec.structs import replace

from ..rooms.room import Skill
from ..rooms.state import State
from ..store import entries, keys
from ..store.players import Account
from ..store.transaction import Transaction

MOST_RECENT = 20
ESTABLISHED = 10
"""Rated races before a player is on the leaderboard."""


class Profile(msgspec.Struct, frozen=True):
    skill: Skill = Skill()
    rated_races: int = 0
    races: int = 0
    wins: int = 0
    best_times: tuple[dict[str, Any], ...] = ()
    recent: tuple[dict[str, Any], ...] = ()
    may_seek_at: int = 0

    @property
    def rating(self) -> int | None:
        return self.skill.rating if self.rated_races else None


_PROFILE = msgspec.json.Decoder(Profile)


def read_profile(text: str) -> Profile:
    return entries.decode(text or "{}", _PROFILE)


def write_profile(transaction: Transaction, account: Account, profile: Profile) -> None:
    fields = msgspec.json.decode(account.profile or "{}") | msgspec.structs.asdict(profile)
    transaction.write("HSET", keys.player(account.id), "profile", entries.encode(fields))


def with_race(
    profile: Profile, state: State, index: int, skills: tuple[Skill, Skill] | None
) -> Profile:
    """The profile after the race that `state` ends, for the player in that seat."""
    room, race, rules = state.room, state.race, state.rules
    assert race
    assert room.setup
    (outcome, winner), seat, run = race.result(over=True), room.seats[index], race.runs[index]
    if outcome == "called_off":
        return profile
    if skills:
        # As a change, since another rated race may have reached the profile first.
        (before, after), now = skills, profile.skill
        skill = Skill(now.mu - before.mu + after.mu, now.sigma / before.sigma * after.sigma)
        profile = replace(profile, skill=skill, rated_races=profile.rated_races + 1)
    run_id = {"race": room.setup.id, "at": room.setup.starts_at, "variant": room.settings.variant}
    unaided = not (room.custom_seed or seat.hinted or seat.bot)
    if run.game.won and unaided and rules.counts_time(seat):
        time = run_id | {"difficulty": room.settings.difficulty, "time_ms": run.ms}
        profile = _with_time(profile, time)
    past = run_id | {
        "kind": room.kind,
        "racers": len(room.seats),
        "outcome": outcome,
        "won": winner == index,
        "place": race.places(over=True)[index],
        "best": run.best,
        "time_ms": run.ms if run.game.won else None,
        "rating_change": seat.rating_change,
        "revealed_at": rules.revealed_at(room.setup),
    }
    wins = profile.wins + (winner == index and len(room.seats) > 1 and rules.counts_wins)
    recent = (past, *profile.recent)[:MOST_RECENT]
    return replace(profile, races=profile.races + 1, wins=wins, recent=recent)


def _with_time(profile: Profile, time: dict[str, Any]) -> Profile:
    best = {(each["variant"], each["difficulty"]): each for each in profile.best_times}
    game = (time["variant"], time["difficulty"])
    if game not in best or time["time_ms"] < best[game]["time_ms"]:
        best[game] = time
    return replace(profile, best_times=tuple(best.values()))
