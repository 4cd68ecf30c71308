"""Whether the store's user may do all that the server does.

A missing right would otherwise come to light only in the first race that needs it.
"""

import json
import re
from importlib.resources import files

from redis.exceptions import NoPermissionError

from . import keys
from .client import Store, StoreDown, answered

_SOURCE = (files(__package__) / "lua/rights.lua").read_text()

_KEY, _CHANNEL = f"{keys.PREFIX}key", f"{keys.NOTICES}server"
# By how many arguments each takes at least, since the store checks only a well-formed call.
_ON_KEYS = {
    1: "DEL EXISTS GET HGETALL LLEN PERSIST RPOP ZCARD",
    2: "HDEL HEXISTS HGET HMGET LINDEX LPUSH PEXPIRE PEXPIREAT RPUSH SET ZRANK ZREM ZSCORE",
    3: "HSET HSETNX LRANGE LREM LTRIM XRANGE XTRIM ZADD ZCOUNT ZRANGE"
    " ZREMRANGEBYRANK ZREMRANGEBYSCORE",
    4: "XADD",
}
COMMANDS: dict[str, list[str]] = {
    **{name: [_KEY] * count for count, names in _ON_KEYS.items() for name in names.split()},
    "EVAL": ["return", "0"],
    "EVALSHA": ["sha", "0"],
    "PING": [],
    "PUBLISH": [_CHANNEL, "text"],
    "SCAN": ["0"],
    "SUBSCRIBE": [_CHANNEL],
    "TIME": [],
}
"""Each command that a server cannot do without, and arguments like those that it is given."""
_IN_PLACE_OF_INFO = {"SCRIPT EXISTS": ["sha"], "SCRIPT LOAD": ["return"]}
"""See pools.py."""

ON_A_CLUSTER = {"CLUSTER SLOTS": [], "SPUBLISH": [_CHANNEL, "text"], "SSUBSCRIBE": [_CHANNEL]}


async def missing(store: Store) -> str:
    """The ACL rules that would give the user what it lacks, if anything. Raises StoreDown."""
    calls: dict[str, list[str]] = COMMANDS | _IN_PLACE_OF_INFO | {"INFO": []}
    calls |= ON_A_CLUSTER if store.is_cluster else {}
    question = json.dumps({name: [*name.split(), *words] for name, words in calls.items()})
    try:
        asked = [(("EVAL", _SOURCE, 0, question), tag) for tag in await store.layout.shards()]
        denied = set[str]().union(*answered(await store.call_many(asked)))
    except StoreDown as fault:
        refusal = fault.__cause__
        found = re.search(r"'([a-z|]+)' command", str(refusal))
        if not (isinstance(refusal, NoPermissionError) and found):
            raise
        return "+eval +evalsha" if found[1] == "eval" else f"+{found[1]}"
    denied -= {"INFO"} if "INFO" in denied else _IN_PLACE_OF_INFO.keys()
    rules = sorted(f"+{name.lower().replace(' ', '|')}" for name in denied)
    # The store does not say whether a command is denied, or what it is run on. When commands of
    # every sort are, it is most likely the latter.
    if denied >= {"PUBLISH", "SUBSCRIBE"}:
        rules.insert(0, f"&{keys.PREFIX}*")
    if denied >= {"GET", "HGET", "ZRANGE"} or denied >= {"SET", "HSET", "ZADD"}:
        rules.insert(0, f"~{keys.PREFIX}*")
    return " ".join(rules)
