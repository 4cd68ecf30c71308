"""The cookie that keeps a player's token."""

from asyncio import to_thread
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie

import pytest

from tests.support.servers import fetch

HOME, SECURE_HOME = "http://cards.test:8765/", "https://example.org/race/"
TOKEN = "A-token_0"


async def cookies_set(server, action, home, token=TOKEN):
    def get():
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
            headers = {"Rainbow-Home": home, "Rainbow-Token": token}
            connection.request("GET", f"/api/identity/{action}", headers=headers)
            return connection.getresponse().headers

    headers, jar = await to_thread(get), SimpleCookie()
    assert headers["Cache-Control"] == "no-store"
    for line in headers.get_all("Set-Cookie"):
        jar.load(line)
    return list(jar.values())


async def read(server, home, *cookies, before=""):
    sent = before + "; ".join(f"{cookie.key}={cookie.value}" for cookie in cookies)
    answer = await fetch(
        server, "/api/identity/read", headers={"Rainbow-Home": home, "Cookie": sent}
    )
    assert answer.headers["Cache-Control"] == "no-store"
    return answer.json()["token"]


@pytest.mark.parametrize("home", [HOME, SECURE_HOME])
async def test_a_token_is_kept_for_a_year_for_one_site_and_cleared(server, home):
    cookies = await cookies_set(server, "keep", home)
    for cookie in cookies:
        assert (cookie["httponly"], cookie["samesite"]) == (True, "Strict")
        assert (int(cookie["max-age"]), cookie["domain"]) == (365 * 24 * 3600, "")
        assert bool(cookie["secure"]) == (home == SECURE_HOME)
    assert await read(server, home, *cookies, before='odd="{ \\; =; \xe9; ') == TOKEN
    assert await read(server, f"{home}other/", *cookies) is None
    assert await read(server, home) is None
    cleared = await cookies_set(server, "clear", home)
    assert [(c.key, c["path"], c["max-age"]) for c in cleared] == [
        (c.key, c["path"], "0") for c in cookies
    ]


async def test_over_https_a_cookie_that_a_sibling_domain_set_is_ignored(server):
    own = await cookies_set(server, "keep", SECURE_HOME)
    theirs = await cookies_set(server, "keep", SECURE_HOME, "their-token")
    planted = [cookie for cookie in theirs if not cookie.key.startswith("__Host-")]
    assert await read(server, SECURE_HOME, *planted) is None
    assert await read(server, SECURE_HOME, *planted, *own) == TOKEN


async def test_other_sites_and_bad_tokens_are_refused(server, caplog):
    caplog.set_level("DEBUG", "rainbow_race")
    own = {"Rainbow-Home": HOME, "Rainbow-Token": TOKEN}
    refusals = [
        (405, "OPTIONS", "keep", {"Origin": "https://elsewhere.example"}),
        (400, "GET", "keep", own | {"Rainbow-Token": "x; Domain=example.org"}),
        (400, "GET", "keep", own | {"Rainbow-Token": "x" * 129}),
        (400, "GET", "keep", {"Rainbow-Home": HOME}),
        (404, "GET", f"keep?token={TOKEN}", own),
    ]
    for action in ("read", "keep", "clear"):
        refusals.append((403, "GET", action, {"Rainbow-Token": TOKEN}))
        for site in ("cross-site", "same-site"):
            refusals.append((403, "GET", action, own | {"Sec-Fetch-Site": site}))
    for status, method, action, headers in refusals:
        answer = await fetch(server, f"/api/identity/{action}", method, headers)
        assert answer.status == status
        assert not {"Set-Cookie", "Access-Control-Allow-Origin"} & answer.headers.keys()
    assert TOKEN not in caplog.text
