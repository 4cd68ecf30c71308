"""What each HTTP path gives."""

import hmac
import logging
from contextlib import nullcontext
from functools import cached_property
from urllib.parse import parse_qsl, unquote

from ..app import App
from ..protocol.errors import Refusal
from ..protocol.values import Download
from ..store import records, rights
from . import api, openapi, responses
from .assets import Assets
from .pages import TITLE, Pages
from .responses import Reply

log = logging.getLogger(__name__)

_NO_RECORD = "There is no record of that race. It may not be over yet."
_TAGLINE = "Head-to-head solitaire. Everyone gets the same deal, and the first to finish wins."
# A title is the same whether or not the room exists, so pages are no way to guess at codes.
_PAGE_TITLES = {
    ("r", 1): "You're invited to a solitaire race",
    ("watch", 1): "Watch a solitaire race live",
    ("overlay", 1): "Overlay",
    ("review", 1): "Review a solitaire race",
    ("review", 3): "Play on from a solitaire race",
    ("player", 1): "Profile",
    ("me", 0): "Your profile",
    ("leaderboard", 0): "Leaderboard",
    ("tv", 0): "TV",
    ("operator", 0): "Operator",
    ("offline", 0): "Offline practice",
}


class Routes:
    def __init__(self, app: App, pages: Pages, assets: Assets) -> None:
        self._assets, self._missing_rights = assets, ""
        self._store, self._analyses, self._metrics = app.store, app.analyses, app.metrics
        self._limits, self._pages, self._titles = app.address_limits, pages, dict(_PAGE_TITLES)
        self._registry, self._all_modes = app.registry, app.modes.values()
        self._modes = {mode.api_name or mode.kind: mode for mode in app.modes.values()}
        for mode in app.modes.values():
            self._titles.update(mode.pages)
        self._installable = pages.installable(self._titles)

    @cached_property
    def _description(self) -> Reply:
        return responses.json(openapi.describe(self._all_modes)).with_gzip()

    async def get(self, target: str, address: str) -> Reply:
        path, _, query = target.partition("?")
        try:
            return await self._get(path, query, address)
        except Refusal as refusal:
            reply = responses.refused(refusal)
            return responses.text(503, refusal.message) if reply.status == 503 else reply

    async def _get(self, path: str, query: str, address: str) -> Reply:
        match path.removesuffix("/").split("/")[1:]:
            case []:
                return self._pages.page(path, TITLE, _TAGLINE)
            case [kind, *parts] if title := self._titles.get((kind, len(parts))):
                return self._pages.page(path, f"{title} · {TITLE}", _TAGLINE)
            case ["embed", _]:
                return self._pages.page(path, TITLE, _TAGLINE)._replace(framed_by="*")
            case ["assets", name]:
                if asset := await self._assets.get(name):
                    return asset
            case [name] if name in self._installable:
                return self._installable[name]
            case ["healthz"]:
                return responses.text(200, "ok")
            case ["readyz"]:
                return await self._readiness()
            case ["metrics"]:
                return Reply(self._metrics.text(), "text/plain; version=0.0.4; charset=utf-8")
            case ["api", "rooms"]:
                return responses.json(await api.rooms(self._store))
            case ["api", "rooms", code]:
                with self._limits.trying_a_code(address):
                    return responses.json(
                        await api.room(self._store, self._registry, unquote(code))
                    )
            case ["api", "openapi.json"]:
                return self._description
            case ["api", "tv"]:
                return responses.json(await api.tv(self._store))
            case ["api", "leaderboard"]:
                return responses.json(await api.leaderboard(self._store))
            case ["api", "players", player]:
                seed = dict(parse_qsl(query)).get("seed", "")
                found = await api.profile(self._store, player.lower(), seed)
                return responses.json(found or {"error": "No such player."}, 200 if found else 404)
            case ["api", "races", race, *rest] if rest in ([], ["analysis"]):
                return await self._race(
                    race.lower(), dict(parse_qsl(query)), address, analysis=bool(rest)
                )
            case ["api", kind, *rest] if mode := self._modes.get(kind):
                # Only a route that names something can be used to guess at codes.
                with self._limits.trying_a_code(address) if rest else nullcontext():
                    answer = await mode.api(rest, dict(parse_qsl(query)))
                if isinstance(answer, Download):
                    return Reply(answer.body, answer.kind, save_as=answer.name)
                if answer is not None:
                    return responses.json(answer).with_gzip(1)
        return responses.text(404, "There is nothing at this address.")

    async def _race(
        self, race: str, query: dict[str, str], address: str, *, analysis: bool
    ) -> Reply:
        """Whoever knows the seed was shown the end live, and need not wait for the record."""
        found = await records.find(self._store, race)
        if found is None:
            return responses.json({"error": _NO_RECORD}, 404)
        if found.is_sealed(self._store.now()) and not _knows_seed(query.get("seed"), found):
            return responses.json({"error": _NO_RECORD, "revealed_at": found.sealed_until}, 404)
        if analysis:
            text = await self._analyses.of(records.decode(found.text), address)
        else:
            text = await api.with_present_names(self._store, found.text)
        return Reply(text.encode(), "application/json").with_gzip(1)

    async def _readiness(self) -> Reply:
        missing = await rights.missing(self._store)
        if missing and missing != self._missing_rights:
            log.warning("The store's user has lost a right.", extra={"rights": missing})
        self._missing_rights = missing
        if missing:
            return responses.text(503, "The server lacks a right in its store.")
        return responses.text(200, "ok")


def _knows_seed(offered: str | None, record: records.Kept) -> bool:
    if not offered:
        return False
    return hmac.compare_digest(offered.encode(), records.decode(record.text).seed.encode())
