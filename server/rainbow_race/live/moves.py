"""A racer's moves: checked by the engine, stored, and only then acknowledged.

The ack is sent by the room's audience, as that is shown the step.
"""

import time
from collections.abc import Awaitable, Callable
from functools import lru_cache, partial
from typing import TypeAlias

from msgspec import Struct

from rainbow_engine import Game, IllegalMove, UnreadableMove, read_move
from rainbow_engine.stuck import may_be_stuck

from ..metrics import Metrics
from ..protocol.errors import Refusal
from ..protocol.messages import Ack
from ..protocol.requests import Move
from ..rooms import views
from ..rooms.room import STOP, Step
from ..rooms.state import Run, State
from ..store import records
from ..store.client import ServerBusy, Store
from .audience import Viewer
from .replica import Replica, Verdict
from .stuck import StuckChecks

TRIES = 5

Work: TypeAlias = Callable[[], Awaitable[None]]
Then: TypeAlias = Callable[[Move, Work | None], None]


class Moves:
    def __init__(self, store: Store, metrics: Metrics, stuck: StuckChecks, most: int) -> None:
        self._store, self._metrics, self._stuck, self._most = store, metrics, stuck, most

    def play(
        self, replica: Replica, viewer: Viewer, request: Move, arrived: float, then: Then
    ) -> None:
        """Most moves are stored and shown with no task made for them, and `then` is given None.

        Otherwise it is given the rest of the work, which may raise Refusal.
        """
        try:
            step, game = self._check(replica.state, viewer, request)
        except Refusal:
            then(request, partial(self.retry, replica, viewer, request, "stale"))
        else:
            submitted = _Submitted(self, replica, viewer, request, game, arrived, then)
            replica.submit(step, game, viewer.claim, submitted.answered)

    async def stop(self, replica: Replica, viewer: Viewer, race: str | None = None) -> bool:
        """End the viewer's race, if they are in one; with `race`, only that one. True if it did."""
        await replica.sync()
        for _ in range(TRIES):
            state, player = replica.state, viewer.player
            if race is not None:
                _own_run(state, viewer, race)
            seat, run = state.index(player), state.run_of(player)
            racing = viewer.present and state.is_racing(player) and not self._time_is_up(replica)
            if seat is None or run is None or not racing:
                return False
            if await replica.append(Step(seat, STOP), run.game, viewer.claim):
                return True
        raise ServerBusy

    async def ack_from_record(self, player: str, request: Move, ahead: bool) -> Ack | None:
        """The latest ack of a race that is over, if the move is one that the player made in it."""
        record = await records.record(self._store, request.race, sealed_too=True)
        if record is None:
            return None
        moves = [move for r in record.racers if r.player == player for _, move in r.moves]
        moves = [move for move in moves if move != STOP]
        if moves[request.n - 1 : request.n] != [_read(request.move)]:
            return None
        game = Game.deal(record.variant, record.seed, undo=record.settings["undo"] is True)
        return views.ack(
            record.race, Run(game.play_all(moves), len(moves), status="stopped"), ahead
        )

    def _check(self, state: State, viewer: Viewer, request: Move) -> tuple[Step, Game]:
        move, (seat, run) = _read(request.move), _own_run(state, viewer, request.race)
        racing = run.status == "racing" and state.room.phase == "racing"
        if request.n <= run.n or (racing and request.n != run.n + 1):
            raise Refusal("out_of_order", "wrong_number", f"Your next move is number {run.n + 1}.")
        if not racing:
            raise Refusal("not_racing", "race_over", "Your race is over.")
        if run.n >= self._most:
            sentence = f"A racer has at most {self._most} moves in one race."
            raise Refusal("not_allowed", "too_many_moves", sentence)
        try:
            return Step(seat, move), run.game.play(move)
        except IllegalMove as fault:
            raise Refusal("illegal_move", "against_the_rules", str(fault)) from None

    async def retry(
        self, replica: Replica, viewer: Viewer, request: Move, verdict: Verdict
    ) -> None:
        """This copy of the room may be behind the store, or after a rollback ahead of it.

        So nothing is refused, or taken for a repeat, without catching up first.
        """
        arrived, move, stored = time.monotonic(), _read(request.move), verdict == "ahead"
        if isinstance(verdict, Refusal):
            raise verdict.copy()
        await replica.sync()
        for _ in range(TRIES):
            # A stored move has had no ack if it was taken in by folding a rolled-back log afresh.
            if not viewer.present or (stored and viewer.last_ack == (request.race, request.n)):
                return
            try:
                step, game = self._check(replica.state, viewer, request)
            except Refusal:
                if ack := await self._ack_if_repeated(replica.state, viewer, request, move):
                    viewer.send(ack)
                    return
                raise
            if self._time_is_up(replica):
                raise Refusal("not_racing", "time_up", "Time is up.")
            if stored := await replica.append(step, game, viewer.claim):
                self.count(replica, viewer, game, arrived)
        raise ServerBusy

    async def _ack_if_repeated(
        self, state: State, viewer: Viewer, request: Move, move: str
    ) -> Ack | None:
        seat, setup = state.index(viewer.player), state.room.setup
        if setup is None or setup.id != request.race:
            return await self.ack_from_record(viewer.player, request, viewer.ahead)
        if seat is None or state.race is None or request.n > state.race.runs[seat].n:
            return None
        repeated = state.race.moves_of(seat)[request.n - 1] == move
        return views.ack(setup.id, state.race.runs[seat], viewer.ahead) if repeated else None

    def _time_is_up(self, replica: Replica) -> bool:
        return replica.read_at >= (replica.state.ends_at() or 0)

    def count(self, replica: Replica, viewer: Viewer, game: Game, arrived: float) -> None:
        self._metrics.acks.append(time.monotonic() - arrived)
        if may_be_stuck(game):
            self._stuck.moved[viewer] = replica


class _Submitted(Struct, gc=False):
    """A move on its way to the store. A closure would give the collector more to walk."""

    moves: Moves
    replica: Replica
    viewer: Viewer
    request: Move
    game: Game
    arrived: float
    then: Then

    def answered(self, verdict: Verdict) -> None:
        moves, replica, viewer, request = self.moves, self.replica, self.viewer, self.request
        if verdict in ("stored", "ahead"):
            moves.count(replica, viewer, self.game, self.arrived)
        rest = (
            None if verdict == "stored" else partial(moves.retry, replica, viewer, request, verdict)
        )
        self.then(request, rest)


@lru_cache(maxsize=512)
def _read(text: str) -> str:
    try:
        return str(read_move(text))
    except UnreadableMove as fault:
        raise Refusal("bad_message", "unreadable_move", str(fault)) from None


def _own_run(state: State, viewer: Viewer, race: str) -> tuple[int, Run]:
    seat, setup = state.index(viewer.player), state.room.setup
    if viewer.role != "racer" or seat is None:
        raise Refusal("not_racing", "watching", "You are watching this room, not racing in it.")
    if setup is None or setup.id != race:
        raise Refusal("not_racing", "other_race", "That is not the race that is on in this room.")
    if state.race is None:
        raise Refusal("not_racing", "not_begun", "The race has not begun yet.")
    return seat, state.race.runs[seat]
