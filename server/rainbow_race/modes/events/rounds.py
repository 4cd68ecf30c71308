"""Taking an event from one phase to the next. Any process may, and the store decides.

Each step is stored by compare-and-set, and leaves the event's timer due. So whatever a dead
process began, the next to look completes.
"""

import asyncio
import secrets

from msgspec.structs import replace

from ...live.hooks import new_race_id
from ...rooms.room import Deal
from ...solving.dealer import Dealer
from ...store import entries
from ...store.client import Store
from ...store.outbox import Outbox
from . import api, scoring, views
from . import event as rules
from .event import Heat, Round
from .heats import Heats, ends_at, room_settings
from .replica import EventReplica

COUNTDOWN_PER_RACER_MS = 5
"""A crowd takes longer to seat."""
DEAL_RETRY_MS = 500
RESULTS_WAIT_MS = 5_000
"""After the clock has run out. By then the heats' own timers should have ended them."""
MOST_STEPS = 8


class Rounds:
    def __init__(
        self, replica: EventReplica, store: Store, heats: Heats, dealer: Dealer, outbox: Outbox
    ) -> None:
        self._outbox = outbox
        self._replica, self._store, self._heats, self._dealer = replica, store, heats, dealer
        self._advancing = asyncio.Lock()
        self._deal: tuple[object, Deal | None] = (None, None)
        self._updated_for: object = None

    @property
    def busy(self) -> bool:
        return self._advancing.locked()

    async def advance(self) -> None:
        """Do whatever is due, and set the timer for what comes next. Raises Refusal."""
        replica = self._replica
        async with self._advancing:
            for _ in range(MOST_STEPS):
                await replica.sync()
                # Whatever is stored from here on sets the timer itself, and must not be undone.
                rest, was_due = replica.begin(), replica.due
                rest.unless_changed("event", "entrants", "details", "results")
                stepped, due = await self._step()
                if not stepped:
                    if due != was_due:
                        rest.set_due(due)
                        await rest.commit(self._store)
                    break
            await replica.sync()

    async def _step(self) -> tuple[bool, int | None]:
        """Whether there may be another step to take at once, and if not, when there will be."""
        replica, now = self._replica, self._store.now()
        event = replica.event
        if event.unsealed < event.rounds_over:
            await self._heats.unseal_rooms(replica, number := event.unsealed + 1)
            await replica.edit(lambda now: replace(now, unsealed=max(now.unsealed, number)))
            return True, None
        if event.phase == "over" and self._outbox.enabled and not event.announced:
            standings = views.standings(replica, own_names=False)
            await self._outbox.add(api.result_id(event), api.FINISHED, standings)
            await replica.edit(lambda now: replace(now, announced=True))
            return True, None
        if replica.plan:
            return await self._run_round(replica.plan)
        if event.phase != "over" and not event.seeds:
            self._dealer.expect(room_settings(event))
        if event.next_at is None or event.next_at > now:
            return False, event.next_at
        if len(replica.table.next_racers) < rules.fewest_racers(event):
            return False, None
        return await self._begin_round(), now + DEAL_RETRY_MS

    async def _begin_round(self) -> bool:
        """False while there is no deal to be had."""
        replica = self._replica
        event, racers = replica.event, list(replica.table.next_racers)
        # Made before anything is awaited, so that it stands on what the racers were read from.
        begun, waiting = replica.replacing(rules.begin_round(event)), not event.dealing
        begun.unless_changed("entered")
        wanted = (event.round, room_settings(event), event.seeds and event.seeds[event.round])
        if self._deal[0] != wanted or self._deal[1] is None:
            # A start that is tried again must not use up another deal.
            self._deal = wanted, await self._dealer.deal(wanted[1], wanted[2] or None)
        if (deal := self._deal[1]) is None:
            if waiting:
                await replica.edit(lambda now: replace(now, dealing=True) if now == event else now)
            return waiting
        if not event.round:
            secrets.SystemRandom().shuffle(racers)
        heats = tuple(Heat(new_race_id(), players) for players in scoring.split_evenly(racers))
        countdown = self._store.timings.countdown + COUNTDOWN_PER_RACER_MS * len(racers)
        through = scoring.going_through(event, len(racers))
        plan = Round(deal, self._store.now() + countdown, heats, event.caster_key, through)
        begun.put("rounds", str(event.round + 1), entries.encode(plan))
        begun.edit("progress", "DEL")
        await begun.commit(self._store)
        return True

    async def _run_round(self, plan: Round) -> tuple[bool, int | None]:
        replica, now = self._replica, self._store.now()
        event, results = replica.event, replica.scores("results", replica.event.round)
        if unopened := [n for n in range(len(plan.heats)) if not replica.heat_code(n)]:
            await self._heats.open(replica, unopened)
            return True, None
        unfinished = [n for n in range(len(plan.heats)) if n not in results]
        if not unfinished:
            await self._end_round(plan)
            return True, None
        started, late_at = now >= plan.starts_at, ends_at(event, plan) + RESULTS_WAIT_MS
        basis = (event, replica.head.get("details"), started)
        if basis != self._updated_for:
            await self._heats.update(replica, self._in_doubt(plan))
            self._updated_for = basis
        if now >= late_at:
            await self._heats.collect(replica, unfinished)
            return False, now + RESULTS_WAIT_MS
        return False, late_at if started else plan.starts_at

    def _in_doubt(self, plan: Round) -> list[int]:
        """The heats that may differ from what the organiser, or someone who has left, asked for."""
        event, table = self._replica.event, self._replica.table
        everyone = event.stopping or event.caster_key != plan.caster_key
        return [
            number
            for number, heat in enumerate(plan.heats)
            if everyone or any(table.is_exception(player) for player in heat.players)
        ]

    async def _end_round(self, plan: Round) -> None:
        replica = self._replica
        event, results = replica.event, replica.scores("results", replica.event.round)
        field = scoring.place_field(plan, results, replica.table.entrants)
        decided = plan.through is not None and min(plan.through, len(field)) < 2
        await self._heats.unseal_records(event, plan)
        await replica.edit(
            lambda now: (
                rules.end_round(now, self._store.now(), decided=decided)
                if (now.phase, now.round) == ("round", event.round)
                else now
            )
        )
