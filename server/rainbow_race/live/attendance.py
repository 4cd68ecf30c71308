"""Who is in one room: on this process, and by the reports of the others."""

from collections.abc import Mapping
from itertools import chain, islice

from ..rooms.lifecycle import Presence
from ..rooms.room import Room
from ..solving.fair_queue import Visitor
from .audience import Audience, Viewer

WATCHERS_REPORTED = 50
"""The latest to arrive at each process. The host can pick out no others."""
WATCH_ONLY = "watch_only"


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
        self._reports: Mapping[str, str] = {}
        self._reported: str | None = None

    def __bool__(self) -> bool:
        """Whether this process has anyone in the room."""
        return bool(self.arriving or self._audience)

    def report(self) -> str:
        """The number watching, then a word for each player, each watcher and the casters."""
        here, watching = self._here(), self._audience.watching.values()
        latest = chain(self.arriving, chain.from_iterable(reversed(watching)))
        watchers = islice((v for v in latest if v.role != "racer"), WATCHERS_REPORTED)
        words = set(here.players)
        for viewer in watchers:
            words.add(f"{viewer.role}:{viewer.player}")
            if viewer.watch_only:
                words.add(f"{WATCH_ONLY}:{viewer.player}")
        return " ".join([str(here.spectators), *sorted(words), f"casters:{here.casters}"])

    def watchers(self) -> dict[str, bool]:
        """The players who are watching, and whether each has a caster's view."""
        found = dict.fromkeys(self._reported_as("spectator"), False)
        return found | dict.fromkeys(self._reported_as("caster"), True)

    def watch_only(self) -> set[str]:
        """Those of the watchers who came by the watch-only code."""
        return set(self._reported_as(WATCH_ONLY))

    def visitor(self, room: Room) -> Visitor:
        """Whom the room's searches are for: its host if they are here, else whoever else is."""
        racers, watching, host = self._audience.racers, self._audience.watching, room.host or ""
        hosts = [racers[host]] if host in racers else watching.get(host, ())
        here = chain(hosts, racers.values(), self.arriving, chain.from_iterable(watching.values()))
        return next((viewer.visitor for viewer in here), Visitor("", room.code))

    def has_twice(self, player: str) -> bool:
        """Whether the host, or someone in the queue, watches on a second connection."""
        elsewhere = any(player in presence.players for presence in self.others.values())
        return elsewhere or len(self._audience.watching.get(player, ())) > 1

    def set_reported(self, report: str | None) -> None:
        self._reported, self.unreported = report, report is None

    def set_others(self, reports: Mapping[str, str], mark: str) -> None:
        self.others, self.mark = {server: _read(text) for server, text in reports.items()}, mark
        self._reports = reports
        self.count()

    def count(self) -> None:
        self.unreported = self.report() != self._reported
        each = [self._here(), *self.others.values()]
        players = frozenset[str]().union(*(presence.players for presence in each))
        spectators, casters = sum(p.spectators for p in each), sum(p.casters for p in each)
        self.everyone = Presence(players, spectators, casters)
        self._audience.set_presence(self.everyone)

    def _reported_as(self, kind: str) -> list[str]:
        reports = (self.report(), *self._reports.values())
        words = (word.partition(":") for report in reports for word in report.split())
        return [player for prefix, _, player in words if prefix == kind]

    def _here(self) -> Presence:
        return self._audience.presence_with(self.arriving)


def _read(report: str) -> Presence:
    spectators, *words = report.split()
    casters = sum(int(word[8:]) for word in words if word.startswith("casters:"))
    return Presence(frozenset(word for word in words if ":" not in word), int(spectators), casters)
