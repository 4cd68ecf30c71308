"""Checking a race record with nothing but the rules."""

import json
from collections import Counter

import msgspec

from rainbow_engine import Game, MoveError, commitment, read_move, variant_named

from ..config import Timings
from ..protocol.errors import Refusal
from .record import FORMAT, Record
from .room import STOP
from .settings import StoredSettings, amend
from .state import Race

MAX_BYTES = 16 * 1024 * 1024
"""Eight racers' 5,000 moves each fit, even when indented and in UTF-16."""


class BadRecord(ValueError):
    """The text names the first fault."""


def read_record(data: bytes) -> Record:
    """Read JSON in UTF-8, 16 or 32, with or without a byte-order mark. Raises BadRecord."""
    if len(data) > MAX_BYTES:
        raise BadRecord(f"The file is over {MAX_BYTES >> 20} MiB, more than any race's record.")
    try:
        fields = json.loads(_unfenced(data), parse_float=_number)
    except json.JSONDecodeError as fault:
        where = f"line {fault.lineno}, column {fault.colno}"
        raise BadRecord(f"The file is not whole JSON: see {where}.") from None
    except (ValueError, RecursionError):
        raise BadRecord("The file is not JSON text.") from None
    if isinstance(fields, dict) and fields.get("format", FORMAT) != FORMAT:
        found = ascii(fields["format"])[:24]
        raise BadRecord(f"format: it is {found}, and this release reads only the number {FORMAT}.")
    try:
        return msgspec.convert(fields, Record)
    except (msgspec.ValidationError, UnicodeError) as fault:
        raise BadRecord(f"The file is not a race record: {ascii(str(fault))[1:-1]}.") from None


def verify(record: Record, timings: Timings | None = None) -> Race:
    """Replay the race, and check all that the record says of it. Raises BadRecord."""
    timings = timings or Timings()
    settings, game = _deal(record)
    rules = (bool(record.needs_first_move), record.full_time, record.walkover)
    race = Race.begin(game, len(record.racers), settings.seconds, *rules)
    race = msgspec.structs.replace(race, several_may_idle=record.ended_by is None)
    race = _replay(record, race, timings)
    for index, place in enumerate(race.places(over=True)):
        _agree(f"racers[{index}].place", record.racers[index].place, place)
    outcome, winner = race.result(over=True)
    _agree("winner", record.winner, None if winner is None else record.racers[winner].player)
    _agree("outcome", record.outcome or outcome, outcome)
    _agree("ended_ms", record.ended_ms, race.ends_ms(timings))
    if record.solution is not None:
        _check_solution(game, record.solution)
    return race


def _unfenced(data: bytes) -> bytes:
    """A record copied from a chat or a forum may come with Markdown's backticks around it.

    They become spaces, byte for byte, which is sound in every encoding that JSON has.
    """
    start, end = data.find(b"{"), data.rfind(b"}")
    if not 0 < start < end or b"`" not in data[:start]:
        return data
    blank = bytes.maketrans(b"`jsonJSON", b" " * 9)
    return data[:start].translate(blank) + data[start:end] + data[end:].replace(b"`", b" ")


def _number(text: str) -> int | float:
    """Some tools rewrite 12 as 12.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _deal(record: Record) -> tuple[StoredSettings, Game]:
    try:
        digest = commitment(record.seed)
    except ValueError as fault:
        raise BadRecord(f"seed: {fault}") from None
    if record.commitment.strip().lower() != digest:
        raise BadRecord("commitment: it is not the SHA-256 of the seed.")
    try:
        variant = variant_named(record.variant).name
    except ValueError as fault:
        raise BadRecord(f"variant: {fault}") from None
    try:
        settings = amend(StoredSettings(), {"variant": variant} | record.settings)
    except Refusal as refusal:
        raise BadRecord(f"settings: {refusal.message}") from None
    if settings.variant != variant:
        raise BadRecord(f"variant: it is {variant}, but the settings say {settings.variant}.")
    players = [racer.player for racer in record.racers]
    if not 1 <= len(players) <= 8 or len(set(players)) != len(players):
        raise BadRecord("racers: a race has one to eight, each a different player.")
    return settings, Game.deal(variant, record.seed, undo=settings.undo)


def _replay(record: Record, race: Race, timings: Timings) -> Race:
    taken: Counter[int] = Counter()
    for position, seat in enumerate(record.order):
        if not 0 <= seat < len(record.racers) or taken[seat] >= len(record.racers[seat].moves):
            raise BadRecord(f"order[{position}]: racer {seat} has no move left to make.")
        ms, text = record.racers[seat].moves[taken[seat]]
        taken[seat] += 1
        try:
            race = _step(race, seat, ms, text, timings, taken[seat])
        except ValueError as fault:
            who = f"racers[{seat}] ({record.racers[seat].name[:32]!r})"
            raise BadRecord(f"Move {taken[seat]} of {who}, {text[:24]!r}: {fault}") from None
    for seat, racer in enumerate(record.racers):
        if taken[seat] != len(racer.moves):
            raise BadRecord(f"order: it leaves out move {taken[seat] + 1} of racers[{seat}].")
    return race


def _step(race: Race, seat: int, ms: int, text: str, timings: Timings, number: int) -> Race:
    run = race.runs[seat]
    move = STOP if text.strip().lower() == STOP else str(read_move(text))
    if move == STOP and run.game.lost and (number, ms) == (run.n + 1, run.ms):
        return race  # The board stopped by itself, with the move before.
    if run.status != "racing":
        raise ValueError(f"This racer had already {run.status}.")
    if ms < race.latest_ms:
        raise ValueError("Its time is before that of the move stored ahead of it.")
    if ms >= race.ends_ms(timings):
        raise ValueError("It was made after time was up.")
    return race.step(seat, ms, move, timings)


def _check_solution(game: Game, solution: list[str]) -> None:
    for number, move in enumerate(solution, 1):
        try:
            game = game.play(move)
        except MoveError as fault:
            raise BadRecord(f"solution: move {number}, {move[:24]!r}: {fault}") from None
    if not game.won:
        raise BadRecord("solution: it does not win.")


def _agree(field: str, recorded: object, replayed: object) -> None:
    if recorded != replayed:
        raise BadRecord(f"{field}: the record says {recorded!r}, but the moves give {replayed!r}.")
