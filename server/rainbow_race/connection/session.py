"""One connection's requests: read, paced, and answered in order, except that moves pass a hint."""

import asyncio
import logging
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import TypeAlias

import msgpack
import msgspec

from ..config import Limits
from ..live.moves import Moves, Work
from ..protocol.errors import Refusal
from ..protocol.messages import ABUSE, SERVER_FAULT, Refused
from ..protocol.requests import Dismiss, Hint, Move, Ping, React, Rename, Request
from ..rooms import views
from ..tasks import Tasks
from .dispatch import Handler
from .user import User

log = logging.getLogger(__name__)

MESSAGES_PER_SECOND, MESSAGE_BURST = 20, 100
"""For everything but moves."""
REFUSALS_PER_SECOND, REFUSAL_BURST = 100, 1000
"""A connection that is told `too_fast` more often than this is not listening."""
MOST_WAITING = 2000
PASSED_BY_MOVES = (Hint, Ping, React, Rename, Dismiss, type(None))
"""Requests that have no bearing on a later move, and those that cannot be read."""

Item: TypeAlias = bytes | tuple[Request, Work]


class TokenBucket:
    """Allows `rate` a second, and `burst` at once after a rest."""

    __slots__ = ("_at", "_burst", "_left", "_rate")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst, self._left, self._at = rate, burst, burst, time.monotonic()

    def take(self, now: float) -> bool:
        left = min(self._burst, self._left + (now - self._at) * self._rate)
        self._left, self._at = left - (left >= 1), now
        return left >= 1


