"""The page says why things are as they are, and nobody waits for nothing."""

import json
import re

import pytest
from playwright.async_api import expect

from rainbow_race.config import Timings
from tests.browser.chromium import PHONE, Visitors
from tests.browser.steps import (
    SEED,
    WINNING_MOVES,
    at_table,
    booth,
    button,
    heading,
    play_daily,
    race_a_rival,
    stop,
)
from tests.browser.table import play_move
from tests.browser.test_community import arrive_as, rows
from tests.support.servers import fetch
from tests.support.stored_rooms import fill_pool, solution_in
from tests.support.wire import start_race

MINUTE, DAY = 60_000, Timings().day
UNHURRIED = {"moves_per_second": 10_000, "move_burst": 10_000}
# A route that is never answered would leave a task behind, to fail whichever test comes later.
NEVER_HEAR_OF_THE_DAY = """() => {
  const real = fetch;
  window.fetch = (url, ...rest) =>
    String(url).includes("api/daily") ? new Promise(() => {}) : real(url, ...rest);
}"""


@pytest.fixture
async def stranger(browser, cleanup):
    """A page that will ask for a withheld record. Chromium logs the 404 whatever the page does."""
    visitors = Visitors(browser)
    yield await visitors.arrive()
    await visitors.leave()
    assert [error for error in visitors.errors if "status of 404" not in error] == []


async def test_a_delayed_race_opens_at_once_for_its_racers_and_later_for_others(
    serve, clock, visitor, stranger, guest
):
    server, page = await serve(delay=10 * MINUTE), await visitor()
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
    await expect(heading(stranger)).to_have_text(re.compile(r"This review opens in \d+ min"))
    await expect(heading(ghost)).to_have_text(re.compile(r"This ghost comes out in \d+ min"))
    clock.advance(10 * MINUTE)
    await stranger.clock.fast_forward(10 * MINUTE)
    await expect(heading(stranger)).to_contain_text("won on cards")
    await expect(button(ghost, "Race the ghost")).to_be_visible()


async def test_the_other_games_and_a_result_against_bots_are_one_tap_away(server, visitor):
    page = await visitor(server.url, **PHONE)
    await button(page, "Practise alone").tap()
    await button(page, "Canfield").tap()
    await expect(button(page, "Rainbow")).to_be_visible()
    await play_move(page, "d", "tap")
    await expect(button(page, "Rainbow Fan")).to_have_count(0)
    await stop(page)
    await expect(page.get_by_text("You stopped.")).to_be_visible()
    await expect(page.get_by_text("Canfield ·")).to_be_visible()
    await expect(button(page, "Rainbow Fan")).to_be_visible()

    await page.get_by_role("link", name="Rainbow Race").tap()
    await expect(button(page, "Back to your race")).to_have_count(0)
    await button(page, "Race a bot").tap()
    await stop(page)
    await button(page, "See the result").tap()
    await expect(heading(page)).to_contain_text("wins")
    await button(page, "Boards").tap()
    await button(page, "Chart").tap()
    # The chart runs to the bot's last move, which the clock has not reached.
    await expect(page.locator(".spectate-chart")).to_contain_text(re.compile(r"[1-9]:00"))
    await expect(page.get_by_role("timer")).to_have_count(0)


async def test_the_daily_page_leads_back_to_a_try_and_never_spends_another_days(
    store, server, clock, guest, visitor
):
    await fill_pool(store, 2)
    timekeeper, page = await guest(server), await visitor()
    midnight = (await timekeeper.now() // DAY + 2) * DAY
    await timekeeper.skip_past(clock, midnight - 20 * MINUTE)
    await play_daily(page, server)
    address, tab = page.url, await page.context.new_page()
    await tab.goto(f"{server.url}/daily")
    await button(tab, "Back to your try").click()
    await at_table(tab)
    await tab.go_back()
    await button(tab, "Back to your try").click()
    await at_table(tab)
    await expect(tab).to_have_url(address)
    await expect(tab.locator(".banner")).to_have_text("This try counts for today.")
    await stop(tab)
    await expect(tab.get_by_text("The review opens in")).to_be_visible()

    # Both pages were drawn before midnight, and have not yet learnt of it.
    await page.goto(f"{server.url}/daily")
    await expect(button(page, "Play again for fun")).to_be_visible()
    await page.evaluate(NEVER_HEAR_OF_THE_DAY)
    clock.advance(21 * MINUTE)
    await button(page, "Play again for fun").click()
    await expect(page.get_by_text("Practice: this deal's day has ended")).to_be_visible()
    await stop(page)
    await expect(heading(page)).to_have_text("Not this time")

    # The new day's try is still there, and while it runs, practice leads back to it.
    await play_daily(other := await page.context.new_page(), server)
    await expect(other.get_by_text("This try counts for today")).to_be_visible()
    today = other.url
    await button(tab, "Try again, for practice").click()
    await at_table(tab)
    await expect(tab).to_have_url(today)


async def test_the_community_pages_explain_their_figures(store, serve, guest, visitor):
    await fill_pool(store, 1)
    server = await serve(**UNHURRIED)
    ada, page = await guest(server, "Ada"), await visitor(**PHONE)
    await start_race(ada, seed=SEED)
    await ada.play(*WINNING_MOVES)
    code = (await ada.ask("daily"))["code"]
    await ada.send("ready", ready=True)
    await ada.expect("room", code=code, phase="racing")
    await ada.play(*await solution_in(store, code))
    await ada.expect("room", code=code, phase="over")
    await arrive_as(page, server.url, ada)
    await expect(page.locator(".figures")).to_contain_text("Wins0Races1Practice won1/1")
    await expect(rows(page, "Best times")).to_contain_text(["review opens in"])
    await expect(booth(page, "Best times").get_by_role("link")).to_have_count(0)
    await page.get_by_role("link", name="Leaderboard").tap()
    await expect(page.get_by_text("at least 3 different people")).to_be_visible()

    await ada.ask("create", settings={"public": True})
    await start_race(await guest(server, "Grace"), seed=SEED, public=True)
    race, lobby = (await fetch(server, "/api/rooms")).json()["rooms"]
    crowd = {"rooms": [race, *(lobby | {"code": f"ROOM{n}"} for n in range(99))]}
    await page.route("**/api/rooms", lambda route: route.fulfill(json=crowd))
    await page.goto(server.url)
    await expect(rows(page, "Live now")).to_contain_text(["Ada", "Ada", "Grace"])
