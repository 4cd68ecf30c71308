"""Records of races that are over."""

import re
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from ..rooms.record import Record
from . import entries, keys, packing
from .client import Store
from .transaction import Transaction

REPLAYS_KEPT = 10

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


async def add(store: Store, race: str, text: str, *, replay: bool) -> None:
    """Does nothing if the race has its record already."""
    transaction = Transaction()
    transaction.require(None, "GET", keys.record(race))
    transaction.write("SET", keys.record(race), packing.pack(text), "PX", store.timings.record_kept)
    if replay:
        transaction.write("LPUSH", keys.REPLAYS, race)
        transaction.write("LTRIM", keys.REPLAYS, 0, REPLAYS_KEPT - 1)
    await transaction.commit(store)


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
    await store.call("SET", keys.analysis(race), text, "PX", store.timings.record_kept)
