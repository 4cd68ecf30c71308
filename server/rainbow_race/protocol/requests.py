"""What a client may send. A mode declares its own requests, in its folder."""

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from .values import BotLevel, Reaction, Role

MAX_FRAME = 4096


class Request(Struct, frozen=True, gc=False):
    needs_hello: ClassVar[bool] = True


class Hello(Request, frozen=True, tag="hello"):
    needs_hello = False
    name: str | None = None
    token: str | None = None
    bot: bool = False
    ahead: bool = False


class Rename(Request, frozen=True, tag="rename"):
    name: str


class Create(Request, frozen=True, tag="create"):
    settings: dict[str, Any] | None = None
    role: Role | None = None
    password: str | None = None


class Seek(Request, frozen=True, tag="seek"):
    password: str | None = None
    recorded: bool = False
    at_once: bool = False
    """With `recorded`: be refused, and not kept waiting, while no deal is ready."""


class Dismiss(Request, frozen=True, tag="dismiss"):
    race: str


class React(Request, frozen=True, tag="react"):
    reaction: Reaction


class Forget(Request, frozen=True, tag="forget"):
    pass


class Configure(Request, frozen=True, tag="configure"):
    settings: dict[str, Any]


class Join(Request, frozen=True, tag="join"):
    room: str
    role: Role = "racer"
    key: str | None = None
    host_key: str | None = None


class Ready(Request, frozen=True, tag="ready"):
    ready: bool = True


class Start(Request, frozen=True, tag="start"):
    pass


class Move(Request, frozen=True, gc=False, tag="move"):
    race: str
    n: Annotated[int, Meta(ge=1, lt=2**31)]
    move: str


class Stop(Request, frozen=True, tag="stop"):
    race: str


class Skip(Request, frozen=True, tag="skip"):
    race: str


class Hint(Request, frozen=True, tag="hint"):
    race: str | None = None


class Rematch(Request, frozen=True, tag="rematch"):
    pass


class Leave(Request, frozen=True, tag="leave"):
    pass


class AddBot(Request, frozen=True, tag="add_bot"):
    level: BotLevel = "steady"


class Remove(Request, frozen=True, tag="remove"):
    player: str


class Caster(Request, frozen=True, tag="caster"):
    renew: bool = False


class HandOver(Request, frozen=True, tag="hand_over"):
    player: str


class ListSpectators(Request, frozen=True, tag="spectators"):
    pass


class NewLinks(Request, frozen=True, tag="new_links"):
    pass


class HideCode(Request, frozen=True, tag="hide_code"):
    hidden: bool = True


class HideName(Request, frozen=True, tag="hide_name"):
    player: str
    hidden: bool = True


class MakeUpNames(Request, frozen=True, tag="make_up_names"):
    on: bool = True


class Unseat(Request, frozen=True, tag="unseat"):
    player: str


class WatchLink(Request, frozen=True, tag="watch_link"):
    on: bool = True


class RunQueue(Request, frozen=True, tag="run_queue"):
    on: bool = True


class Queue(Request, frozen=True, tag="queue"):
    waiting: bool = True


class Ping(Request, frozen=True, tag="ping"):
    sent: int | float | str | None = None
