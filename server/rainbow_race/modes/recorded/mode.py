"""The rules of a recorded match, and of the run that is made for one."""

from collections import Counter
from functools import partial

from msgspec.structs import replace

from ...connection.dispatch import handler, only_with
from ...connection.user import User
from ...protocol.requests import Seek
from ...rooms.record import amended
from ...rooms.room import STOP, RaceSetup, Room
from ...rooms.state import State
from ...store import records
from ...store.client import Store
from ...store.transaction import Transaction
from ..base import Parts
from ..replaying import Replaying
from . import runs
from .runs import Waiting
from .seating import KIND, Seating


class RecordedMatch(Replaying):
    kind = KIND
    has_host = configurable = allows_hints = False
    # A run is made alone, where nothing shortens the clock. Its opponent gets the same.
    rated = full_time = walkover = True

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._seating, self._limits = Seating(parts), parts.limits

    @handler
    @only_with("recorded")
    async def seek(self, user: User, request: Seek) -> None:
        player = await self.opener.admit(user, request.password)
        self._limits.spend("new_rooms", user.address)
        await user.enter(
            await self._seating.room_for(player, user.visitor, at_once=request.at_once)
        )

    def is_practice(self, room: Room) -> bool:
        return False

    def revealed_at(self, setup: RaceSetup) -> int | None:
        return setup.shared_until

    async def on_start(self, room: Room, transaction: Transaction) -> Room:
        """Leaving the countdown is stopping."""
        return replace(room, played_out=((0, 0, STOP),)) if room.seats[0].left else room

    async def on_result(self, state: State) -> None:
        room, racer = state.room, state.room.seats[0]
        assert room.setup
        assert state.race
        if ghost := room.seats[-1].ghost:
            await self._reveal(ghost.race)
            return await self._unseal_room(ghost.player or "", ghost.race)
        run = Waiting(racer.player, room.setup.id, room.setup.shared_until or 0)
        if state.race.runs[0].n:
            return await runs.offer(self.store, runs.pool(bots=racer.bot), run, racer.skill.rating)
        # With no move there is nothing to race against.
        await runs.withdraw(Transaction(), run).commit(self.store)
        return await self._reveal(run.race)

    @classmethod
    async def forget(cls, store: Store, player: str) -> None:
        await runs.forget(store, player)

    @classmethod
    async def after_restore(cls, store: Store) -> Counter[str]:
        return Counter({"Waiting runs withdrawn": await runs.withdraw_all(store)})

    async def _reveal(self, race: str) -> None:
        await records.rewrite(self.store, race, partial(amended, revealed_at=None))

    async def _unseal_room(self, player: str, race: str) -> None:
        """Whoever made the run may still be looking at its end."""
        code = (await runs.own(self.store, player)).room
        state = await self.registry.state_of(code) if code else None
        if state and state.room.setup and state.room.setup.id == race:
            with self.registry.open(state.room.code) as room:
                await room.change(lambda now: replace(now, sealed=False))
