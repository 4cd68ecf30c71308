"""Reports, and the operator's requests and messages."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from ..players.bans import Newcomers
from ..protocol.messages import Message
from ..protocol.requests import Request
from ..protocol.values import Phase

WordList: TypeAlias = Literal["blocked", "allowed"]
Action: TypeAlias = Literal[
    "rename", "ban", "lift_ban", "close", "dismiss", "block_words", "allow_words", "remove_words"
]


class Report(Request, frozen=True, tag="report"):
    player: str | None = None
    event: str | None = None
    room: str | None = None
    name: str | None = None


class OperatorSignIn(Request, frozen=True, tag="operator_sign_in"):
    needs_hello = False
    secret: str


class OperatorLook(Request, frozen=True, tag="operator_look"):
    needs_hello = False
    find: str = ""


class OperatorRename(Request, frozen=True, tag="operator_rename"):
    needs_hello = False
    player: str | None = None
    event: str | None = None
    name: str = ""


class OperatorBan(Request, frozen=True, tag="operator_ban"):
    needs_hello = False
    player: str
    minutes: Annotated[int, Meta(ge=1, le=365 * 24 * 60)]
    newcomers: Newcomers | None = None


class OperatorLiftBan(Request, frozen=True, tag="operator_lift_ban"):
    needs_hello = False
    player: str


class OperatorClose(Request, frozen=True, tag="operator_close"):
    needs_hello = False
    code: str


class OperatorDismiss(Request, frozen=True, tag="operator_dismiss"):
    needs_hello = False
    report: str


class OperatorWords(Request, frozen=True, tag="operator_words"):
    needs_hello = False
    words: str
    to: WordList | None
    """With none, they are taken off both lists."""


class Reported(Message, tag="reported"):
    pass


class OperatorDone(Message, tag="operator_done"):
    about: str


class Person(Struct):
    player: str
    name: str | None
    """None once they are deleted."""


class ReportRow(Struct):
    id: str
    name: str
    """As it was reported."""
    player: str | None
    event: str | None
    author: Person
    """Whoever chose the name: the player, or an event's organiser."""
    reporters: int
    at: int


class RoomRow(Struct):
    code: str
    kind: str
    phase: Phase
    public: bool
    part_of: str | None
    people: list[Person]


class NamedRow(Struct):
    code: str
    name: str
    author: Person


class BanRow(Struct):
    who: Person
    until: int
    newcomers: Newcomers


class LogRow(Struct, omit_defaults=True):
    at: int
    action: Action
    player: str | None = None
    code: str | None = None
    until: int | None = None
    words: int | None = None


class ProcessRow(Struct):
    id: str
    release: str
    started_at: int
    connections: int
    lag_ms: int


class Health(Struct):
    store_ms: float
    rooms: int
    overdue: int
    processes: list[ProcessRow]


class Search(Struct):
    text: str
    player: Person | None = None
    room: RoomRow | None = None
    event: NamedRow | None = None


class OperatorView(Message, tag="operator_view"):
    now: int
    health: Health
    reports: list[ReportRow]
    rooms: list[RoomRow]
    bans: list[BanRow]
    blocked: list[str]
    allowed: list[str]
    log: list[LogRow]
    names: dict[str, str]
    """Of the players in the log."""
    found: Search
