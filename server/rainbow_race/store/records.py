"""Records of races that are over."""

import re
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from ..config import FOR_EVER, Timings
from ..rooms.record import Record
from . import entries, keys, packing
from .client import Store
from .transaction import Transaction

REPLAYS_KEPT = 10
ANALYSIS_KEPT = 30 * 24 * 3_600_000
"""At most. It is larger than its record, and is worked out again if it is asked for later."""

_RACE_ID = re.compile("[0-9a-z]{1,32}")
_RECORD = msgspec.json.Decoder(Record)


class Kept(NamedTuple):
    """A record as it is stored, whether or not it is public yet."""

    stored: str

    @property
    def text(self) -> str:
        """As JSON, which is unpacked each time."""
        return packing.unpack(self.stored)

    @property
    def sealed_until(self) -> int | None:
        return packing.sealed_until(self.stored)

    def is_sealed(self, now: int) -> bool:
        return now < (self.sealed_until or 0)

    def expires_at(self, ended: int, timings: Timings) -> int:
        """By its age. A sealed record waits for its opponent, and is then open for a time."""
        least = min(timings.record_kept, timings.day)
        return max(ended + timings.record_kept, (self.sealed_until or 0) + least)


async def find(store: Store, race: str) -> Kept | None:
    """None until its race is over, and once it has expired."""
    stored = await store.call("GET", keys.record(race)) if _RACE_ID.fullmatch(race) else None
    return None if stored is None else Kept(stored)


async def record(store: Store, race: str, *, sealed_too: bool = False) -> Record | None:
    found = await find(store, race)
    if found is None or (found.is_sealed(store.now()) and not sealed_too):
        return None
    return decode(found.text)


def decode(text: str) -> Record:
    return entries.decode(text, _RECORD)


async def add(store: Store, race: str, text: str, *, replay: bool) -> int:
    """Does nothing if the race has its record already. Returns when it expires."""
    transaction, kept, now = Transaction(), Kept(packing.pack(text)), store.now()
    expires_at = kept.expires_at(now, store.timings)
    expiry = () if store.timings.record_kept == FOR_EVER else ("PX", expires_at - now)
    transaction.require(None, "GET", keys.record(race))
    transaction.write("SET", keys.record(race), kept.stored, *expiry)
    if replay:
        transaction.write("LREM", keys.REPLAYS, 0, race)
        transaction.write("LPUSH", keys.REPLAYS, race)
        transaction.write("LTRIM", keys.REPLAYS, 0, REPLAYS_KEPT - 1)
    await transaction.commit(store)
    return expires_at


async def rewrite(store: Store, race: str, edit: Callable[[str], str]) -> None:
    while (found := await find(store, race)) and (edited := edit(text := found.text)) != text:
        transaction = Transaction()
        transaction.require(found.stored, "GET", keys.record(race))
        transaction.write("SET", keys.record(race), packing.pack(edited), "KEEPTTL")
        if await transaction.commit(store):
            return


async def replays(store: Store) -> list[str]:
    """The latest public races that someone finished, and whose records can be had."""
    races = await store.call("LRANGE", keys.REPLAYS, 0, -1)
    found = {race: await find(store, race) for race in races}
    return [race for race, kept in found.items() if kept and not kept.is_sealed(store.now())]


async def analysis_text(store: Store, race: str) -> str | None:
    text: str | None = await store.call("GET", keys.analysis(race))
    return text


async def keep_analysis(store: Store, race: str, text: str) -> None:
    kept = min(store.timings.record_kept, ANALYSIS_KEPT)
    await store.call("SET", keys.analysis(race), text, "PX", kept)
