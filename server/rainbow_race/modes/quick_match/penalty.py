"""The wait for someone who walks out of a match. It doubles each time that they do."""

from msgspec.structs import replace

from ...players.profile import read_profile, write_profile
from ...store import players
from ...store.client import Store

LONGEST_WAIT = 30 * 60_000
FORGIVEN_AFTER = 3_600_000
"""Counted from the end of the last wait."""


async def impose(store: Store, player: str, race: str, at: int, *, in_countdown: bool) -> None:
    """Once for each race. Leaving a countdown wastes less time, and is free the first time."""
    while account := await players.account(store, player):
        profile = read_profile(account)
        if profile.walked_out_of == race:
            return
        earlier = profile.walkouts if at < profile.may_seek_at + FORGIVEN_AFTER else 0
        wait = store.timings.seek_penalty << earlier
        if in_countdown:
            wait = wait // 8 if earlier else 0
        profile = replace(
            profile,
            may_seek_at=max(at + min(wait, LONGEST_WAIT), profile.may_seek_at),
            walkouts=min(earlier + 1, 10),
            walked_out_of=race,
            left_countdown=in_countdown,
        )
        transaction = players.while_unchanged(account)
        write_profile(transaction, account, profile)
        if await transaction.commit(store):
            return
