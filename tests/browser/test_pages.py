import asyncio
from contextlib import closing, suppress
from functools import partial

import pytest
from playwright.async_api import expect

from tests.browser.audit import faults_of
from tests.browser.chromium import LAN_NAME, PHONE
from tests.browser.steps import at_table, button, open_room, seats
from tests.browser.tour import tour

TRANSFERRED = """["navigation", "resource"]
    .flatMap((type) => performance.getEntriesByType(type))
    .map(({ name, transferSize }) => [name, transferSize])"""


@pytest.mark.timeout(400)
@pytest.mark.parametrize(("scheme", "device"), [("light", PHONE), ("dark", {})])
async def test_every_screen_fits_and_passes_axe(serve, visitor, guest, scheme, device):
    arrive = partial(visitor, color_scheme=scheme, **device)
    faults = {screen: await faults_of(page) async for screen, page in tour(serve, arrive, guest)}
    assert {"home", "lobby", "race", "watch", "result"} <= faults.keys()
    assert {screen: found for screen, found in faults.items() if found} == {}


async def test_the_first_visit_is_small_and_asks_no_other_host(server, visitor):
    # On plain HTTP a browser takes only gzip, which is the larger.
    home = server.url.replace("127.0.0.1", LAN_NAME)
    page = await visitor()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url.replace("ws", "http", 1)))
    response = await page.goto(home)
    await button(page, "Practise alone").click()
    await at_table(page)
    await expect(page.locator(".card").first).to_be_attached()

    sizes = dict(await page.evaluate(TRANSFERRED))
    assert any(name.endswith(".js") and size > 0 for name, size in sizes.items())
    assert sum(sizes.values()) < 150_000
    assert [url for url in asked if not url.startswith((f"{home}/", "data:"))] == []
    policy = response.headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


async def test_pages_socket_and_invitations_work_under_a_sub_path(server, visitor, cleanup):
    async def pour(source, sink):
        with closing(sink), suppress(ConnectionError):
            while data := await source.read(65_536):
                sink.write(data)

    async def strip_prefix(reader, writer):
        request = await reader.readline()
        if not request.startswith(b"GET /race/"):
            writer.close()
            return
        answers, upstream = await asyncio.open_connection("127.0.0.1", server.port)
        upstream.write(request.replace(b"/race", b"", 1))
        await asyncio.gather(pour(reader, upstream), pour(answers, writer))

    proxy = await asyncio.start_server(strip_prefix, "127.0.0.1", 0)
    cleanup.callback(proxy.close)
    home = f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/race/"
    link = await open_room(await visitor(home))
    assert link.startswith(f"{home}r/")
    friend = await visitor(link)
    await expect(seats(friend)).to_have_count(2)
    await friend.get_by_role("link", name="Rainbow Race").click()
    await expect(friend).to_have_url(home)
