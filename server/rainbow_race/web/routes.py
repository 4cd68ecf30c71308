"""What each HTTP path gives."""

from urllib.parse import parse_qsl

from ..app import App
from ..protocol.errors import Refusal
from ..store import directory, records
from . import api, responses
from .pages import TITLE, Pages
from .responses import Reply

_TAGLINE = "Head-to-head solitaire. Everyone gets the same deal, and the first to finish wins."
# A title is the same whether or not the room exists, so pages are no way to guess at codes.
_PAGE_TITLES = {
    ("r", 1): "You're invited to a solitaire race",
    ("watch", 1): "Watch a solitaire race live",
    ("overlay", 1): "Overlay",
    ("review", 1): "Review a solitaire race",
    ("player", 1): "Profile",
    ("me", 0): "Your profile",
    ("leaderboard", 0): "Leaderboard",
    ("tv", 0): "TV",
}


class Routes:
    def __init__(self, app: App, pages: Pages) -> None:
        self._store, self._analyses, self._metrics = app.store, app.analyses, app.metrics
        self._modes, self._pages, self._titles = app.modes, pages, dict(_PAGE_TITLES)
        for mode in app.modes.values():
            self._titles.update(mode.pages)

    async def get(self, target: str) -> Reply:
        path, _, query = target.partition("?")
        try:
            return self._pages.assets.get(path) or await self._get(path, query)
        except Refusal as refusal:
            return responses.text(503, refusal.message)

    async def _get(self, path: str, query: str) -> Reply:
        match path.removesuffix("/").split("/")[1:]:
            case []:
                return self._pages.page(path, TITLE, _TAGLINE)
            case [kind, *parts] if title := self._titles.get((kind, len(parts))):
                return self._pages.page(path, f"{title} · {TITLE}", _TAGLINE)
            case ["healthz"]:
                return responses.text(200, "ok")
            case ["readyz"]:
                await self._store.call("PING")
                return responses.text(200, "ok")
            case ["metrics"]:
                return Reply(self._metrics.text(), "text/plain; version=0.0.4; charset=utf-8")
            case ["api", "rooms"]:
                return responses.json({"rooms": await directory.public_rooms(self._store)})
            case ["api", "tv"]:
                return responses.json(await api.tv(self._store))
            case ["api", "leaderboard"]:
                return responses.json(await api.leaderboard(self._store))
            case ["api", "players", player]:
                found = await api.profile(self._store, player.lower())
                return responses.json(found or {"error": "No such player."}, 200 if found else 404)
            case ["api", "races", race]:
                return _of_a_race(await records.record_text(self._store, race.lower()))
            case ["api", "races", race, "analysis"]:
                return _of_a_race(await self._analyses.of(race.lower()))
            case ["api", kind, *rest] if mode := self._modes.get(kind):
                if (answer := await mode.api(rest, dict(parse_qsl(query)))) is not None:
                    return responses.json(answer)
        return responses.text(404, "There is nothing at this address.")


def _of_a_race(text: str | None) -> Reply:
    if text is None:
        missing = "There is no record of that race. It may not be over yet."
        return responses.json({"error": missing}, 404)
    return Reply(text.encode(), "application/json").with_gzip(1)
