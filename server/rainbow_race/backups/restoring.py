"""Putting a backup into an empty store.

A backup cannot tell what was played after it, so each seed that was secret then, and that a race
could since have revealed, is taken out of play. Until that is done, a mark keeps servers off.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ..app import App
from ..errors import StartupError
from ..live.hooks import Modes
from ..live.writer import RoomWriter
from ..rooms import lobby
from ..rooms.room import Room
from ..store import directory, entries, keys, rooms, scan
from ..store.client import Store
from ..store.outbox import Outbox
from . import values
from .file import Backup, Item

ROWS_AT_ONCE = 2_000


async def restore(app: App, backup: Backup, *, resume: bool) -> Counter[str]:
    """Counts of what was done, by the words for it. `app` is not started.

    Raises Refusal or StartupError.
    """
    store, now, done = app.store, app.store.now(), Counter[str]()
    await _claim(store)
    restored, expired = set[str](), set[str]()
    for batch in _batches(backup.items()):
        await values.write(store, batch)
        for item in batch:
            (expired if (item.expires_at or now) < now else restored).add(item.key)
    done.update({"Keys restored": len(restored), "Keys that had expired": len(expired)})
    if not resume:
        async for code in scan.parts_like(store, keys.head("*")):
            done += await _withdraw_seed(store, app.modes, code)
        for mode in app.modes.values():
            done += await mode.after_restore(store)
    await store.call("DEL", keys.RESTORING)
    return done


async def _claim(store: Store) -> None:
    """What an interrupted restore left is cleared away."""
    if await store.call("EXISTS", keys.RESTORING):
        async for key in scan.keys_like(store, f"{keys.PREFIX}*"):
            if keys.is_index(key):
                await store.call_in_groups("DEL", key)
            elif key != keys.RESTORING:
                await store.call("DEL", key)
        return
    sizes = [await store.call("DBSIZE", at=tag) for tag in await store.layout.shards()]
    if any(sizes) or not await store.call("SET", keys.RESTORING, 1, "NX"):
        raise StartupError(
            "That store is not empty, so nothing was changed. "
            "Restore into a new --data-dir or an empty Redis database, before any server starts."
        )


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch, rows = list[Item](), 0
    for item in items:
        batch.append(item)
        if (rows := rows + len(item.rows)) >= ROWS_AT_ONCE:
            yield batch
            batch, rows = [], 0
    yield batch


async def _withdraw_seed(store: Store, modes: Modes, code: str) -> Counter[str]:
    """Call off the room's race, or drop the seed that its host chose for the next."""
    try:
        room = await rooms.latest(store, code)
    except entries.NewerData:
        room = None
    if room is None or room.kind not in modes:
        await store.call("DEL", *keys.of_room(code))
        return Counter({"Rooms left out, as this release cannot read them": 1})
    mode, owed = modes[room.kind], await store.call("HEXISTS", keys.head(code), "result")
    if room.between_races:
        if not (room.phase == "lobby" and room.custom_seed and mode.configurable):
            return Counter()
        after, words = replace(room, custom_seed=None), "Rooms whose chosen seed was dropped"
    elif owed or mode.secret_deal:
        # The race had ended, or its deal is revealed only once no race on it can be running.
        await directory.start_timer(store, code, store.now())
        return Counter()
    else:
        after, words = _called_off(room, modes), "Races called off"
    await store.call("DEL", *keys.of_room(code))
    if not room.fixed:
        writer = RoomWriter(store, modes, -1, Outbox(store, enabled=False))
        await writer.create(lobby.call_off_start(after))
    return Counter({words: 1})


def _called_off(room: Room, modes: Modes) -> Room:
    assert room.setup
    return modes[room.kind].after_race(lobby.reopen(replace(room, phase="over")), room.setup)
