"""Taking a backup, while servers go on writing.

The keys of one room or event share a hash tag, and are read at one moment. Those are read first, so
that a result which a room has handed on is in the records and profiles that are read later.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import StartupError
from ..store import keys, scan
from ..store.client import Store
from . import file, values

KEYS_AT_ONCE = 200
SCANS = 3
"""A key that is made during one scan is found by the next, and its room or event is read again."""
LEFT_OUT = (keys.deals("", "")[:-1], keys.asset(""), keys.SERVERS, keys.RETENTION_LEASE)
"""How the names begin of unused deals, and of what belongs to running servers."""


async def save(store: Store, path: Path) -> int:
    """Returns the number of keys. Raises OSError, Refusal or StartupError."""
    if await store.call("EXISTS", keys.RESTORING):
        raise StartupError("That store holds a restore that was not completed.")
    serving = await store.call("ZCOUNT", keys.SERVERS, store.now(), "+inf")
    seen, saved = set[str](), set[str]()
    with file.writing(path, file.Header(store.now(), bool(serving))) as add:
        for _ in range(SCANS):
            found = {key async for key in scan.keys_like(store, f"{keys.PREFIX}*")}
            for batch in _batches(found, seen):
                for item in await values.read(store, batch):
                    add(item)
                    saved.add(item.key)
            if found <= seen:
                break
            seen |= found
        # Or a mistyped URL would put an empty backup in the place of a good one.
        if not seen:
            raise StartupError("That store holds no data. Check --redis-url or --data-dir.")
    return len(saved)


def _batches(found: Iterable[str], seen: set[str]) -> Iterator[list[str]]:
    """The keys to read together."""
    by_tag, others = defaultdict[str, list[str]](list), []
    # A player's keys are read close together, so that a result is in all of them or in none.
    for key in sorted(found, key=lambda key: key.rpartition(":")[2]):
        if key.startswith(LEFT_OUT):
            continue
        if tag := re.search(r"\{([^}]+)\}", key):
            by_tag[tag[1]].append(key)
        elif key not in seen:
            others.append(key)
    yield from (group for group in by_tag.values() if not seen.issuperset(group))
    for start in range(0, len(others), KEYS_AT_ONCE):
        yield others[start : start + KEYS_AT_ONCE]
