"""A room of one seat, dealt the day's deal."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from ...connection.dispatch import handler
from ...connection.user import User
from ...live.hooks import NewDeal, new_race_id
from ...protocol.requests import Request
from ...rooms import lobby
from ...rooms.room import RaceSetup, Room, Seat, is_player_id
from ...rooms.state import State
from ...store.client import Store
from ...store.transaction import Transaction
from ..base import Mode
from .table import DAYS_KEPT, Day


class PlayDaily(Request, frozen=True, tag="daily"):
    password: str | None = None


class Daily(Mode):
    kind = "daily"
    configurable = allows_hints = False
    secret_deal = True
    pages: ClassVar = {("daily", 0): "The daily deal"}

    @handler
    async def play(self, user: User, request: PlayDaily) -> None:
        host = await self.opener.admit(user, request.password)
        fixed = {"seats": 1, "seconds": self.timings.daily_try // 1000, "boards": "hidden"}
        build = partial(lobby.create, host=host, changes=fixed, seated=True)
        await self.opener.open(user, self.kind, build)

    def counts_time(self, seat: Seat) -> bool:
        return seat.first_try

    def revealed_at(self, setup: RaceSetup) -> int:
        return self._day(setup).secret_until

    def date(self, setup: RaceSetup) -> str:
        return self._day(setup).date

    async def set_up(self, starts_at: int, new_deal: NewDeal) -> RaceSetup | None:
        day = Day.at(self.store, starts_at)
        deal = await day.deal()
        if deal is None and (offered := await new_deal()):
            deal = await day.offer(offered)
        return RaceSetup(new_race_id(), deal, starts_at, day.number) if deal else None

    async def on_start(self, room: Room, transaction: Transaction) -> Room:
        """A first try is noted in the same step that lets its cards out."""
        assert room.setup
        [seat] = room.seats
        first = await self._day(room.setup).begin_try(transaction, seat.player, room.setup.id)
        return replace(room, seats=(replace(seat, first_try=first),))

    async def on_result(self, state: State) -> None:
        [seat] = state.room.seats
        if seat.first_try and state.room.setup and state.race:
            await self._day(state.room.setup).enter(seat.player, state.race.runs[0])

    async def api(self, path: list[str], query: Mapping[str, str]) -> object | None:
        if path:
            return None
        today, player = Day.at(self.store, self.store.now()), query.get("player", "")
        days = {"today": today, "yesterday": Day(self.store, today.number - 1)}
        viewer = player if is_player_id(player) else None
        return {name: await day.table(viewer) for name, day in days.items()}

    @classmethod
    async def forget(cls, store: Store, player: str) -> None:
        today = Day.at(store, store.now()).number
        for number in range(today - DAYS_KEPT - 2, today + 2):
            await Day(store, number).forget(player)

    def _day(self, setup: RaceSetup) -> Day:
        return Day(self.store, setup.day or 0)
