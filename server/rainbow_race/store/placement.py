"""Where a key goes on Redis Cluster. Everything else names keys as one Redis has them.

A script's keys must share a slot, and one script stores the steps of many rooms. So rooms and
events are spread over a fixed number of *groups*, each a slot with its own copy of every index. Any
other key has the slot of the id in its name, which spreads players and records over all the slots.
"""

import re
from itertools import count
from zlib import crc32

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from . import keys

SLOTS = REDIS_CLUSTER_HASH_SLOTS
GROUP_COUNT = 24
"""Part of the stored format. More would make each batch of steps smaller."""
SITE = "site"
"""The tag of the keys that have no id."""

_IN_A_GROUP = re.compile(r"(?:link:|[^{]*\{)([^}]*)")


def slot_of(tag: str) -> int:
    return key_slot(tag.encode())


def _group_tag(number: int) -> str:
    """One whose slot is near the middle of its share, so equal ranges of slots get equal work."""
    middle = (2 * number + 1) * SLOTS // (2 * GROUP_COUNT)
    return next(tag for n in count() if abs(slot_of(tag := f"g{n}") - middle) < 64)


GROUPS = tuple(map(_group_tag, range(GROUP_COUNT)))


def group_of(code: str) -> str:
    return GROUPS[crc32(code.encode()) % GROUP_COUNT]


def tag_of(key: str) -> str:
    """Empty for an index, which goes with the other keys of its call."""
    if keys.is_index(key):
        return ""
    name = key.removeprefix(keys.PREFIX)
    if found := _IN_A_GROUP.match(name):
        return group_of(found[1])
    _, _, rest = name.partition(":")
    return rest.partition(":")[0].partition("}")[0] or SITE


def placed(key: str, tag: str) -> str:
    return f"{keys.PREFIX}{{{tag}}}:{key.removeprefix(keys.PREFIX)}"


def unplaced(key: str) -> str:
    return keys.PREFIX + key.partition("}:")[2]


def absent_key(tag: str) -> str:
    """A key that is never there between two commands."""
    return placed("absent", tag)
