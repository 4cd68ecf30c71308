"""A race's result, on its way to the webhook."""

import msgspec

from ..protocol.api import RACE_FINISHED, RaceResult
from ..rooms.lifecycle import Presence
from ..rooms.state import State
from ..rooms.views import View, room_view
from ..store import players
from ..store.client import Store
from ..store.outbox import Outbox


async def announce(store: Store, outbox: Outbox, over: State) -> None:
    """It is cut from the room that spectators are sent at the end, and is as late as theirs."""
    if not outbox.enabled:
        return
    names = await players.names(store, over.room.people())
    shown = msgspec.to_builtins(room_view(View(over, Presence(names=names)), "spectator"))
    renamed = {"room": over.room.code, "started_at": shown["starts_at"], "racers": shown["seats"]}
    result = msgspec.convert(shown | renamed, RaceResult)
    late = store.timings.delay if over.room.settings.boards == "delayed" else 0
    await outbox.add(f"race_{result.race}", RACE_FINISHED, result, after_ms=late)
