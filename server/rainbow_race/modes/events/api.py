"""The JSON of an event's routes, and of its result for the webhook."""

from typing import TypedDict

from msgspec import UNSET, Struct, UnsetType

from ...protocol.api import Created, Endpoint
from .event import Event
from .protocol import EventPhase, EventRow, EventSettings


class NewEventSettings(EventSettings, frozen=True, forbid_unknown_fields=True):
    seeds: list[str] | None = None


class EventSummary(Struct, frozen=True):
    code: str
    phase: EventPhase
    settings: EventSettings
    round: int
    entrants: int
    next_at: int | None


class EventList(TypedDict):
    events: list[EventSummary]


class StandingsRow(EventRow, frozen=True, gc=False):
    """`own_name` is given only with the export key."""

    own_name: str | UnsetType | None = UNSET


class Standings(EventSummary, frozen=True):
    custom: bool
    revision: str
    standings: list[StandingsRow]


_KEY = {"key": "The organisers' export key, which adds each entrant's own name"}
ENDPOINTS = (
    Endpoint("list_events", "/api/events", "Public events that are not over", EventList),
    Endpoint("create_event", "/api/events", "Create an event", Created, settings=NewEventSettings),
    Endpoint(
        "get_event", "/api/events/{code}", "An event's standings", Standings, (403, 404, 429), _KEY
    ),
    Endpoint(
        "export_event",
        "/api/events/{code}.csv",
        "The standings, for a spreadsheet",
        "text/csv",
        (403, 404, 429),
        _KEY,
    ),
)
FINISHED = "event.finished"
WEBHOOKS = {FINISHED: Standings}


def result_id(event: Event) -> str:
    """A code is used again once its event has expired, so it is no id by itself."""
    return f"event_{event.code}_{event.created_at}"
