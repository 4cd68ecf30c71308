"""HTTP answers."""

import gzip
from email.utils import formatdate
from http import HTTPStatus
from typing import NamedTuple

import msgspec
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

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

    def with_gzip(self, level: int = 9) -> "Reply":
        return self._replace(zipped=gzip.compress(self.body, level, mtime=0))


def text(status: int, sentence: str) -> Reply:
    return Reply(f"{sentence}\n".encode(), status=status)


def json(value: object, status: int = 200) -> Reply:
    return Reply(msgspec.json.encode(value), "application/json", status)


def response_to(request: Request, reply: Reply) -> Response:
    body = reply.body
    headers = Headers(
        {
            "Date": formatdate(usegmt=True),
            "Connection": "close",
            "Content-Type": reply.kind,
            "Cache-Control": reply.cache,
            "Content-Security-Policy": reply.policy,
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
    )
    if reply.status == HTTPStatus.METHOD_NOT_ALLOWED:
        headers["Allow"] = "GET, HEAD"
    if reply.save_as:
        headers["Content-Disposition"] = f'attachment; filename="{reply.save_as}"'
    if reply.zipped is not None:
        headers["Vary"] = "Accept-Encoding"
        if "gzip" in ",".join(request.headers.get_all("Accept-Encoding")):
            body, headers["Content-Encoding"] = reply.zipped, "gzip"
    headers["Content-Length"] = str(len(body))
    phrase = HTTPStatus(reply.status).phrase
    return Response(reply.status, phrase, headers, b"" if request.method == "HEAD" else body)
