"""What is kept of a player from race to race.

A newer release may have put modes and fields in a profile that this one does not know. They are
passed on as they are, and survive a change to the rest.
"""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from rainbow_engine import commitment

from ..protocol.messages import UnseenResult
from ..rooms.result import Rated
from ..rooms.room import Skill
from ..rooms.state import State
from ..store import entries, keys
from ..store.players import Account
from ..store.transaction import Transaction

MOST_RECENT = 20
MOST_RATINGS = 100
ESTABLISHED = 10
"""Rated races before a player is on the leaderboard."""
NEW_FOR = 3
"""Rated races for which a player counts as new."""
OPPONENTS_NEEDED = 3
"""Different ones, none of them new, before a player is on the leaderboard."""
_FIRST_PART = ("skill", "rated_races", "races", "wins", "best_times", "recent", "may_seek_at")
"""Release 0.1 refuses a profile with any other field, so the rest is stored apart, as `more`."""


class BeforeRace(msgspec.Struct, frozen=True):
    """What a race with delayed boards changed, as it stood before. It is shown until `until`."""

    race: str
    until: int
    commitment: str
    races: int
    wins: int
    practice: tuple[int, int]
    best_times: tuple[dict[str, Any], ...]
    latest_best: tuple[str, int | None] | None
    bots_beaten: tuple[str, ...]


class Profile(msgspec.Struct, frozen=True):
    skill: Skill = Skill()
    rated_races: int = 0
    races: int = 0
    wins: int = 0
    best_times: tuple[dict[str, Any], ...] = ()
    recent: tuple[dict[str, Any], ...] = ()
    may_seek_at: int = 0
    walkouts: int = 0
    walked_out_of: str | None = None
    left_countdown: bool = False
    """The matches walked out of lately, the last one's id, and whether that was before it began."""
    practice: tuple[int, int] = (0, 0)
    """Those of `races` that were practice, and how many of them were won."""
    beaten: tuple[tuple[str, bool], ...] = ()
    """The latest opponents whom the player gained on, and whether each was new."""
    opponents: tuple[str, ...] = ()
    """The first few who were not new."""
    unseen: tuple[UnseenResult, ...] = ()
    ratings: tuple[tuple[int, int], ...] = ()
    """The time of each of the latest rated races, and the rating after it. Oldest first."""
    latest_best: tuple[str, int | None] | None = None
    """The race that last set a best time, and the time that it beat."""
    bots_beaten: tuple[str, ...] = ()
    """Their levels."""
    delayed: tuple[BeforeRace, ...] = ()
    """Oldest first."""

    @property
    def rating(self) -> int | None:
        return self.skill.rating if self.rated_races else None

    @property
    def is_new(self) -> bool:
        return self.rated_races < NEW_FOR

    @property
    def is_established(self) -> bool:
        return self.rated_races >= ESTABLISHED and len(self.opponents) >= OPPONENTS_NEEDED


_DELAYED_FIELDS = BeforeRace.__struct_fields__[3:]
_FIELDS = msgspec.json.Decoder(dict[str, Any])


def read_profile(account: Account | None) -> Profile:
    if account is None:
        return Profile()
    try:
        profile = msgspec.convert(_fields(account.profile) | _fields(account.more), Profile)
    except msgspec.ValidationError:
        raise entries.NewerData from None
    return profile if account.more else _from_release_0_1(profile)


def write_profile(transaction: Transaction, account: Account, profile: Profile) -> None:
    first, more = _fields(account.profile), _fields(account.more)
    for name, value in msgspec.structs.asdict(profile).items():
        (first if name in _FIRST_PART else more)[name] = value
    parts = ("profile", entries.encode(first), "more", entries.encode(more))
    transaction.write("HSET", keys.player(account.id), *parts)


def with_race(profile: Profile, state: State, index: int, rated: Rated | None) -> Profile:
    """The profile after the race that `state` ends, for the player in that seat."""
    room, race, rules = state.room, state.race, state.rules
    assert race
    assert room.setup
    (outcome, winner), seat, run = race.result(over=True), room.seats[index], race.runs[index]
    if outcome == "called_off":
        return profile
    if rated:
        profile = _with_rating(profile, rated, room.setup.starts_at)
    run_id = {"race": room.setup.id, "at": room.setup.starts_at, "variant": room.settings.variant}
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
    if seat.ghost:
        return _with_run_raced(replace(profile, wins=wins), past, seat.ghost.race)
    if not (room.custom_seed or seat.hinted or seat.bot):
        profile = _with_bots_beaten(profile, state, index)
        if run.game.won and rules.counts_time(seat):
            time = run_id | {"difficulty": room.settings.difficulty, "time_ms": run.ms}
            profile = _with_time(profile, time)
    games, won = profile.practice
    practice = (games + 1, won + run.game.won) if rules.is_practice(room) else (games, won)
    recent = (past, *profile.recent)[:MOST_RECENT]
    return replace(profile, races=profile.races + 1, wins=wins, recent=recent, practice=practice)


