"""`rainbow-race verify`."""

import sys

import click

from rainbow_race.errors import StartupError
from rainbow_race.rooms.verify import MAX_BYTES, BadRecord, read_record, verify

from .flags import Command


@click.command("verify", Command)
@click.argument("file")
def command(file: str) -> int:
    """Replay a race record, and check its commitment, moves and places.

    FILE is the record as JSON, of 16 MiB at most, or - for standard input.
    """
    try:
        with click.open_file(file, "rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise StartupError(f"Cannot read {file}: {error.strerror}.") from None
    try:
        record = read_record(data)
        race = verify(record)
    except BadRecord as error:
        print(f"Not verified. {error}", file=sys.stderr)
        return 1
    lines = [f"Verified: the commitment, {len(record.order)} moves and the places all hold."]
    for racer, run in sorted(
        zip(record.racers, race.runs, strict=True), key=lambda r: r[0].place or 0
    ):
        result = f"finished in {run.ms / 1000:.1f} s" if run.game.won else f"best score {run.best}"
        lines.append(f"{racer.place}. {racer.name!r}: {result}")
    # A name must not fail the check on a terminal that cannot show it.
    encoding = sys.stdout.encoding or "ascii"
    print("\n".join(lines).encode(encoding, "backslashreplace").decode(encoding))
    return 0
