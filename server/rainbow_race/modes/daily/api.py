"""The JSON of the daily deal's routes."""

from typing import TypedDict

from ...protocol.api import Endpoint


class DailyRow(TypedDict):
    place: int
    player: str
    name: str
    best: int
    time_ms: int | None
    race: str


class DailyTable(TypedDict):
    date: str
    ends_at: int
    revealed_at: int
    seed: str | None
    players: int
    table: list[DailyRow]
    tried: bool
    you: DailyRow | None


class DailyStreak(TypedDict):
    days: int
    longest: int


class DailyTables(TypedDict):
    today: DailyTable
    yesterday: DailyTable
    streak: DailyStreak | None


class PastDeal(TypedDict):
    date: str
    seed: str


class DailyArchive(TypedDict):
    days: list[PastDeal]


ENDPOINTS = (
    Endpoint(
        "get_daily",
        "/api/daily",
        "The tables of today's and yesterday's daily deals",
        DailyTables,
        query={"player": "A player's id, for their own rows and streak"},
    ),
    Endpoint("get_daily_archive", "/api/daily/archive", "Revealed daily deals", DailyArchive),
)
