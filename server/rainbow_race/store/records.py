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


class _Seal(msgspec.Struct):
    revealed_at: int | None = None


async def record_text(store: Store, race: str, *, sealed_too: bool = False) -> str | None:
    """A record as JSON. None until its race is over and its deal revealed, and once it expires."""
    if not _RACE_ID.fullmatch(race):
        return None
    text: str | None = await store.call("GET", keys.record(race))
    if text is None or sealed_too:
        return text
    revealed_at = msgspec.json.decode(text, type=_Seal).revealed_at
    return text if revealed_at is None or revealed_at <= store.now() else None


async def record(store: Store, race: str, *, sealed_too: bool = False) -> Record | None:
    text = await record_text(store, race, sealed_too=sealed_too)
    return None if text is None else entries.decode(text, _RECORD)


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
    """The latest public races that someone finished, and whose records are still kept."""
    races = await store.call("LRANGE", keys.REPLAYS, 0, -1)
    return [race for race in races if await store.call("EXISTS", keys.record(race))]


async def analysis_text(store: Store, race: str) -> str | None:
    text: str | None = await store.call("GET", keys.analysis(race))
    return text


async def keep_analysis(store: Store, race: str, text: str) -> None:
    await store.call("SET", keys.analysis(race), text, "PX", store.timings.record_kept)
