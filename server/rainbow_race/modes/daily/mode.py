"""A room of one seat, dealt the day's deal."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from ...connection.dispatch import handler
from ...connection.user import User
from ...live.hooks import NewDeal, new_race_id
from ...protocol.errors import Refusal
from ...protocol.requests import Request
from ...rooms import lobby
from ...rooms.room import RaceSetup, Room, Seat, is_player_id
from ...rooms.state import State
from ...store.client import Store
from ...store.transaction import Transaction
from ..base import Mode
from . import api, streaks
from .table import DAYS_KEPT, Day, archive


class PlayDaily(Request, frozen=True, tag="daily"):
    password: str | None = None
    date: str | None = None
    """Keeps the room to that day's deal, even past midnight."""


class Daily(Mode):
    kind = "daily"
    configurable = allows_hints = False
    secret_deal = True
    pages: ClassVar = {("daily", 0): "The daily deal"}
    endpoints = api.ENDPOINTS

    @handler
    async def play(self, user: User, request: PlayDaily) -> None:
        host = await self.opener.admit(user, request.password)
        running = await self._running_try(host.id)
        if running and not (user.current and user.current.room.code == running):
            return await user.enter(running)
        days = {day.date: day.number for day in self._recent_days()}
        day = days.get((request.date or "").strip())
        if request.date is not None and day is None:
            raise _day_over()
        fixed = {"seats": 1, "seconds": self.timings.daily_try // 1000, "boards": "hidden"}
        create = partial(lobby.create, creator=host, changes=fixed, seated=True)
        return await self.opener.open(user, self.kind, lambda new: replace(create(new), day=day))

    def after_race(self, lobby: Room, setup: RaceSetup) -> Room:
        """Playing again is practice on the same deal, and never spends another day's try."""
        return replace(lobby, day=setup.day)

    def is_practice(self, room: Room) -> bool:
        return not room.seats[0].first_try

    def counts_time(self, seat: Seat) -> bool:
        return seat.first_try

    def revealed_at(self, setup: RaceSetup) -> int:
        return self._day(setup).secret_until

    def date(self, setup: RaceSetup) -> str:
        return self._day(setup).date

    async def set_up(self, room: Room, starts_at: int, new_deal: NewDeal) -> RaceSetup | None:
        day = Day.at(self.store, starts_at) if room.day is None else Day(self.store, room.day)
        if day.number < self._recent_days()[-1].number:
            raise _day_over()
        if await self._running_try(room.seats[0].player):
            sentence = "Your try at the daily deal is still running. Go back to it first."
            raise Refusal("not_allowed", "try_running", sentence)
        deal = await day.deal()
        if deal is None and (offered := await new_deal()):
            deal = await day.offer(offered)
        return RaceSetup(new_race_id(), deal, starts_at, day.number) if deal else None

    async def on_start(self, room: Room, transaction: Transaction) -> Room:
        """A first try is noted no later than its cards are let out."""
        assert room.setup
        [seat] = room.seats
        first = await self._day(room.setup).begin_try(transaction, seat.player, room)
        if not first and await self._running_try(seat.player):
            # Two countdowns ran at once, and the other one began the try.
            return replace(room, phase="lobby", setup=None)
        return replace(room, seats=(replace(seat, first_try=first),))

    async def on_cancel(self, before: Room, after: Room) -> None:
        if before.setup:
            await self._day(before.setup).take_back_try(before.seats[0].player, before.setup.id)

    async def on_result(self, state: State) -> None:
        [seat] = state.room.seats
        if seat.first_try and state.room.setup and state.race:
            day, [run] = self._day(state.room.setup), state.race.runs
            if run.n:
                await streaks.extend(self.store, seat.player, day.number)
            await day.enter(seat.player, run)

    async def api(self, path: list[str], query: Mapping[str, str]) -> object | None:
        if path:
            return {"days": await archive(self.store)} if path == ["archive"] else None
        player = query.get("player", "")
        today, yesterday = self._recent_days()
        viewer = player if is_player_id(player) else None
        return {
            "today": await today.table(viewer),
            "yesterday": await yesterday.table(viewer),
            "streak": await streaks.as_of(self.store, viewer, today.number) if viewer else None,
        }

    @classmethod
    async def forget(cls, store: Store, player: str) -> None:
        today = Day.at(store, store.now()).number
        for number in range(today - DAYS_KEPT - 2, today + 2):
            await Day(store, number).forget(player)
        await store.call("DEL", streaks.key(player))

    async def _running_try(self, player: str) -> str | None:
        """The code of the room in which the player's counted try is under way."""
        for day in self._recent_days():
            code = await day.room_of(player)
            state = await self.registry.state_of(code) if code else None
            if state is None:
                continue
            about_to_begin = state.room.phase == "countdown"
            if about_to_begin or (state.is_racing(player) and state.room.seats[0].first_try):
                return code
        return None

    def _recent_days(self) -> tuple[Day, Day]:
        today = Day.at(self.store, self.store.now())
        return today, Day(self.store, today.number - 1)

    def _day(self, setup: RaceSetup) -> Day:
        return Day(self.store, setup.day or 0)


def _day_over() -> Refusal:
    return Refusal("not_allowed", "day_over", "That day's deal is closed. Play today's instead.")
