"""Finding the room for someone who asks for a recorded match."""

import asyncio

from msgspec.structs import replace

from ...live.hooks import new_race_id
from ...live.writer import blank_room
from ...players.profile import read_profile
from ...protocol.errors import Refusal
from ...rooms import lifecycle
from ...rooms.room import UNNAMED, Deal, Ghost, Player, RaceSetup, Room, Seat
from ...rooms.settings import StoredSettings, amend
from ...solving.fair_queue import Visitor
from ...store import players, records
from ...store.transaction import Transaction
from ..base import Parts
from . import runs
from .runs import MOST_WAITING, Waiting

KIND = "recorded"
SETTINGS = StoredSettings(seats=1, difficulty="tricky", boards="hidden")
CHOICES = (SETTINGS, replace(SETTINGS, difficulty="medium"), replace(SETTINGS, difficulty="easy"))
"""The first that has a deal ready is used."""
DEAL_TRIES, DEAL_RETRY_SECONDS = 80, 0.1


class Seating:
    def __init__(self, parts: Parts) -> None:
        self._store, self._writer = parts.store, parts.writer
        self._registry, self._dealer = parts.registry, parts.dealer

    async def room_for(self, player: Player, visitor: Visitor, *, at_once: bool = False) -> str:
        """The code of the match that they are in, or of a new one. Raises Refusal."""
        while True:
            latest, own = await runs.own(self._store, player.id)
            if latest and await self._is_still_in(latest, player.id):
                return latest
            own = [run for run in own if await self._still_waits(run)]
            seat, room = await self._seat(player.id, bot=player.bot), blank_room(KIND)
            transaction = runs.entering(self._store, player.id, latest, room.code)
            pool = runs.pool(bots=player.bot)
            if found := await runs.nearest(self._store, pool, player.id, seat.skill.rating):
                run, score = found
                transaction.require(score, "ZSCORE", pool, run.text)
                made = await self._against(room, seat, run, transaction)
            elif len(own) < MOST_WAITING:
                tries = 1 if at_once else DEAL_TRIES
                made = await self._alone(room, seat, transaction, visitor, tries)
            else:
                sentence = (
                    f"You have {MOST_WAITING} runs waiting for an opponent. "
                    "Race a bot until someone takes one."
                )
                raise Refusal("not_allowed", "too_many_runs", sentence)
            if made and await self._writer.create(made, transaction):
                return made.code

    async def _is_still_in(self, code: str, player: str) -> bool:
        state = await self._registry.state_of(code)
        if state is None or state.room.kind != KIND or state.index(player) is None:
            return False
        if state.room.phase == "countdown":
            return True
        return state.is_racing(player) and self._store.now() < (state.ends_at() or 0)

    async def _still_waits(self, run: Waiting) -> bool:
        """A run is withdrawn once a race against it could outlast its seal."""
        longest = self._store.timings.countdown + 2 * SETTINGS.seconds * 1000
        if self._store.now() + longest < run.until:
            return True
        await runs.withdraw(Transaction(), run).commit(self._store)
        return False

    async def _seat(self, player: str, *, bot: bool) -> Seat:
        profile = read_profile(await players.account(self._store, player))
        return Seat(player, UNNAMED, bot, ready=True, rating=profile.rating, skill=profile.skill)

    async def _against(
        self, room: Room, seat: Seat, run: Waiting, transaction: Transaction
    ) -> Room | None:
        """None, with the run withdrawn, if it can no longer be raced."""
        record = await records.record(self._store, run.race, sealed_too=True)
        if record is None or not await self._still_waits(run):
            await runs.withdraw(Transaction(), run).commit(self._store)
            return None
        runs.withdraw(transaction, run)
        ghost = replace(
            await self._seat(run.player, bot=True),
            player=f"ghost{room.code}",
            strategy="ghost",
            ghost=Ghost(run.race, 0, run.player),
        )
        settings = amend(SETTINGS, record.settings | {"seats": 2})
        deal = Deal(record.seed, " ".join(record.solution or ()))
        room = replace(room, settings=settings, seats=(seat, ghost), fixed=True)
        return lifecycle.count_down(room, self._setup(deal))

    async def _alone(
        self, room: Room, seat: Seat, transaction: Transaction, visitor: Visitor, tries: int
    ) -> Room:
        settings, deal = await self._new_deal(visitor, tries)
        setup = self._setup(deal)
        setup = replace(setup, shared_until=setup.starts_at + self._store.timings.run_kept)
        runs.begin(transaction, seat.player, setup)
        room = replace(room, settings=settings, seats=(seat,), fixed=True, sealed=True)
        return lifecycle.count_down(room, setup)

    async def _new_deal(self, visitor: Visitor, tries: int) -> tuple[StoredSettings, Deal]:
        for _ in range(tries):
            for settings in CHOICES:
                if deal := await self._dealer.deal(settings, None, [visitor]):
                    return settings, deal
            await asyncio.sleep(DEAL_RETRY_SECONDS)
        raise Refusal("unavailable", "no_deal_ready", "No deal is ready yet. Try again shortly.")

    def _setup(self, deal: Deal) -> RaceSetup:
        return RaceSetup(new_race_id(), deal, self._store.now() + self._store.timings.countdown)
