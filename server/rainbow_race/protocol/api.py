"""The JSON of the routes under `/api` and of the webhook. A mode declares its own."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from msgspec import Struct

from rainbow_engine.foresight import Blame
from rainbow_engine.review import Outcome as LineOutcome
from rainbow_engine.solver import Verdict

from .errors import ErrorCode
from .values import Difficulty, Outcome, Phase, Settings, Variant


class Endpoint(NamedTuple):
    """One route, as the API's description gives it."""

    name: str
    path: str
    summary: str
    gives: Any
    """The type of its JSON, or the media type of its file."""
    refusals: tuple[int, ...] = ()
    query: Mapping[str, str] = {}
    headers: Mapping[str, str] = {}
    """Each optional parameter, and each required header, with what it holds."""
    settings: type[Struct] | None = None
    """Set for a POST, which takes these."""


class Error(TypedDict):
    """`error` and `message` are the same sentence. A missing record or player has no `code`."""

    error: str
    code: NotRequired[ErrorCode]
    reason: NotRequired[str]
    message: NotRequired[str]
    page: NotRequired[str]
    revealed_at: NotRequired[int]


class NewRoomSettings(Settings, frozen=True, forbid_unknown_fields=True):
    seed: str | None = None


class Created(Struct, frozen=True):
    """`url` is the invitation. `host_url` is private: it makes its opener the host."""

    code: str
    url: str
    host_url: str


class ListedSeat(TypedDict):
    name: str
    bot: bool
    rating: int | None


class ListedRoom(TypedDict):
    code: str
    phase: Phase
    kind: str
    settings: Settings
    custom: bool
    seats: list[ListedSeat]


class RoomList(TypedDict):
    rooms: list[ListedRoom]


class Tv(TypedDict):
    room: str | None
    replays: list[str]


class PlayerSummary(TypedDict):
    player: str
    name: str
    rating: int | None
    rated_races: int


class Leaderboard(TypedDict):
    players: list[PlayerSummary]
    established: int
    opponents: int


class Practice(TypedDict):
    games: int
    wins: int


class LatestBest(TypedDict):
    race: str
    previous_ms: int | None


class BestTime(TypedDict):
    race: str
    at: int
    variant: Variant
    difficulty: Difficulty
    time_ms: int
    revealed_at: int | None
    expired: bool


class PastRace(TypedDict):
    race: str
    at: int
    kind: str
    variant: Variant
    racers: int
    outcome: Outcome
    won: bool
    place: int | None
    best: int
    time_ms: int | None
    rating_change: int | None
    revealed_at: NotRequired[int | None]
    run: NotRequired[str]


class PlayerProfile(PlayerSummary):
    races: int
    wins: int
    practice: Practice
    ratings: list[tuple[int, int]]
    bots_beaten: list[str]
    latest_best: LatestBest | None
    best_times: list[BestTime]
    recent: list[PastRace]


class Foresight(TypedDict):
    verdict: Blame
    unseen: int
    deals: int
    played: int
    better: int
    undecided: int


class Mistake(TypedDict):
    move: int
    better: str
    line: str | None
    foresight: Foresight | None


class Attempt(TypedDict):
    attempt: int
    undone: bool
    first: int
    last: int
    outcome: LineOutcome
    winnable_after: int | None
    lost_after: int | None
    mistake: Mistake | None


class Analysis(TypedDict):
    verdict: Verdict
    solution: list[str] | None
    losing_moves: list[int | None]
    attempts: list[list[Attempt]]
    chances: list[tuple[int, list[float]]]


class KeptToken(TypedDict):
    token: str | None


class Empty(TypedDict):
    pass


class RacerResult(Struct, frozen=True):
    player: str
    name: str
    bot: bool
    ghost: bool
    status: Literal["finished", "stopped"]
    place: int | None
    best: int
    time_ms: int | None
    rating: int | None
    rating_change: int | None


class RaceResult(Struct, frozen=True):
    """`room` is the code that the room was created with. `seed` is null if it is sealed."""

    race: str
    room: str
    kind: str
    part_of: str | None
    settings: Settings
    custom: bool
    started_at: int
    outcome: Outcome
    winner: str | None
    series_winner: str | None
    racers: list[RacerResult]
    commitment: str
    seed: str | None
    revealed_at: int | None


RACE_FINISHED = "race.finished"
