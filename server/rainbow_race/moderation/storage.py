"""What moderation keeps in the store. The keys that change together share one hash tag."""

import logging
import secrets
from typing import Any

import msgspec

from ..store import keys
from ..store.client import Store
from ..store.scripts import Script
from ..store.transaction import Transaction
from .protocol import LogRow

log = logging.getLogger(__name__)

_TAGGED = f"{keys.PREFIX}{{moderation}}:"
VERSION = f"{_TAGGED}version"
"""A random mark, changed with the words or the bans."""
WORDS = f"{_TAGGED}words"
"""Hash: the operator's words, each with the list that it is on."""
BANS = f"{_TAGGED}bans"
"""Hash, by player."""
REPORTS, REPORT_TIMES = f"{_TAGGED}reports", f"{_TAGGED}report-times"
"""A hash by id, and a sorted set of those ids by when each was last made."""
LOG = f"{_TAGGED}log"
"""List: the operator's latest actions."""
PROCESSES = f"{_TAGGED}processes"
"""Hash: what each process last said of itself."""

LOG_KEPT = 200

_ALLOWANCE = Script("allowance.lua", __package__ or "")


async def fields(store: Store, key: str) -> dict[str, str]:
    reply: Any = await store.call("HGETALL", key)
    return reply if isinstance(reply, dict) else dict(zip(reply[::2], reply[1::2], strict=True))


def changing_rules() -> Transaction:
    transaction = Transaction()
    transaction.write("SET", VERSION, secrets.token_hex(6))
    return transaction


async def commit_action(store: Store, row: LogRow, change: Transaction | None = None) -> bool:
    """Log an action, in one step with its change. Names are left out, so a deletion is whole."""
    change = change or Transaction()
    change.write("LPUSH", LOG, msgspec.json.encode(row).decode())
    change.write("LTRIM", LOG, 0, LOG_KEPT - 1)
    if done := await change.commit(store):
        log.warning("The operator acted.", extra=msgspec.to_builtins(row))
    return done


async def actions(store: Store) -> list[LogRow]:
    return [msgspec.json.decode(t, type=LogRow) for t in await store.call("LRANGE", LOG, 0, -1)]


async def wait_for(store: Store, who: str, most: int, span: int, *, spend: bool = True) -> int:
    """How long until `who` may act again, at `most` times in `span` over all processes.

    If that is 0, and with `spend`, this time counts.
    """
    key, mark = f"{keys.PREFIX}allowance:{who}", secrets.token_hex(6) if spend else ""
    return int(await store.run(_ALLOWANCE, [key], most, span, mark))
