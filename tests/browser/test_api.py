"""What another site does with the server's pages: it hands out a host's link, and frames a race."""

import asyncio
from contextlib import closing, suppress
from functools import partial

import pytest
from playwright.async_api import expect

from rainbow_race.client import Host
from tests.api.steps import TOKEN, create
from tests.browser.audit import faults_of
from tests.browser.chromium import LAN_NAME, PHONE
from tests.browser.steps import SEED, Rival, at_table, button, heading, race_a_rival, seats, stop
from tests.browser.test_community import rows
from tests.events.steps import Crowd, run_to

FRAME = {"viewport": {"width": 720, "height": 480}}


@pytest.fixture
async def server(serve):
    return await serve(api_token=TOKEN, moves_per_second=10_000, move_burst=10_000)


@pytest.fixture
async def framed(cleanup):
    """Takes a page to another site, which frames this address, and returns the frame."""

    async def answer(address, reader, writer):
        body = f'<link rel="icon" href="data:,"><iframe src="{address}" width=720 height=480>'
        with closing(writer), suppress(OSError, asyncio.IncompleteReadError):
            await reader.readuntil(b"\r\n\r\n")
            writer.write(f"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n{body}".encode())

    async def open_site(page, address):
        site = await asyncio.start_server(partial(answer, address), "127.0.0.1", 0)
        cleanup.callback(site.close)
        await page.goto(f"http://{LAN_NAME}:{site.sockets[0].getsockname()[1]}/")
        return page.frames[1]

    return open_site


async def test_the_hosts_link_makes_its_opener_the_host(server, visitor):
    made = await create(server, seats=3, seed=SEED)
    guest = await visitor(made["url"], **PHONE)
    await expect(seats(guest).first).to_be_visible()
    await expect(guest.get_by_label("Deal", exact=True)).to_have_count(0)
    assert await faults_of(guest) == []

    host = await visitor(made["host_url"] + "x")
    await expect(heading(host)).to_have_text("That host's link doesn't work")
    await button(host, "Join as a guest").click()
    await expect(host).to_have_url(made["url"])
    # Only the part after `#` changes, so the page is not loaded again.
    await host.goto(made["host_url"])
    await expect(host.get_by_label("Deal", exact=True)).to_be_visible()
    await expect(host).to_have_url(made["url"])

    await guest.goto("about:blank")
    await guest.goto(made["host_url"])
    await expect(guest.get_by_label("Deal", exact=True)).to_be_visible()
    await expect(guest.get_by_test_id("link")).to_have_text(made["url"])
    # The key is not kept, so a reload does not take the room back.
    await host.reload()
    await button(host, "I'm ready").click()
    await expect(host.get_by_label("Deal", exact=True)).to_have_count(0)
    await guest.get_by_role("button", name="Start").click()
    await asyncio.gather(at_table(host), at_table(guest))


async def test_an_events_link_makes_its_opener_the_organiser(server, visitor):
    made = await create(server, "events", name="Club night")
    page = await visitor(made["host_url"])
    await expect(button(page, "Start round 1")).to_be_visible()
    await expect(page).to_have_url(made["url"])


async def test_a_frame_shows_a_race_and_costs_its_viewer_no_seat(server, visitor, guest, framed):
    rival = await Rival.hosting(await guest(server, "<b>Grace</b>"), boards="live")
    racer = await visitor(f"{server.url}/r/{rival.code}")
    site, address = await racer.context.new_page(), f"{server.url}/embed/{rival.code.lower()}"
    frame = await framed(site, address)
    await expect(seats(frame)).to_contain_text(["<b>Grace</b>", "Not ready"])
    entries = await site.evaluate("history.length")
    await button(racer, "I'm ready").click()
    await at_table(racer)
    # On its own site, the page could read the racer's identity.
    alone = await racer.context.new_page()
    await alone.set_viewport_size(FRAME["viewport"])
    await alone.goto(address)
    score = await rival.play(12)
    for view in (frame, alone):
        await expect(view.locator(".board-tile:has(.card[data-pile])")).to_have_count(2)
        await expect(view.locator(".board-tile-score").first).to_contain_text(f"{score} / 52")
    assert await faults_of(alone) == []
    await frame.goto(frame.url)
    await rival.stop()
    await stop(racer)
    await expect(frame.locator(".scoreboard-caption")).to_contain_text("wins")
    assert (frame.url, await site.evaluate("history.length")) == (address, entries)
    async with site.context.expect_page() as opened:
        await frame.get_by_role("link", name="Watch in a new tab").click()
    await expect(heading(await opened.value)).to_have_text("You took a seat in this room")

    await alone.goto(f"{server.url}/embed/QQQQQQ")
    await expect(alone.get_by_role("status")).to_contain_text("has that code")


async def test_a_frame_with_a_watch_only_code_explains_a_delayed_race(server, visitor, framed):
    async with Host.create(server.url, {"seed": SEED, "boards": "delayed"}, seated=True) as host:
        code = await host.watch_code()
        frame = await framed(await visitor(), f"{server.url}/embed/{code}")
        await expect(seats(frame)).to_have_count(1)
        await host.start()
        await expect(frame.get_by_text("Shown 30 seconds late")).to_be_visible()
        await expect(frame.locator(".board-notice")).to_be_visible()
        assert host.room["code"] not in await frame.content()


async def test_a_frame_follows_an_event_to_its_podium(server, visitor, guest, framed):
    crowd = Crowd(await guest(server), partial(guest, server))
    await crowd.create({"rounds": 1, "seeds": [SEED], "boards": "live"})
    ada, ben = await crowd.enter("Ada"), await crowd.enter("Ben")
    address = f"{server.url}/embed/{crowd.code}"
    frame = await framed(await visitor(), address)
    await expect(frame.get_by_text("2 in so far")).to_be_visible()
    await crowd.start()
    await expect(frame.locator(".board-tile:has(.card[data-pile])")).to_have_count(2)
    await run_to(ada, 3)
    await run_to(ben, 2)
    await expect(frame.get_by_role("list", name="Podium")).to_contain_text("Ada")
    assert frame.url == address


async def test_a_delayed_race_is_on_its_racers_own_profile_at_once(serve, visitor, guest):
    server, page, stranger = await serve(delay=600_000), await visitor(), await visitor()
    rival = await race_a_rival(page, server, guest, boards="delayed")
    await rival.play(12)
    await rival.stop()
    await stop(page)
    await expect(heading(page)).to_contain_text("wins")
    await page.goto(f"{server.url}/me")
    await expect(rows(page, "Recent races")).to_have_count(1)
    await stranger.goto(f"{server.url}/player/{rival.guest.player}")
    await expect(stranger.locator(".figures")).to_contain_text("Wins0Races0")
