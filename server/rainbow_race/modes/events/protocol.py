"""An event's requests and messages, and the rows of its standings."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from ...protocol.messages import Message
from ...protocol.requests import Request
from ...protocol.values import Boards, Difficulty, Role, Seconds, Status, Variant

EventPhase: TypeAlias = Literal["entry", "round", "break", "over"]


class EventSettings(Struct, frozen=True):
    name: str = ""
    format: Literal["league", "knockout"] = "league"
    rounds: Annotated[int, Meta(ge=1, le=10)] = 3
    seconds: Seconds = 300
    break_seconds: Annotated[int, Meta(ge=5, le=600)] | None = 30
    starts_at: int | None = None
    variant: Variant = "rainbow"
    difficulty: Difficulty = "easy"
    undo: bool = True
    public: bool = False
    boards: Boards = "hidden"
    made_up_names: bool = False


class CreateEvent(Request, frozen=True, tag="create_event"):
    settings: dict[str, Any] | None = None
    password: str | None = None


class JoinEvent(Request, frozen=True, tag="join_event"):
    event: str
    role: Role = "racer"
    key: str | None = None
    """The organisers' key, or the caster's."""


class ConfigureEvent(Request, frozen=True, tag="configure_event"):
    settings: dict[str, Any]


class StartEvent(Request, frozen=True, tag="start_event"):
    round: int | None = None
    """The round meant. With it, a request that comes twice or late starts no other."""


class CloseEntry(Request, frozen=True, tag="close_entry"):
    closed: bool = True


class PauseEvent(Request, frozen=True, tag="pause_event"):
    paused: bool = True


class EndRound(Request, frozen=True, tag="end_round"):
    round: int


class EndEvent(Request, frozen=True, tag="end_event"):
    pass


class RenameEntrant(Request, frozen=True, tag="rename_entrant"):
    player: str
    name: str


class RemoveEntrant(Request, frozen=True, tag="remove_entrant"):
    player: str


class RenewEventKeys(Request, frozen=True, tag="renew_event_keys"):
    pass


class RoundPlace(Struct, frozen=True, gc=False):
    place: int
    best: int
    time_ms: int | None
    race: str
    racer: int
    """Their index in that race's record."""
    points: int


class EventRow(Struct, frozen=True, gc=False):
    place: int
    player: str
    name: str
    points: int
    rounds: list[RoundPlace | None]
    previous_place: int | None
    """Before the latest round that is over; None if that was their first."""
    out: bool
    """Whether a knockout goes on without them."""
    away: bool
    """Whether they have left. They can come back."""
    bot: bool


class EventKeys(Struct, frozen=True, gc=False):
    organiser: str
    caster: str
    export: str


class EventView(Message, tag="event"):
    code: str
    phase: EventPhase
    settings: EventSettings
    custom: bool
    organiser: str | None
    """None until someone opens the organisers' link of an event that the API created."""
    round: int
    entrants: int
    table: list[EventRow]
    revision: str
    """It changes whenever any row does, in `table` or below it."""
    closed: bool
    paused: bool
    dealing: bool
    next_at: int | None
    """When the next round's countdown begins by itself."""
    starts_at: int | None
    ends_at: int | None
    """In a round: when its cards come out, and when its clock runs out."""
    racers: int
    """How many have a heat in this round, or will have one in the next."""
    through: int | None
    """In a knockout, how many of those go through; 1 in the last round."""
    you: EventRow | None = None
    behind: int | None = None
    """In a league, the points between the viewer and the next place up."""
    heat: str | None = None
    """The code of the viewer's own heat in this round."""
    keys: EventKeys | None = None
    """For organisers alone."""


class Leader(Struct, frozen=True, gc=False):
    place: int
    player: str
    name: str
    best: int
    time_ms: int | None
    status: Status


class EventProgress(Message, tag="event_progress"):
    """How the round stands. It names no card."""

    round: int
    field: int
    """How many have made a move."""
    finished: int
    done: int
    """How many have finished or stopped."""
    leaders: list[Leader]
    spread: list[int]
    """How many of the field have a best of 1 to 4, 5 to 8 and so on; the last counts finishers."""
    line: int | None
    """In a knockout, the best of the last racer who would go through, once anyone would not."""
    featured: str | None
    """The code of the heat most worth watching."""
    delay: int
    place: int | None = None
    """The viewer's, once they have made a move."""
    going_through: bool | None = None
