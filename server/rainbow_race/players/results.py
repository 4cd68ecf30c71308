"""A race's result, on its way to the record and the profiles. Each ignores one that it has had."""

from functools import partial

from ..rooms.record import record_of, renamed
from ..rooms.result import Result, is_rated, result_of
from ..rooms.room import Room
from ..rooms.state import State
from ..store import entries, keys, notices, players, records
from ..store.client import Store
from ..store.players import Account
from .expiry import note_best_times
from .profile import NEW_FOR, Profile, read_profile, with_delay, with_race, write_profile
from .rating import rate


async def decide(store: Store, state: State, over: Room) -> Result:
    if not (state.race and is_rated(state)):
        return result_of(state, over, {})
    found = await players.accounts(store, over.people())
    # Deleting oneself is no way out of a loss: the opponent is rated against the last rating.
    # Nor does it cut the winner's gain: whoever had a rating is taken not to have been new.
    profiles = {
        player: Profile(seat.skill, rated_races=0 if seat.rating is None else NEW_FOR)
        for player, seat in zip(over.people(), over.seats, strict=True)
    }
    profiles |= {player: read_profile(account) for player, account in found.items()}
    return result_of(state, over, rate(profiles, state.race))


async def deliver(store: Store, state: State, result: Result) -> None:
    record, ids = record_of(state, store.now()), set(state.room.people())

    def with_names(found: dict[str, Account], text: str) -> str:
        return renamed(text, {id_: found[id_].name if id_ in found else None for id_ in ids})

    found = await players.accounts(store, ids)
    replay = state.room.settings.public and record.outcome == "finished"
    text = with_names(found, entries.encode(record))
    expires_at = await records.add(store, record.race, text, replay=replay)
    for account in found.values():
        await _add_to_profile(store, account, state, result, record.race, expires_at)
    # Until their profile listed this record, deleting a player would have missed it.
    found = await players.accounts(store, ids)
    await records.rewrite(store, record.race, partial(with_names, found))
    for player in found:
        if state.index(player) is None and state.rules.rated:
            await notices.changed(store, player)


async def _add_to_profile(
    store: Store, account: Account | None, state: State, result: Result, race: str, expires_at: int
) -> None:
    timings, now = store.timings, store.now()
    while account:
        player, transaction = account.id, players.while_unchanged(account)
        races = keys.races_of(player)
        transaction.require(None, "ZSCORE", races, race)
        transaction.write("ZADD", races, expires_at, race)
        transaction.write("ZREMRANGEBYSCORE", races, "-inf", now - timings.day)
        transaction.keep_at_least(races, expires_at - now + timings.day)
        if (index := _seat_of(state, player)) is not None:
            before = read_profile(account)
            profile = with_race(before, state, index, result.rated.get(player))
            note_best_times(transaction, before, profile, now)
            profile = with_delay(before, profile, state, now)
            write_profile(transaction, account, profile)
            transaction.write("PEXPIRE", keys.player(player), timings.player_kept)
            if profile.is_established:
                players.rank(transaction, player, profile.skill.rating)
        if await transaction.commit(store) or await store.call("ZSCORE", races, race):
            return
        account = await players.account(store, player)


def _seat_of(state: State, player: str) -> int | None:
    """Unless the mode is rated, someone whose ghost raced is only named in the record."""
    people = [seat.person for seat in state.room.seats]
    return people.index(player) if state.rules.rated else state.index(player)
