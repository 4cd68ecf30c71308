"""What an operator's commands do to the stored events. Each function raises Refusal."""

from collections.abc import AsyncIterator
from functools import partial

from ...store import scan
from ...store.client import Store
from ...store.entries import NewerData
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


async def _stored(store: Store) -> AsyncIterator[EventReplica]:
    before, _, after = (pattern := storage.key("*", "head")).partition("*")
    async for head in scan.keys_like(store, pattern):
        replica = EventReplica(head.removeprefix(before).removesuffix(after), store)
        try:
            if await exists(replica):
                yield replica
        except NewerData:
            continue
