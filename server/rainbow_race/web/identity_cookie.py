"""A copy of a player's token in a cookie, which Safari keeps when it erases what scripts stored.

The cookie signs nobody in. Only the page can read it back, to say `hello` with it.
"""

import re
from hashlib import sha256

from websockets.http11 import Request, Response

from . import responses
from .responses import Reply

PREFIX = "/api/identity/"

_TOKEN = re.compile(r"[\w-]{1,128}", re.ASCII)


class _Cookies:
    """The cookies of the site whose home page is at `home`."""

    def __init__(self, home: str) -> None:
        self._secure = home.startswith("https:")
        # Cookies ignore ports, so each server on a host needs names of its own.
        self._token = f"rainbow-{_digest(home)[:12]}"
        self._check = f"__Host-{self._token}"

    def read(self, lines: list[str]) -> str | None:
        # `http.cookies` keeps one value for a name, and gives up at another site's odd cookie.
        sent = [pair.strip().partition("=")[::2] for line in lines for pair in line.split(";")]
        for name, token in sent:
            ours = name == self._token and _TOKEN.fullmatch(token)
            if ours and (not self._secure or (self._check, _digest(token)) in sent):
                return token
        return None

    def write(self, token: str, seconds: int) -> list[str]:
        # With no Path, a browser sends it only to PREFIX, under whatever sub-path a proxy adds.
        rest = f"Max-Age={seconds}; HttpOnly; SameSite=Strict"
        if not self._secure:
            return [f"{self._token}={token}; {rest}"]
        # A sibling domain can plant any cookie but a `__Host-` one. That kind goes to every path
        # of the host, so it holds only a hash.
        return [
            f"{self._token}={token}; {rest}; Secure",
            f"{self._check}={_digest(token)}; {rest}; Secure; Path=/",
        ]


def answer(request: Request, kept_ms: int) -> Response:
    reply, cookies = _reply(request, kept_ms // 1000)
    response = responses.response_to(request, reply)
    for cookie in cookies:
        response.headers["Set-Cookie"] = cookie
    return response


def _reply(request: Request, seconds: int) -> tuple[Reply, list[str]]:
    home, token, site = (
        ",".join(request.headers.get_all(name))
        for name in ("Rainbow-Home", "Rainbow-Token", "Sec-Fetch-Site")
    )
    # Another site's page can add a header only after a preflight, which this server refuses.
    if not home or site not in ("", "same-origin"):
        return responses.text(403, "Only this server's own page may ask for that."), []
    cookies = _Cookies(home)
    match request.path.removeprefix(PREFIX):
        case "read":
            return responses.json({"token": cookies.read(request.headers.get_all("Cookie"))}), []
        case "keep" if _TOKEN.fullmatch(token):
            return responses.json({}), cookies.write(token, seconds)
        case "keep":
            return responses.text(400, "Rainbow-Token must hold a player's token."), []
        case "clear":
            return responses.json({}), cookies.write("", 0)
    return responses.text(404, "There is nothing at this address."), []


def _digest(text: str) -> str:
    return sha256(f"cookie {text!a}".encode()).hexdigest()
