"""A mode for test_modes.py alone: a short race on a known deal, with a list of winners."""

from functools import partial
from typing import ClassVar

from rainbow_race.connection.dispatch import handler
from rainbow_race.connection.user import User
from rainbow_race.live.hooks import new_race_id
from rainbow_race.modes.base import Mode
from rainbow_race.protocol.requests import Request
from rainbow_race.rooms import lobby
from rainbow_race.rooms.room import Deal, RaceSetup
from tests.support.vectors import winning_game

SEED, WIN = winning_game()
WINNERS = "rr1:sprint:winners"


class OpenSprint(Request, frozen=True, tag="sprint"):
    seconds: int


class Sprint(Mode):
    kind = "sprint"
    configurable = False
    pages: ClassVar = {("sprint", 0): "Sprint"}

    @handler
    async def open(self, user: User, request: OpenSprint):
        host = await self.opener.admit(user, None)
        build = partial(
            lobby.create, creator=host, changes={"seconds": request.seconds}, seated=True
        )
        await self.opener.open(user, self.kind, build)

    async def set_up(self, room, starts_at, new_deal):
        return RaceSetup(new_race_id(), Deal(SEED), starts_at)

    async def on_result(self, state):
        _, winner = state.race.result(over=True)
        await self.store.call("SADD", WINNERS, state.room.seats[winner].player)

    async def api(self, path, query):
        return await self.store.call("SMEMBERS", WINNERS)

    @classmethod
    async def forget(cls, store, player):
        await store.call("SREM", WINNERS, player)