def with_delay(before: Profile, after: Profile, state: State, now: int) -> Profile:
    """`after`, able to show `before` for as long as the race's spectators are behind.

    A rated race is not held back, since its ratings tell the result wherever they are shown.
    """
    setup, rules = state.room.setup, state.rules
    assert setup
    delayed = [each for each in before.delayed if now < each.until]
    if state.room.settings.boards == "delayed" and not rules.rated:
        fields = {name: getattr(before, name) for name in _DELAYED_FIELDS}
        delayed.append(
            BeforeRace(setup.id, now + rules.timings.delay, commitment(setup.deal.seed), **fields)
        )
    return replace(after, delayed=tuple(delayed))


def as_shown(profile: Profile, now: int, seed: str) -> Profile:
    """Without any race whose end its spectators have yet to see, or any race after that one.

    Whoever knows the `seed` of the latest such race was shown its end live.
    """
    first = next((each for each in profile.delayed if now < each.until), None)
    if first is None:
        return profile
    with suppress(ValueError):
        if commitment(seed) == profile.delayed[-1].commitment:
            return profile
    races = [past["race"] for past in profile.recent]
    recent = profile.recent[races.index(first.race) + 1 if first.race in races else 0 :]
    return replace(
        profile, recent=recent, **{name: getattr(first, name) for name in _DELAYED_FIELDS}
    )


def rating_history(profile: Profile) -> list[tuple[int, int]]:
    """A profile from before the history was kept has as much as its recent races tell."""
    if profile.ratings:
        return list(profile.ratings)
    history, rating = [], profile.skill.rating
    for race in profile.recent:
        if (change := race.get("rating_change")) is not None:
            history.append((race["at"], rating))
            rating -= change
    return history[::-1]


def _with_run_raced(profile: Profile, past: dict[str, Any], run: str) -> Profile:
    """The match takes the place of the run, which was counted when it was made."""
    recent = (past | {"run": run}, *(race for race in profile.recent if race["race"] != run))
    result: Any = "won" if past["won"] else "drew" if past["outcome"] == "draw" else "lost"
    unseen = (*profile.unseen, UnseenResult(past["race"], run, result, past["rating_change"]))
    return replace(profile, recent=recent[:MOST_RECENT], unseen=unseen[-MOST_RECENT:])


def _with_bots_beaten(profile: Profile, state: State, index: int) -> Profile:
    assert state.race
    places, beaten = state.race.places(over=True), set(profile.bots_beaten)
    for seat, place in zip(state.room.seats, places, strict=True):
        if seat.strategy and not seat.ghost and (place or 0) > (places[index] or 0):
            beaten.add(seat.strategy)
    return replace(profile, bots_beaten=tuple(sorted(beaten)))


def _from_release_0_1(profile: Profile) -> Profile:
    """Its recent races stand in for the count of practice, and each rated one for an opponent."""
    alone = [race for race in profile.recent if (race["kind"], race["racers"]) == ("plain", 1)]
    opponents = ("unknown",) * min(profile.rated_races, OPPONENTS_NEEDED)
    return replace(
        profile, practice=(len(alone), sum(r["won"] for r in alone)), opponents=opponents
    )


def _fields(text: str) -> dict[str, Any]:
    return entries.decode(text or "{}", _FIELDS)


def _with_rating(profile: Profile, rated: Rated, at: int) -> Profile:
    # As a change, since another rated race may have reached the profile first.
    before, after, now = rated.before, rated.after, profile.skill
    skill = Skill(now.mu - before.mu + after.mu, now.sigma / before.sigma * after.sigma)
    beaten, opponents = profile.beaten, profile.opponents
    if after.mu > before.mu:
        beaten = ((rated.opponent, rated.against_new), *beaten)[:MOST_RECENT]
    if not rated.against_new and rated.opponent not in opponents:
        opponents = (*opponents, rated.opponent)[:OPPONENTS_NEEDED]
    ratings = (*rating_history(profile), (at, skill.rating))[-MOST_RATINGS:]
    profile = replace(profile, skill=skill, rated_races=profile.rated_races + 1, ratings=ratings)
    return replace(profile, beaten=beaten, opponents=opponents)


def _with_time(profile: Profile, time: dict[str, Any]) -> Profile:
    best = {(each["variant"], each["difficulty"]): each for each in profile.best_times}
    game = (time["variant"], time["difficulty"])
    previous = best[game]["time_ms"] if game in best else None
    if previous is not None and previous <= time["time_ms"]:
        return profile
    times = tuple((best | {game: time}).values())
    return replace(profile, best_times=times, latest_best=(time["race"], previous))
