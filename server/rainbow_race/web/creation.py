"""The POST routes, by which whoever has the operator's token creates rooms and events."""

import hmac
from codecs import BOM_UTF8
from typing import Any

import msgspec
from websockets.http11 import Request

from ..app import App
from ..config import Config
from ..protocol.api import Created
from ..protocol.errors import Refusal
from . import proxies, responses
from .http import HttpConnection
from .responses import Reply


class _Body(msgspec.Struct, forbid_unknown_fields=True):
    settings: dict[str, Any] | None = None


class Creation:
    def __init__(self, config: Config, app: App) -> None:
        self._config, self._limits = config, app.address_limits
        self._routes = {
            endpoint.path: (mode, endpoint.settings.__struct_fields__)
            for mode in app.modes.values()
            for endpoint in mode.endpoints
            if endpoint.settings
        }

    def serves(self, path: str) -> bool:
        return path.removesuffix("/") in self._routes

    async def answer(self, connection: HttpConnection, request: Request, address: str) -> Reply:
        mode, known = self._routes[request.path.partition("?")[0].removesuffix("/")]
        try:
            self._require_token(request, address)
            home = proxies.home_of(connection.peer, request.headers, self._config)
            if home is None:
                raise Refusal(
                    "bad_message", "unreadable", "The request needs a Host, for its links."
                )
            made = await mode.create_unhosted(_read_settings(await connection.body(), known))
        except Refusal as refusal:
            return responses.refused(refusal)
        links = Created(made.code, f"{home}/{made.url}", f"{home}/{made.host_url}")
        return responses.json(links, 201)

    def _require_token(self, request: Request, address: str) -> None:
        token = self._config.api_token
        if not token:
            sentence = "This server has no API token. Its operator can set one with --api-token."
            raise Refusal("not_allowed", "needs_token", sentence)
        self._limits.check("wrong_codes", address)
        scheme, _, given = ",".join(request.headers.get_all("Authorization")).partition(" ")
        if scheme.lower() == "bearer" and hmac.compare_digest(
            given.strip().encode(), token.encode()
        ):
            return
        if given:
            self._limits.spend("wrong_codes", address)
        sentence = "Send the operator's API token in the header `Authorization: Bearer TOKEN`."
        raise Refusal("not_allowed", "needs_token", sentence)


def _read_settings(body: bytes, known: tuple[str, ...]) -> dict[str, Any]:
    shape = 'The body is JSON in UTF-8, such as {"settings": {"seconds": 300}}.'
    try:
        text = body.removeprefix(BOM_UTF8).strip() or b"{}"
        settings = msgspec.json.decode(text, type=_Body).settings or {}
    except msgspec.ValidationError as fault:
        raise Refusal("bad_message", "bad_field", f"{str(fault)[:120]}. {shape}") from None
    except (ValueError, RecursionError):
        raise Refusal("bad_message", "unreadable", shape) from None
    if unknown := [name for name in settings if name not in known]:
        sentence = f"There is no setting {unknown[0][:40]!r}. The settings are {', '.join(known)}."
        raise Refusal("bad_message", "bad_setting", sentence)
    return settings
