"""A record's JSON, packed for the store and unpacked to the same text.

A packed record is `p1 <sealed until> <body>`. The body is the JSON without its lists of moves, then
those as columns of like bytes, deflated and written in Base85, since the store's replies are read
as text. Release 0.1 stored the JSON itself, which is still read.

Stored records depend on `_MOVES` and `_USUAL`, so a change to either needs a new tag.
"""

import struct
import zlib
from base64 import b85decode, b85encode
from itertools import accumulate, islice, pairwise
from typing import Any

import msgspec

from .entries import NewerData

TAG = "p1"

_PILES = ("t1", "t2", "t3", "t4")
_MOVES = (
    *("d", "undo", "restart", "finish", "stop"),
    *(f"{source}>{target}" for source in ("r", "w", *_PILES) for target in ("f", *_PILES)),
    *(f"{a}>{b}:{cards}" for a in _PILES for b in _PILES if a != b for cards in range(2, 20)),
)
_CODES = {move: code for code, move in enumerate(_MOVES)}
_USUAL = (
    b'"rainbow-fan""canfield""medium""tricky""random""delayed""hidden""match""daily""recorded"'
    b'"event""cards""none""draw""after_finish""idle""clock" Bot","anonymous0'
    b'{"format":1,"race":"","variant":"rainbow","settings":{"variant":"rainbow","seats":2,'
    b'"seconds":600,"undo":true,"difficulty":"easy","boards":"live","public":false,"series":1},'
    b'"seed":"","commitment":"","solution":null,"winner":"","ended_ms":1,"racers":[{"player":"",'
    b'"name":"","place":1,"moves":1,"bot":false,"ghost":false,"ghost_of":null,'
    b'"rating_change":null,"alias":false},{"player":"","name":"","place":2,"moves":1,"bot":true,'
    b'"ghost":false,"ghost_of":null,"rating_change":null,"alias":false}],"order":0,'
    b'"started_at":17,"outcome":"finished","custom":false,"kind":"plain","revealed_at":null,'
    b'"needs_first_move":false,"ended_by":"all_done","delayed_until":null,"full_time":false,'
    b'"part_of":null,"walkover":false}'
)
"""Text that most records hold, which zlib is given as a preset dictionary."""
_PAUSE_BYTES = 4


class _Seal(msgspec.Struct):
    revealed_at: int | None = None
    delayed_until: int | None = None


def pack(text: str) -> str:
    """A record with a move that has no code, such as that of 20 cards, stays as it is."""
    try:
        parts = _split(msgspec.json.decode(text))
    except KeyError:
        return text
    packer = zlib.compressobj(9, wbits=-15, zdict=_USUAL)
    # Each part gets a block, and so a table of codes, of its own.
    body = b"".join(packer.compress(part) + packer.flush(zlib.Z_BLOCK) for part in parts)
    return f"{TAG} {sealed_until(text) or 0} {b85encode(body + packer.flush()).decode()}"


def unpack(stored: str) -> str:
    """Raises NewerData, as does `sealed_until`."""
    if stored.startswith("{"):
        return stored
    body = zlib.decompressobj(-15, _USUAL).decompress(b85decode(_fields(stored)[1]))
    return msgspec.json.encode(_joined(body)).decode()


def sealed_until(stored: str) -> int | None:
    """When the record becomes public, if it is or was withheld. Nothing is unpacked."""
    if stored.startswith("{"):
        seal = msgspec.json.decode(stored, type=_Seal)
        return max(seal.revealed_at or 0, seal.delayed_until or 0) or None
    return int(_fields(stored)[0]) or None


def _fields(stored: str) -> list[str]:
    tag, *fields = stored.split(" ", 2)
    if tag != TAG:
        raise NewerData
    return fields


def _split(record: dict[str, Any]) -> list[bytes]:
    """The JSON, in which each list's length takes its place, and then the columns."""
    moves, pauses, order = list(record["solution"] or ()), [], bytes(record["order"])
    record["solution"], record["order"] = record["solution"] and len(moves), len(order)
    for racer in record["racers"]:
        steps, racer["moves"] = racer["moves"], len(racer["moves"])
        moves += [move for _, move in steps]
        pauses += [after - before for before, after in pairwise([0, *(ms for ms, _ in steps)])]
    numbers = struct.pack(f"<{len(pauses)}i", *pauses)
    low, *higher = (numbers[place::_PAUSE_BYTES] for place in range(_PAUSE_BYTES))
    codes = bytes(_CODES[move] for move in moves)
    return [msgspec.json.encode(record) + b"\n", codes, order, low, b"".join(higher)]


def _joined(body: bytes) -> dict[str, Any]:
    head, _, rest = body.partition(b"\n")
    record: dict[str, Any] = msgspec.json.decode(head)
    columns, steps = iter(rest), sum(racer["moves"] for racer in record["racers"])

    def moves(count: int) -> list[str]:
        return [_MOVES[code] for code in islice(columns, count)]

    record["solution"] = record["solution"] and moves(record["solution"])
    runs = [moves(racer["moves"]) for racer in record["racers"]]
    record["order"] = list(islice(columns, record["order"]))
    numbers = bytearray(steps * _PAUSE_BYTES)
    for place in range(_PAUSE_BYTES):
        numbers[place::_PAUSE_BYTES] = islice(columns, steps)
    pauses = iter(struct.unpack(f"<{steps}i", numbers))
    for racer, run in zip(record["racers"], runs, strict=True):
        racer["moves"] = list(zip(accumulate(islice(pauses, len(run))), run, strict=True))
    return record
