"""Who is in one room: on this process, and by the reports of the others."""

from collections.abc import Mapping

from ..rooms.lifecycle import Presence
from .audience import Audience, Viewer


class Attendance:
    def __init__(self, audience: Audience) -> None:
        self.everyone = Presence()
        self.others: dict[str, Presence] = {}
        self.mark = ""
        """The store changes it whenever a process's report changes."""
        self.arriving: set[Viewer] = set()
        """On their way in: already present to the other processes, but shown nothing yet."""
        self.listed = False
        """Whether the store may list this process as being in the room."""
        self.withdrawn = False
        """Whether this process has left for good. Reading the room would list it again."""
        self.unreported = False
        """Whether someone has come or gone since the store was last told."""
        self._audience = audience
        self._reported: str | None = None

    def __bool__(self) -> bool:
        """Whether this process has anyone in the room."""
        return bool(self.arriving or self._audience)

    def report(self) -> str:
        here = self._here()
        return " ".join([str(here.spectators), *sorted(here.players)])

    def set_reported(self, report: str | None) -> None:
        self._reported, self.unreported = report, report is None

    def set_others(self, reports: Mapping[str, str], mark: str) -> None:
        self.others, self.mark = {server: _read(text) for server, text in reports.items()}, mark
        self.count()

    def count(self) -> None:
        self.unreported = self.report() != self._reported
        each = [self._here(), *self.others.values()]
        players = frozenset[str]().union(*(presence.players for presence in each))
        self.everyone = Presence(players, sum(presence.spectators for presence in each))
        self._audience.set_presence(self.everyone)

    def _here(self) -> Presence:
        return self._audience.presence_with(self.arriving)


def _read(report: str) -> Presence:
    spectators, *players = report.split()
    return Presence(frozenset(players), int(spectators))
