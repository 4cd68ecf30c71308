"""The page says why things are as they are, and nobody waits for nothing."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.chromium import Visitors
from tests.browser.steps import SEED, button, heading, race_a_rival, stop


@pytest.fixture
async def stranger(browser, cleanup):
    """A page that will ask for a withheld record. Chromium logs the 404 whatever the page does."""
    visitors = Visitors(browser)
    yield await visitors.arrive()
    await visitors.leave()
    assert [error for error in visitors.errors if "status of 404" not in error] == []


async def test_a_delayed_race_opens_at_once_for_its_racers_and_later_for_others(
    server, clock, visitor, stranger, guest
):
    page = await visitor()
    rival = await race_a_rival(page, server, guest, boards="delayed")
    await rival.play(12)
    await rival.stop()
    await stop(page)
    async with page.context.expect_page() as opened:
        await page.get_by_role("link", name="Review", exact=True).click()
    review = await opened.value
    await expect(heading(review)).to_contain_text("won on cards")
    await review.reload()
    await expect(review.get_by_text("It proved no move")).to_be_visible()
    assert review.url == f"{server.url}/review/{rival.race}"
    link = review.get_by_role("link", name="Download the record")
    assert "seed" not in await link.get_attribute("href")
    async with review.expect_download() as download:
        await link.click()
    assert json.loads((await (await download.value).path()).read_text())["seed"] == SEED

    await stranger.clock.install()
    await stranger.goto(review.url)
    ghost = await stranger.context.new_page()
    await ghost.goto(f"{server.url}/ghost/{rival.race}/0")
    await expect(heading(stranger)).to_have_text(re.compile(r"This review opens in \d+ s"))
    await expect(heading(ghost)).to_have_text(re.compile(r"This ghost comes out in \d+ s"))
    clock.advance(30_000)
    await stranger.clock.fast_forward(30_000)
    await expect(heading(stranger)).to_contain_text("won on cards")
    await expect(button(ghost, "Race the ghost")).to_be_visible()
