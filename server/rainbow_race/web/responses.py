"""HTTP answers."""

from email.utils import formatdate
from http import HTTPStatus
from typing import NamedTuple

import deflate
import msgspec
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from ..protocol.errors import Refusal

POLICY = (
    "default-src 'self'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'self'; form-action 'self'"
)
FOR_EVER = "public, max-age=31536000, immutable"


class Reply(NamedTuple):
    body: bytes
    kind: str = "text/plain; charset=utf-8"
    status: int = 200
    cache: str = "no-store"
    zipped: bytes | None = None
    policy: str = POLICY
    save_as: str | None = None
    framed_by: str = "'none'"
    """The sites whose pages may frame it, as a policy names them."""
    headers: tuple[tuple[str, str], ...] = ()
    brotli: bytes | None = None

    def with_gzip(self, level: int = 10) -> "Reply":
        """From level 10, libdeflate packs tighter than zlib can, which a first visit needs."""
        return self._replace(zipped=bytes(deflate.gzip_compress(self.body, level)))


PREFLIGHT = Reply(
    b"",
    headers=(
        ("Access-Control-Allow-Methods", "GET, HEAD"),
        ("Access-Control-Allow-Headers", "*"),
        ("Access-Control-Max-Age", "86400"),
    ),
)
_STATUSES = {
    "bad_message": 400,
    "needs_token": 401,
    "not_allowed": 403,
    "no_such_room": 404,
    "body_too_slow": 408,
    "body_too_large": 413,
    "too_fast": 429,
}
"""By a refusal's reason, or else its code."""


def is_public(path: str) -> bool:
    """Whether any site's page may GET it."""
    return path.startswith("/api/") and not path.startswith("/api/identity/")


def text(status: int, sentence: str) -> Reply:
    return Reply(f"{sentence}\n".encode(), status=status)


def json(value: object, status: int = 200) -> Reply:
    return Reply(msgspec.json.encode(value), "application/json", status)


def refused(refusal: Refusal) -> Reply:
    status = _STATUSES.get(refusal.reason) or _STATUSES.get(refusal.code, 503)
    fields = {"code": refusal.code, "reason": refusal.reason, "message": refusal.message}
    reply = json(fields | {"error": refusal.message} | refusal.details, status)
    return reply._replace(headers=(("WWW-Authenticate", "Bearer"),)) if status == 401 else reply


def not_allowed(methods: list[str]) -> Reply:
    reply = text(405, f"This address takes only {', '.join(methods)}.")
    return reply._replace(headers=(("Allow", ", ".join(methods)),))


def response_to(request: Request, reply: Reply) -> Response:
    body = reply.body
    headers = Headers(
        {
            "Date": formatdate(usegmt=True),
            "Connection": "close",
            "Content-Type": reply.kind,
            "Cache-Control": reply.cache,
            "Content-Security-Policy": f"{reply.policy}; frame-ancestors {reply.framed_by}",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
    )
    headers.update(reply.headers)
    if request.method != "POST" and is_public(request.path):
        headers["Access-Control-Allow-Origin"] = "*"
    if reply.save_as:
        headers["Content-Disposition"] = f'attachment; filename="{reply.save_as}"'
    if reply.zipped is not None:
        headers["Vary"] = "Accept-Encoding"
        accepted = ",".join(request.headers.get_all("Accept-Encoding"))
        if reply.brotli and "br" in map(str.strip, accepted.split(",")):
            body, headers["Content-Encoding"] = reply.brotli, "br"
        elif "gzip" in accepted:
            body, headers["Content-Encoding"] = reply.zipped, "gzip"
    headers["Content-Length"] = str(len(body))
    phrase = HTTPStatus(reply.status).phrase
    return Response(reply.status, phrase, headers, b"" if request.method == "HEAD" else body)
