"""The kinds of race. Each is one file or folder, and one line here."""

from pkgutil import resolve_name

from .base import Mode

INSTALLED = [
    "rainbow_race.modes.plain:Plain",
    "rainbow_race.modes.quick_match.mode:QuickMatch",
    "rainbow_race.modes.recorded.mode:RecordedMatch",
    "rainbow_race.modes.daily.mode:Daily",
    "rainbow_race.modes.ghost:GhostRace",
    "rainbow_race.modes.events.mode:Events",
]


def installed() -> list[type[Mode]]:
    return [resolve_name(name) for name in INSTALLED]
