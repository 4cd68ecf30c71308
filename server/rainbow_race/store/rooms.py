"""Reading a room's log, and writing a whole room to it by compare-and-set."""

from math import ceil
from typing import NamedTuple

import msgspec

from ..rooms.result import Result
from ..rooms.room import Entry, Room
from . import entries, keys
from .client import Call, Store
from .scripts import Script
from .transaction import Transaction

PAGE = 250

_READ, _MARKS = Script("lua/read.lua"), Script("lua/marks.lua")
_CREATE, _COMMIT = Script("lua/commit.lua", when_full=False), Script("lua/commit.lua")
_RESULT = msgspec.json.Decoder(Result)


class Snapshot(NamedTuple):
    at: int
    entries: list[tuple[str, Entry]]
    """With their ids, from the cursor on, the cursor's own entry first if the log still has it."""
    last: str
    presence_mark: str
    presence: dict[str, str]
    """What each other process has reported of who it has in the room."""
    claims: dict[str, int]
    """For each player, the claim of the newest connection to their seat."""
    owed: Result | None


async def read(
    store: Store, code: str, cursor: str | None, report: str, claimant: str = ""
) -> Snapshot | None:
    """None if there is no such room. With no `report`, this process withdraws from the room."""
    timings, declared = store.timings, [*keys.of_room(code), keys.ROOMS, keys.SERVERS]
    asked = (code, store.server, report, claimant, cursor or "-", PAGE)
    redis_time, *reply = await store.run(
        _READ, declared, *asked, timings.room_kept, timings.deserted_room_kept
    )
    store.set_clock(redis_time, only_forward=True)
    if not reply:
        return None
    at, last, mark, presence, claims, page, owed = reply
    return Snapshot(
        at,
        [(entry_id, entries.decode(text, entries.ENTRY)) for entry_id, text in _pairs(page)],
        last,
        mark,
        dict(_pairs(presence)),
        {player: int(claim) for player, claim in _pairs(claims)},
        entries.decode(owed, _RESULT) if owed else None,
    )


async def latest(store: Store, code: str) -> Room | None:
    """The room as it was last stored, read without entering it. Raises NewerData."""
    for _, (_, text) in reversed(await store.call("XRANGE", keys.log(code), "-", "+")):
        if isinstance(entry := entries.decode(text, entries.ENTRY), Room):
            return entry
    return None


async def withdraw(store: Store, code: str) -> None:
    await read(store, code, "+", "")


async def marks(store: Store, codes: list[str]) -> dict[str, list[str]]:
    """Each room's latest entry and presence mark: a cheap test of whether it needs reading.

    A room whose shard is away is left out.
    """
    groups, found = store.by_group(codes), dict[str, list[str]]()
    calls = [Call([*map(keys.head, some)], at=group) for group, some in groups.items()]
    for some, reply in zip(groups.values(), await store.run_many(_MARKS, calls), strict=True):
        if isinstance(reply, str):
            found.update(zip(some, _pairs(reply), strict=True))
    return found


async def commit(
    store: Store, room: Room, version: str | None, transaction: Transaction, most_rooms: int = -1
) -> tuple[str, str] | None:
    """The ids of the entry before the new one, and of the new one. Raises StoreFull.

    None if the room is no longer at `version`, which is None for a new room, or a check fails.
    """
    timings, declared = store.timings, [*keys.of_room(room.code), keys.ROOMS]
    transaction.require(version, "HGET", declared[0], "version")
    if (own := await transaction.commit_all_but(store, declared[0])) is None:
        return None
    asked = (room.code, store.server, entries.encode(room), own.encode(declared))
    share = -1 if most_rooms < 0 else ceil(most_rooms / len(store.layout.groups))
    limits = (share, timings.room_kept, timings.deserted_room_kept)
    verdict, *ids = await store.run(_COMMIT if version else _CREATE, declared, *asked, *limits)
    if verdict == "full":
        raise store.full("The store holds as many rooms as are allowed, so new ones are refused.")
    return (ids[0], ids[1]) if ids else None


async def discard(store: Store, code: str) -> None:
    transaction = Transaction()
    for key in keys.of_room(code):
        transaction.write("DEL", key)
    transaction.write("ZREM", keys.ROOMS, code)
    await transaction.commit(store)


async def end_race(store: Store, result: Result, version: str, last: str, due: int) -> bool:
    """Leave the result in the room as owed, if its log is as it was read and the time has come.

    From then on the room takes no step, and no change but the commit at `owing(version)`.
    """
    head, transaction = keys.head(result.room.code), Transaction(not_before=due)
    transaction.require(version, "HGET", head, "version")
    transaction.require(last, "HGET", head, "last")
    transaction.write("HSET", head, "version", owing(version), "result", entries.encode(result))
    transaction.write("HDEL", head, "race")
    return await transaction.commit(store)


def owing(version: str) -> str:
    return f"{version} owing"


def open_race(transaction: Transaction, room: Room, ends_at: int) -> None:
    """Let the room take the steps of the race that is beginning."""
    assert room.setup
    head = keys.head(room.code)
    transaction.write("HSET", head, "race", room.setup.id, "limit", ends_at)
    # For servers of release 0.1 during an upgrade: see lua/append.lua.
    transaction.write("HSET", head, "deadline", ends_at, "racers", 1, "racing", 9, "bots", 0)


def carry_steps(transaction: Transaction, room: Room, last: str, mark: str) -> None:
    """For a room with steps in it, which follow the entry `last`. Later ones must follow `mark`."""
    head = keys.head(room.code)
    transaction.require(last, "HGET", head, "last")
    for seat in {seat for _, seat, _ in room.played_out}:
        transaction.write("HSET", head, f"step:{room.seats[seat].player}", mark)


def close_race(transaction: Transaction, room: Room) -> None:
    """Clear away the delivered result, and what guarded the race's steps."""
    steps = [f"step:{seat.player}" for seat in room.seats]
    transaction.write("HDEL", keys.head(room.code), "result", *steps)


def _pairs(text: str) -> list[list[str]]:
    return [line.split(" ", 1) for line in text.split("\n")] if text else []
