"""A race against a recorded run, on its deal."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from ..connection.dispatch import handler
from ..connection.user import User
from ..protocol.errors import Refusal
from ..protocol.requests import Request
from ..rooms import lobby
from ..rooms.room import UNNAMED, Ghost, RaceSetup, Room, Seat, is_player_id
from ..store import records
from .replaying import Replaying, steps_of


class Challenge(Request, frozen=True, tag="challenge"):
    race: str
    racer: Annotated[int, Meta(ge=0)] = 0
    password: str | None = None


class GhostRace(Replaying):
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
        if request.racer >= len(record.racers) or not steps_of(record, request.racer)[:-1]:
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
                alias=run.name if run.alias else None,
            )
            return replace(room, seats=(*room.seats, seat))

        await self.opener.open(user, self.kind, build)

    def after_race(self, lobby: Room, setup: RaceSetup) -> Room:
        return replace(lobby, custom_seed=setup.deal.seed)
