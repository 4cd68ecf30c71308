"""What is shown of an event: its message, its JSON and its spreadsheet. No seed gets this far."""

import csv
import hmac
import io
import re
from itertools import islice, pairwise

from msgspec import UNSET
from msgspec.structs import asdict, astuple, replace

from ...protocol.values import Download
from ...rooms.name_filter import NameFilter
from .api import EventSummary, Standings, StandingsRow
from .event import Event
from .heats import ends_at
from .protocol import EventKeys, EventSettings, EventView
from .replica import EventReplica
from .scoring import going_through

TABLE_ROWS = 10
STAND_IN_TITLE = "Solitaire Cup"

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
"""With their full-width forms, which some spreadsheets read alike."""
_READ_AS_A_VALUE = re.compile(r"0\d+|\d{12,}|\d+([-/.,:]\d+)+")
"""A spreadsheet would show 007 as 7, 1/2 as a date, and a long number rounded."""
_ROUND_COLUMNS = ("place", "best", "time_ms", "race")


class Views:
    """The messages for one state of an event."""

    def __init__(self, replica: EventReplica) -> None:
        event, table, plan = replica.event, replica.table, replica.plan
        self._event, self._rows = event, table.rows
        self._heats = {p: replica.heat_code(n) for p, n in replica.heat_of.items()} if plan else {}
        totals = sorted({row.points for row in table.rows.values()})
        self._next_total = dict(pairwise(totals))
        racers = len(replica.heat_of) if plan else len(table.next_racers)
        self.common = EventView(
            code=event.code,
            phase=event.phase,
            settings=_settings(event, replica.name_filter),
            custom=bool(event.seeds),
            organiser=next(iter(event.organisers), None),
            round=event.round,
            entrants=len(table.rows),
            table=list(islice(table.rows.values(), TABLE_ROWS)),
            revision=table.revision,
            closed=event.closed,
            paused=event.paused,
            dealing=event.dealing,
            next_at=event.next_at,
            starts_at=plan.starts_at if plan else None,
            ends_at=ends_at(event, plan) if plan else None,
            racers=0 if event.phase == "over" else racers,
            through=plan.through if plan else going_through(event, racers),
        )

    def for_player(self, player: str) -> EventView:
        event, view = self._event, self.common
        if player in event.organisers:
            view = replace(view, keys=EventKeys(event.key, event.caster_key, export_key(event)))
        if row := self._rows.get(player):
            above = None if event.is_knockout else self._next_total.get(row.points)
            behind = None if above is None else above - row.points
            view = replace(view, you=row, behind=behind, heat=self._heats.get(player))
        return view


def export_key(event: Event) -> str:
    """It travels in a query, which a proxy may log, so it must give no other power."""
    return hmac.new(event.key.encode(), b"export", "sha256").hexdigest()[:24]


def summary(event: Event, entrants: int, names: NameFilter) -> EventSummary:
    return EventSummary(
        event.code, event.phase, _settings(event, names), event.round, entrants, event.next_at
    )


def standings(replica: EventReplica, *, own_names: bool) -> Standings:
    table, event = replica.table, replica.event
    rows = [
        StandingsRow(**asdict(row), own_name=table.own_names.get(player) if own_names else UNSET)
        for player, row in table.rows.items()
    ]
    head = asdict(summary(event, len(rows), replica.name_filter))
    return Standings(**head, custom=bool(event.seeds), revision=table.revision, standings=rows)


def spreadsheet(replica: EventReplica, *, own_names: bool) -> Download:
    table, file = replica.table, io.StringIO()
    numbers, writer = range(1, len(table.fields) + 1), csv.writer(file)
    rounds = [f"round_{number}_{column}" for number in numbers for column in _ROUND_COLUMNS]
    writer.writerow(["place", "player", "name", *["own_name"] * own_names, "points", *rounds])
    for player, row in table.rows.items():
        names = [row.name, *[table.own_names.get(player, "")] * own_names]
        cells = [run and getattr(run, column) for run in row.rounds for column in _ROUND_COLUMNS]
        writer.writerow([row.place, row.player, *map(_as_text, names), row.points, *cells])
    # Without the byte-order mark, Excel reads the file in the system's own encoding.
    body = file.getvalue().encode("utf-8-sig")
    return Download(f"rainbow-race-{replica.code}.csv", "text/csv; charset=utf-8", body)


def _as_text(name: str) -> str:
    changes = name.startswith(_FORMULA_STARTS) or _READ_AS_A_VALUE.fullmatch(name)
    return f"'{name}" if changes else name


def _settings(event: Event, names: NameFilter) -> EventSettings:
    settings = EventSettings(*astuple(event.settings))
    return settings if names.allows(settings.name) else replace(settings, name=STAND_IN_TITLE)
