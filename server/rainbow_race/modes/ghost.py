"""A race against a recorded run, on its deal."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from ..connection.dispatch import handler
from ..connection.user import User
from ..live.hooks import Strategy
from ..protocol.errors import Refusal
from ..protocol.requests import Request
from ..rooms import lobby
from ..rooms.lifecycle import Plan
from ..rooms.record import Record
from ..rooms.room import STOP, UNNAMED, Ghost, RaceSetup, Room, Seat, is_player_id
from ..rooms.state import State
from ..store import records
from .base import Mode


class Challenge(Request, frozen=True, tag="challenge"):
    race: str
    racer: Annotated[int, Meta(ge=0)] = 0
    password: str | None = None


class GhostRace(Mode):
    kind = "ghost"
    configurable = counts_wins = False
    pages: ClassVar = {("ghost", 2): "Can you beat this run?"}

    @handler
    async def challenge(self, user: User, request: Challenge) -> None:
        host = await self.opener.admit(user, request.password)
        record = await records.record(self.store, request.race.strip().lower())
        if record is None:
            sentence = "That race's record has expired, or is not out yet."
            raise Refusal("no_such_room", "no_such_record", sentence)
        if request.racer >= len(record.racers) or not _steps(record, request.racer)[:-1]:
            raise Refusal("not_allowed", "no_such_run", "That race holds no such run.")
        run = record.racers[request.racer]
        player = run.ghost_of or (run.player if is_player_id(run.player) else None)
        ghost = Ghost(record.race, request.racer, player)
        kept = {name: record.settings[name] for name in ("variant", "seconds", "undo")}

        def build(blank: Room) -> Room:
            room = lobby.create(blank, host, kept | {"seed": record.seed}, seated=True)
            seat = Seat(
                f"ghost{room.code}",
                UNNAMED if player else run.name,
                True,
                self.kind,
                ghost,
                ready=True,
            )
            return replace(room, seats=(*room.seats, seat))

        await self.opener.open(user, self.kind, build)

    def after_race(self, lobby: Room, setup: RaceSetup) -> Room:
        return replace(lobby, custom_seed=setup.deal.seed)

    async def strategy(self, room: Room, seat: Seat) -> Strategy:
        steps = await self._run_of(seat)
        return lambda race, index: steps[min(race.runs[index].n, len(steps) - 1)]

    async def rest_of_run(self, state: State, index: int) -> Plan:
        assert state.race
        return (await self._run_of(state.room.seats[index]))[state.race.runs[index].n :]

    async def _run_of(self, seat: Seat) -> Plan:
        assert seat.ghost
        record = await records.record(self.store, seat.ghost.race)
        return _steps(record, seat.ghost.racer) if record else [(0, STOP)]


def _steps(record: Record, racer: int) -> list[tuple[int, str]]:
    """The run's steps with their times. They end in a stop, which a finisher never reaches."""
    moves = record.racers[racer].moves
    return moves if moves and moves[-1][1] == STOP else [*moves, (record.ended_ms, STOP)]
