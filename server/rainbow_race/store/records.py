"""Records of races that are over."""

import re
from collections.abc import Callable

import msgspec

from ..rooms.record import Record
from . import entries, keys
from .client import Store
from .transaction import Transaction

REPLAYS_KEPT = 10

_RACE_ID = re.compile("[0-9a-z]{1,32}")
_RECORD = msgspec.json.Decoder(Record)


class Seal(msgspec.Struct):
    seed: str
    revealed_at: int | None = None
    delayed_until: int | None = None

    @property
    def until(self) -> int | None:
        return max(self.revealed_at or 0, self.delayed_until or 0) or None

    def holds(self, now: int) -> bool:
        return now < (self.until or 0)


async def sealed_text(store: Store, race: str) -> tuple[str, Seal] | None:
    """A record as JSON, whether or not it is public yet. None until its race is over."""
    text = await store.call("GET", keys.record(race)) if _RACE_ID.fullmatch(race) else None
    return None if text is None else (text, msgspec.json.decode(text, type=Seal))


async def record(store: Store, race: str, *, sealed_too: bool = False) -> Record | None:
    found = await sealed_text(store, race)
    if found is None or (found[1].holds(store.now()) and not sealed_too):
        return None
    return decode(found[0])


def decode(text: str) -> Record:
    return entries.decode(text, _RECORD)


async def add(store: Store, race: str, text: str, *, replay: bool) -> None:
    """Does nothing if the race has its record already."""
    transaction = Transaction()
    transaction.require(None, "GET", keys.record(race))
    transaction.write("SET", keys.record(race), text, "PX", store.timings.record_kept)
    if replay:
        transaction.write("LPUSH", keys.REPLAYS, race)
        transaction.write("LTRIM", keys.REPLAYS, 0, REPLAYS_KEPT - 1)
    await transaction.commit(store)


async def rewrite(store: Store, race: str, edit: Callable[[str], str]) -> None:
    while (text := await store.call("GET", keys.record(race))) and (edited := edit(text)) != text:
        transaction = Transaction()
        transaction.require(text, "GET", keys.record(race))
        transaction.write("SET", keys.record(race), edited, "KEEPTTL")
        if await transaction.commit(store):
            return


async def replays(store: Store) -> list[str]:
    """The latest public races that someone finished, and whose records can be had."""
    races = await store.call("LRANGE", keys.REPLAYS, 0, -1)
    found = {race: await sealed_text(store, race) for race in races}
    return [race for race, kept in found.items() if kept and not kept[1].holds(store.now())]


async def analysis_text(store: Store, race: str) -> str | None:
    text: str | None = await store.call("GET", keys.analysis(race))
    return text


async def keep_analysis(store: Store, race: str, text: str) -> None:
    await store.call("SET", keys.analysis(race), text, "PX", store.timings.record_kept)
