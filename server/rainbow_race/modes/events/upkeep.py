"""What an operator's commands do to the stored events. Each function raises Refusal."""

from collections import Counter
from collections.abc import AsyncIterator
from functools import partial

from ...store import scan
from ...store.client import Store
from ...store.entries import NewerData
from . import event as rules
from . import storage
from .heats import ends_at
from .replica import EventReplica, exists
from .storage import Change


async def redate(store: Store) -> AsyncIterator[object]:
    """Give each event that is over the expiry that its records have."""

    def make(replica: EventReplica) -> Change | None:
        event, timings = replica.event, store.timings
        if event.phase != "over" or not replica.plans:
            return None
        change, now = replica.begin(), store.now()
        ended = min(ends_at(event, replica.plans[-1]), now)
        change.set_event(event, now, max(ended + timings.record_kept - now, timings.day))
        replica.note_aliases(change)
        return change

    async for replica in _stored(store):
        await replica.change(partial(make, replica))
        yield replica


async def after_restore(store: Store) -> Counter[str]:
    done = Counter[str]()
    async for replica in _stored(store):
        if (was := replica.event).phase == "over":
            continue
        await replica.change(partial(_restored, replica, store.now()))
        done["Events whose round is to be played again"] += was.phase == "round"
        done["Events that wait for their organiser"] += replica.event.paused > was.paused
        done["Events whose chosen seeds were dropped"] += bool(was.seeds)
    return done


def _restored(replica: EventReplica, now: int) -> Change:
    change, number = replica.replacing(rules.restored(replica.event, now)), replica.event.round
    if plan := replica.plan:
        heats = [f"{number}:{heat}" for heat in range(len(plan.heats))]
        change.edit("rounds", "HDEL", str(number))
        change.edit("heats", "HDEL", *heats)
        change.edit("results", "HDEL", *heats)
        change.edit("progress", "DEL")
    return change


async def _stored(store: Store) -> AsyncIterator[EventReplica]:
    async for code in scan.parts_like(store, storage.key("*", "head")):
        replica = EventReplica(code, store)
        try:
            if await exists(replica):
                yield replica
        except NewerData:
            continue
