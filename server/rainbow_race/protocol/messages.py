"""What the server sends. A mode declares its own messages, in its folder."""

from typing import Literal

from msgspec import Struct, msgpack

from rainbow_engine import Board, Card, KnownDeal
from rainbow_engine.ahead import Ahead

from .errors import ErrorCode
from .values import Ending, Milestone, Outcome, Phase, RatingNote, Reaction, Role, Settings, Status

ABUSE, SERVER_FAULT, RESTARTING, TAKEN_OVER = 1008, 1011, 1012, 4001
"""Close codes."""

encode = msgpack.Encoder().encode


class Message(Struct, gc=False):
    pass


class UnseenResult(Struct, frozen=True, gc=False):
    """How a run that the player recorded has fared against someone."""

    race: str
    run: str
    result: Literal["won", "lost", "drew"]
    rating_change: int | None


class Welcome(Message, tag="welcome"):
    player: str
    name: str
    rating: int | None
    token: str
    now: int
    release: str
    unseen: list[UnseenResult]


class SeatView(Struct, gc=False):
    player: str
    name: str
    bot: bool
    level: str | None
    ready: bool
    connected: bool
    left: bool
    status: Literal["waiting", Status]
    score: int
    best: int
    reserve: int | None
    place: int | None
    time_ms: int | None
    rating: int | None
    rating_change: int | None
    wins: int
    ghost: bool
    first_try: bool
    out_of_moves: bool
    rating_note: RatingNote | None
    heights: list[int]
    restarts: int
    alias: bool
    recorded: bool = False
    """A ghost whose player is rated on this race."""


class QueuedView(Struct, gc=False):
    player: str
    name: str
    alias: bool
    away: bool
    turn_ends_at: int | None


class RoomView(Message, tag="room"):
    code: str
    kind: str
    phase: Phase
    settings: Settings
    custom: bool
    host: str | None
    seats: list[SeatView]
    spectators: int
    dealing: bool
    race: str | None
    last_race: str | None
    commitment: str | None
    starts_at: int | None
    ends_at: int | None
    clock_ends_at: int | None
    winner: str | None
    outcome: Outcome | None
    series_winner: str | None
    seed: str | None
    solution: list[str] | None
    date: str | None
    revealed_at: int | None
    delay: int
    role: Role
    ends_by: Ending | None
    casters: int
    code_hidden: bool
    part_of: str | None
    made_up_names: bool
    watch_code: str | None
    watch_only: bool
    queue: list[QueuedView] | None


class OwnBoard(Message, tag="board", omit_defaults=True):
    """All that a racer needs to take up their game. It replaces what they knew."""

    race: str
    player: str
    n: int
    board: Board
    moves: list[str]
    seen: list[Card]
    deal: KnownDeal
    ahead: Ahead | None = None


class WatchedBoard(Message, tag="board"):
    race: str
    player: str
    n: int
    board: Board
    move: str | None


class Ack(Message, tag="ack", omit_defaults=True):
    race: str
    n: int
    board: Board
    ahead: Ahead | None = None


class Progress(Message, tag="progress"):
    race: str
    player: str
    score: int
    best: int
    reserve: int
    heights: list[int]
    """The foundations' sizes, tallest first. With their suits they would name cards."""
    restarts: int


class History(Message, tag="history"):
    """Each player's score at each change, as [ms since the start, score]."""

    race: str
    scores: dict[str, list[tuple[int, int]]]


class StoryEvent(Struct, gc=False):
    ms: int
    player: str
    kind: Milestone


class Story(Message, tag="story"):
    """What has happened since the last `story`, oldest first."""

    race: str
    events: list[StoryEvent]


class Outlook(Struct, gc=False):
    """How a racer's board stands after their move `n`."""

    n: int
    stuck: bool
    this_try: float
    """The probability that they clear this board without a restart."""
    moves_left: int | None
    """About how many moves that would take; None if no way was found."""


class Chances(Message, tag="chances"):
    race: str
    ms: int
    chances: dict[str, float]
    outlooks: dict[str, Outlook]


class Stuck(Message, tag="stuck"):
    race: str
    n: int


class SuggestedMove(Message, tag="hint"):
    race: str
    n: int
    move: str | None


class CasterKey(Message, tag="caster"):
    room: str
    key: str


class Spectator(Struct, gc=False):
    player: str
    name: str
    caster: bool
    alias: bool
    watch_only: bool


class Spectators(Message, tag="spectators"):
    spectators: list[Spectator]


class Reacted(Message, tag="reaction"):
    player: str
    reaction: Reaction


class Left(Message, tag="left", omit_defaults=True):
    reason: Literal["removed", "replaced", "links_changed", "key_changed", "closed"] | None = None


class Unseated(Message, tag="unseated"):
    pass


class Forgotten(Message, tag="forgotten"):
    pass


class Pong(Message, tag="pong"):
    sent: int | float | str | None
    now: int


class Refused(Message, tag="error", omit_defaults=True):
    code: ErrorCode
    reason: str
    message: str
    about: str | None = None
    race: str | None = None
    n: int | None = None
    needs_password: bool = False
    wait_ms: int | None = None
    page: str | None = None
