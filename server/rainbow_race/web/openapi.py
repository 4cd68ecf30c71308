"""The API's description, in OpenAPI 3.1. Its schemas come from the types of its JSON."""

import re
from collections.abc import Collection, Mapping
from importlib.metadata import version
from typing import Any

import msgspec

from ..modes.base import Mode
from ..protocol import api
from ..protocol.api import Endpoint
from ..protocol.messages import RoomView
from ..rooms.record import Record
from .responses import is_public

_SEED = {"seed": "The seed of a race that is still withheld, which shows it all the same"}
_HOME = {"Rainbow-Home": "The address of the home page"}
ENDPOINTS = (
    Endpoint("list_rooms", "/api/rooms", "Public rooms, the best races first", api.RoomList),
    Endpoint(
        "get_room",
        "/api/rooms/{code}",
        "A room, as a spectator would be sent it now",
        RoomView,
        (404, 429),
    ),
    Endpoint("get_race", "/api/races/{race}", "The record of a race", Record, (404,), _SEED),
    Endpoint(
        "get_analysis",
        "/api/races/{race}/analysis",
        "The solver's review of a race",
        api.Analysis,
        (404,),
        _SEED,
    ),
    Endpoint("get_player", "/api/players/{player}", "A profile", api.PlayerProfile, (404,), _SEED),
    Endpoint("get_leaderboard", "/api/leaderboard", "The best rated players", api.Leaderboard),
    Endpoint("get_tv", "/api/tv", "The best public race on now, and races to replay", api.Tv),
    Endpoint("get_openapi", "/api/openapi.json", "This description", dict[str, Any]),
    Endpoint(
        "read_identity",
        "/api/identity/read",
        "The token in the page's cookie",
        api.KeptToken,
        (403,),
        headers=_HOME,
    ),
    Endpoint(
        "keep_identity",
        "/api/identity/keep",
        "Set the page's cookie",
        api.Empty,
        (400, 403),
        headers=_HOME | {"Rainbow-Token": "A player's token"},
    ),
    Endpoint(
        "clear_identity",
        "/api/identity/clear",
        "Remove the page's cookie",
        api.Empty,
        (403,),
        headers=_HOME,
    ),
)
_POST_REFUSALS = (400, 401, 403, 408, 413, 429)
_MEANINGS = {
    400: "The request cannot be read, or a setting is wrong",
    401: "The API token is missing or wrong, or the server has none",
    403: "The key or header is wrong, or the name is not allowed",
    404: "There is no such thing, or it is still withheld",
    408: "The body came too slowly",
    413: "The body is too large",
    429: "This address has sent too many wrong codes or tokens",
    503: "The store is away or full, or the solver is busy. Try again.",
}
_SIGNING = {
    "webhook-id": "The same for each try at one result. Drop repeats by it.",
    "webhook-timestamp": "When this try was made, in Unix seconds",
    "webhook-signature": "`v1,` and the HMAC-SHA256 of `id.timestamp.body`, in base64",
}
_TEXT = {"type": "string"}


def describe(modes: Collection[Mode]) -> dict[str, Any]:
    endpoints = [*ENDPOINTS, *(endpoint for mode in modes for endpoint in mode.endpoints)]
    results: dict[str, type] = {api.RACE_FINISHED: api.RaceResult}
    for mode in modes:
        results.update(mode.webhooks)
    types = [api.Error, *results.values()]
    types += [t for e in endpoints for t in (e.gives, e.settings) if t and not isinstance(t, str)]
    found, components = msgspec.json.schema_components(
        types, ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(types, found, strict=True))
    paths: dict[str, dict[str, Any]] = {}
    for endpoint in endpoints:
        method = "post" if endpoint.settings else "get"
        paths.setdefault(endpoint.path, {})[method] = _operation(endpoint, schemas)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Rainbow Race",
            "version": version("rainbow-race"),
            "description": "Times are Unix milliseconds. Ignore fields that you do not know.",
        },
        # Relative to this file, so that it holds under any sub-path.
        "servers": [{"url": ".."}],
        "paths": paths,
        "webhooks": {
            name: {"post": _webhook(name, schemas[data])} for name, data in results.items()
        },
        "components": {
            "schemas": components,
            "securitySchemes": {"apiToken": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(endpoint: Endpoint, schemas: dict[Any, Any]) -> dict[str, Any]:
    gives, settings, public = endpoint.gives, endpoint.settings, is_public(endpoint.path)
    content = {gives: {"schema": _TEXT}} if isinstance(gives, str) else _json(schemas[gives])
    answers = {"201" if settings else "200": {"description": endpoint.summary, "content": content}}
    for status in (*(_POST_REFUSALS if settings else endpoint.refusals), *[503] * public):
        plain = not settings and (status == 503 or not public)
        refusal = {"text/plain": {"schema": _TEXT}} if plain else _json(schemas[api.Error])
        answers[str(status)] = {"description": _MEANINGS[status], "content": refusal}
    in_path = {name: f"The {name}" for name in re.findall("{(.*?)}", endpoint.path)}
    operation: dict[str, Any] = {
        "operationId": endpoint.name,
        "summary": endpoint.summary,
        "parameters": [
            *_parameters("path", in_path),
            *_parameters("query", endpoint.query),
            *_parameters("header", endpoint.headers),
        ],
        "responses": answers,
    }
    if settings:
        body = {"type": "object", "properties": {"settings": schemas[settings]}}
        operation["requestBody"] = {"content": _json(body | {"additionalProperties": False})}
        operation["security"] = [{"apiToken": []}]
    return operation


def _webhook(name: str, data: object) -> dict[str, Any]:
    fields = {
        "id": _TEXT,
        "type": {"const": name},
        "timestamp": _TEXT | {"format": "date-time"},
        "data": data,
    }
    body = {"type": "object", "properties": fields, "required": list(fields)}
    return {
        "operationId": name.replace(".", "_"),
        "parameters": _parameters("header", _SIGNING),
        "requestBody": {"required": True, "content": _json(body)},
        "responses": {"2XX": {"description": "Received. After any other answer it is sent again."}},
    }


def _parameters(place: str, meanings: Mapping[str, str]) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "in": place,
            "required": place != "query",
            "description": meaning,
            "schema": _TEXT,
        }
        for name, meaning in meanings.items()
    ]


def _json(schema: object) -> dict[str, Any]:
    return {"application/json": {"schema": schema}}
