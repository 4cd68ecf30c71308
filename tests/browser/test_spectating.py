"""What a newcomer reads off the spectator's page, with the server's own chances and story."""

import re

from playwright.async_api import expect

from tests.browser.audit import faults_of
from tests.browser.chromium import PHONE
from tests.browser.dead_end import dead_end
from tests.browser.steps import SEED, WINNING_MOVES, booth
from tests.support.network import Network
from tests.support.wire import start_race


async def test_a_spectator_is_told_who_is_winning_and_why(serve, cleanup, visitor, guest):
    server = await serve(move_burst=1_000)
    network = await cleanup.enter_async_context(Network(server))
    ada, grace = await guest(server, "Ada"), await guest(server, "Grace")
    code = await start_race(ada, grace, seed=SEED)
    await grace.play(*dead_end())
    # With the lead on cards too, she stays the favourite however long the page takes to load.
    await ada.play(*WINNING_MOVES[:110])
    page = await visitor(f"{network.url}/watch/{code}", **PHONE)
    await expect(page.get_by_text("is stuck and must undo or start again")).to_be_visible()
    await expect(page.locator(".summary-headline")).to_contain_text("Ada")
    bar = page.get_by_role("img", name="Chance of winning")
    await expect(bar).to_have_accessible_name(re.compile(r"Ada\W+\d+%.*Grace\W+\d+%"))
    await expect(booth(page, "Grace")).to_contain_text("StuckLast pass")
    assert await faults_of(page) == []

    network.cut()
    await grace.play("restart")
    await grace.ask("rename", name="Hopper")
    network.restore()
    ticker = page.get_by_role("list", name="What has happened").locator("li")
    for news in ("Hopper\u2069 started again", "Hopper\u2069 began the last pass"):
        await expect(ticker.filter(has_text=news)).to_have_count(1)
    await expect(booth(page, "Hopper")).to_contain_text("Restarted")
    await expect(booth(page, "Hopper")).not_to_contain_text("Stuck")
