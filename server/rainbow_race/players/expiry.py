"""When a record expires: at its age, or not while it is someone's best time."""

from ..config import FOR_EVER
from ..rooms.record import people_in
from ..store import keys, players, records
from ..store.client import Store
from ..store.entries import NewerData
from ..store.scripts import Script
from ..store.transaction import Transaction
from .profile import Profile, read_profile

RECHECK_MS = 30 * 24 * 3_600_000
"""A player who never returns expires unnoticed, so a best time's record is looked at this often."""
DUE_AT_ONCE = 200

_REDATE = Script("lua/redate.lua")


def note_best_times(transaction: Transaction, before: Profile, after: Profile, now: int) -> None:
    """Have the records looked at that have become best times, or have been beaten."""
    for race in _best_races(before) ^ _best_races(after):
        transaction.write("ZADD", keys.BEST_RECORDS, now, race)


async def recheck_soon(store: Store, race: str) -> None:
    await store.call("ZADD", keys.BEST_RECORDS, "XX", store.now(), race)


async def settle_due(store: Store) -> None:
    asked = (keys.BEST_RECORDS, "-inf", store.now(), "BYSCORE", "LIMIT", 0, DUE_AT_ONCE)
    for race in await store.call("ZRANGE", *asked):
        await settle(store, race)


async def settle(store: Store, race: str, grace: int = 0) -> None:
    """Give a record the expiry that it should have now, but no sooner than `grace` from now."""
    transaction, now = Transaction(), store.now()
    # If a best time changes meanwhile, the record stays due.
    due = await store.call("ZSCORE", keys.BEST_RECORDS, race)
    transaction.require(due, "ZSCORE", keys.BEST_RECORDS, race)
    try:
        look_again = await _expire(store, transaction, race, grace)
    except NewerData:
        look_again = now + store.timings.day
    if look_again:
        transaction.write("ZADD", keys.BEST_RECORDS, look_again, race)
    else:
        transaction.write("ZREM", keys.BEST_RECORDS, race)
    await transaction.commit(store)


async def _expire(store: Store, transaction: Transaction, race: str, grace: int) -> int | None:
    """Returns when to look at the record again, if it is a best time."""
    if (found := await records.find(store, race)) is None:
        return None
    text, timings, now = found.text, store.timings, store.now()
    record, named = records.decode(text), await players.accounts(store, people_in(text))
    ended = min((record.started_at or now) + record.ended_ms, now)
    expires_at = max(found.expires_at(ended, timings), now + grace)
    is_best = any(race in _best_races(read_profile(account)) for account in named.values())
    if is_best:
        # It outlasts its player even if no server runs until then.
        expires_at = max(expires_at, now + RECHECK_MS + timings.player_kept)
    # Deleting a player finds the record by this list, which must last as long.
    for player in named:
        await store.run(_REDATE, [keys.races_of(player)], race, expires_at, timings.day)
    if timings.record_kept == FOR_EVER:
        transaction.write("PERSIST", keys.record(race))
    else:
        transaction.write("PEXPIRE", keys.record(race), expires_at - now)
    return now + RECHECK_MS if is_best else None


def _best_races(profile: Profile) -> set[str]:
    return {time["race"] for time in profile.best_times}