class Session:
    def __init__(
        self,
        user: User,
        handlers: Mapping[str, Handler],
        moves: Moves,
        tasks: Tasks,
        limits: Limits,
    ) -> None:
        self.user, user.between_requests = user, self._defer
        self._handlers, self._moves, self._tasks = handlers, moves, tasks
        self._inbox: list[tuple[float, Item]] = []
        self._behind_hint: list[tuple[float, Item]] | None = None
        """Set while a hint is being searched for: the requests that wait for its answer."""
        self._moves_pass = True
        self._busy = self._ended = self._kept_waiting = False
        self._move_rate = TokenBucket(limits.moves_per_second, limits.move_burst)
        self._message_rate = TokenBucket(MESSAGES_PER_SECOND, MESSAGE_BURST)
        self._refusal_rate = TokenBucket(REFUSALS_PER_SECOND, REFUSAL_BURST)

    @property
    def greeted(self) -> bool:
        """Whether it has said `hello`, or signed in. One that the store could not answer counts."""
        return bool(self.user.id) or self.user.is_operator or self._kept_waiting or self._busy

    def receive(self, item: Item) -> None:
        if self._ended:
            return
        if len(self._inbox) + len(self._behind_hint or ()) >= MOST_WAITING:
            self.user.socket.close(ABUSE, "Too many messages.")
            return
        self._inbox.append((time.monotonic(), item))
        if not self._busy:
            self._next()

    def end(self, *, unanswered_too: bool) -> None:
        """When the client hangs up, what it sent before that still counts, such as `leave`."""
        self._ended = True
        if unanswered_too:
            self._inbox.clear()
            self._behind_hint = None
        if not self._busy:
            self._next()

    def _defer(self, request: Request, work: Work) -> None:
        self.receive((request, work))

    def _next(self) -> None:
        """Begin on the next request. Whatever finishes with it calls this again."""
        self._busy = True
        while self._inbox:
            if self._begin(*self._inbox.pop(0)):
                return
        self._busy = False
        if self._ended and not self._behind_hint:
            self.user.disconnected()

    def _begin(self, arrived: float, item: Item) -> bool:
        """False if the request has been dealt with already, or set aside."""
        if self._behind_hint is not None and not self._passes_hint(item):
            self._behind_hint.append((arrived, item))
            return False
        if not isinstance(item, bytes):
            self._continue(*item)
            return True
        request: Request | None = None
        try:
            try:
                request, answer = read_request(item, self._handlers)
            finally:
                self._pace(request, arrived)
            if not self.user.id and request.needs_hello:
                raise Refusal("bad_message", "no_hello", "Say hello first.")
        except Refusal as refusal:
            self._refuse(request, refusal)
            return False
        member = self.user.member
        if type(request) is Move and member and member.viewer.present:
            self._moves.play(member.room.replica, member.viewer, request, arrived, self._continue)
        elif type(request) is Hint:
            self._behind_hint, self._moves_pass = [], True
            self._tasks.start(self._hint(request, partial(answer.function, self.user, request)))
        else:
            self._continue(request, partial(answer.function, self.user, request))
        return True

    def _passes_hint(self, item: Item) -> bool:
        request = None if isinstance(item, bytes) else item[0]
        if isinstance(item, bytes):
            with suppress(Refusal):
                request, _ = read_request(item, self._handlers)
        if type(request) is not Move:
            self._moves_pass = self._moves_pass and isinstance(request, PASSED_BY_MOVES)
        return type(request) is Move and self._moves_pass

    async def _hint(self, request: Request, work: Work) -> None:
        # The next request begins once the hint has read the game that it is for.
        asyncio.get_running_loop().call_soon(self._next)
        await self._answer(request, work)
        behind, self._behind_hint = self._behind_hint, None
        if behind:
            self._inbox[:0] = behind
            if not self._busy:
                self._next()

    def _pace(self, request: Request | None, arrived: float) -> None:
        if (self._move_rate if type(request) is Move else self._message_rate).take(arrived):
            return
        if not self._refusal_rate.take(arrived):
            self.user.socket.close(ABUSE, "Too many messages.")
        sentence = "That was too fast. Wait a moment, then send it again."
        raise Refusal("too_fast", "too_many_messages", sentence)

    def _continue(self, request: Request, work: Work | None) -> None:
        if work is None:
            self._next()
        else:
            self._tasks.start(self._finish(request, work))

    async def _finish(self, request: Request, work: Work) -> None:
        await self._answer(request, work)
        self._next()

    async def _answer(self, request: Request, work: Work) -> None:
        try:
            await work()
        except Refusal as refusal:
            self._kept_waiting = refusal.code == "unavailable"
            self._refuse(request, refusal)
        except Exception:
            log.exception("A request failed.")
            self.user.socket.close(SERVER_FAULT, "The server made a mistake.")

    def _refuse(self, request: Request | None, refusal: Refusal) -> None:
        error, board = Refused(refusal.code, refusal.reason, refusal.message, **refusal.details), []
        if request is not None:
            error.about = str(request.__struct_config__.tag)
        log.debug("Refused.", extra={"code": error.code, "about": error.about})
        if isinstance(request, Move):
            error.n, error.race, member = request.n, request.race, self.user.current
            if member and member.viewer.role == "racer" and refusal.code != "unavailable":
                board = views.own_board(member.room.state, self.user.id, self.user.ahead)
        self.user.send(error, *board)


def read_request(frame: bytes, handlers: Mapping[str, Handler]) -> tuple[Request, Handler]:
    try:
        # Without these limits a 4 KiB frame can make msgpack allocate megabytes.
        fields = msgpack.unpackb(frame, max_array_len=64, max_map_len=64, max_ext_len=64)
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException):
        fields = None
    name = fields.get("type") if isinstance(fields, dict) else None
    if not isinstance(name, str):
        sentence = "A message is one binary frame holding a msgpack map with a type."
        raise Refusal("bad_message", "unreadable", sentence)
    handler = handlers.get(name)
    if handler is None:
        sentence = f"There is no message of the type {name[:24]!r}."
        raise Refusal("bad_message", "unknown_type", sentence)
    try:
        return msgspec.convert(fields, handler.request), handler
    except msgspec.ValidationError as fault:
        sentence = f"That {name} cannot be read: {str(fault)[:120]}."
        raise Refusal("bad_message", "bad_field", sentence, about=name) from None
