"""The main button on a server where nobody else is online."""

import re

from playwright.async_api import expect

from rainbow_race.modes.recorded import runs
from tests.browser.audit import faults_of
from tests.browser.chromium import PHONE
from tests.browser.steps import (
    WINNING_MOVES,
    at_table,
    booth,
    button,
    heading,
    press_on_sight,
    race_recording,
    rename,
    seats,
    set_hidden,
    stop,
)
from tests.browser.table import play_line, play_move, settled
from tests.browser.test_quick_match import queue_holds
from tests.social.test_recorded import HOUR, make_run
from tests.support.servers import fetch
from tests.support.stored_rooms import fill_match_pool

TOKEN = "localStorage.getItem('rainbow.token')"
SCORES = WINNING_MOVES[:12]
PLENTY = 12
"""Known deals: so many that the server adds none of its own."""


async def with_still_clock(visitor, server, **options):
    """A page on which time passes only when the test says so."""
    page = await visitor(**options)
    await page.clock.install(time=0)
    await page.goto(server.url)
    await page.get_by_role("button", name="Change your name").wait_for()
    await page.clock.pause_at(await page.evaluate("Date.now()") / 1000 + 5)
    return page


async def test_two_browsers_an_hour_apart_get_one_rated_result(store, serve, visitor, guest, clock):
    await fill_match_pool(store, PLENTY)
    server = await serve()
    ada = await visitor(server.url, **PHONE)
    await rename(ada, "Ada")
    await race_recording(ada)
    await expect(ada.get_by_text("Your run will wait for the next visitor")).to_be_visible()
    await play_move(ada, "d", "keyboard")
    await settled(ada)
    await stop(ada)
    await expect(heading(ada)).to_have_text("Run recorded")
    await expect(ada.get_by_text("for up to a week")).to_be_visible()
    await expect(ada.get_by_text(re.compile("Review|review|seed|Challenge"))).to_have_count(0)
    await ada.goto(f"{server.url}/me")
    await expect(booth(ada, "Recent races")).to_contain_text("Waiting for an opponent")
    await ada.goto("about:blank")

    clock.advance(HOUR)
    ben = await visitor(server.url)
    await race_recording(ben)
    await expect(seats(ben).last).to_contain_text(re.compile("AdaRecording.*1500"))
    await expect(ben.get_by_text("Rated, against a recording")).to_be_visible()
    # At over five moves a second, a win would gain nothing.
    clock.advance(20_000)
    await play_line(ben, SCORES, "keyboard")
    await settled(ben)
    await stop(ben)
    await expect(heading(ben)).to_have_text("You win!")
    twin = await guest(server, token=await ben.evaluate(TOKEN))
    profile = (await fetch(server, f"/api/players/{twin.player}")).json()
    [match], gain = profile["recent"], profile["rating"] - 1500
    assert (profile["rated_races"], gain > 0) == (1, True)
    places = ben.get_by_role("list", name="Places").get_by_role("listitem")
    await expect(places).to_contain_text([f"+{gain}", f"\N{MINUS SIGN}{gain}"])

    news = ada.get_by_text(f"Your recorded run was beaten. Rating \N{MINUS SIGN}{gain}.")
    await ada.goto(server.url)
    await expect(news).to_be_visible()
    review = ada.get_by_role("link", name="Review")
    await expect(review).to_have_attribute("href", f"{server.url}/review/{match['race']}")
    assert await faults_of(ada) == []
    await ada.reload()
    elsewhere = await guest(server, token=await ada.evaluate(TOKEN))
    await button(ada, "OK").tap()
    await elsewhere.expect("welcome", unseen=[], rating=1500 - gain)
    await ada.goto(f"{server.url}/me")
    await expect(booth(ada, "Recent races").get_by_role("listitem")).to_contain_text(["Lost"])
    await expect(ada.get_by_text("1 rated race", exact=True)).to_be_visible()
    await expect(news).to_have_count(0)


async def test_a_result_comes_at_once_but_never_over_a_race(store, server, visitor, guest, clock):
    await fill_match_pool(store, PLENTY)
    page, ben = await visitor(server.url), await guest(server, "Ben")
    await race_recording(page)
    await play_move(page, "d", "keyboard")
    await stop(page)
    await expect(heading(page)).to_have_text("Run recorded")
    racing = await page.context.new_page()
    await racing.goto(server.url)
    await button(racing, "Practise alone").click()
    await at_table(racing)

    await ben.ask("seek", recorded=True)
    await ben.ask("leave")
    await expect(page.get_by_text("Your recorded run won! Rating +")).to_be_visible()
    await expect(page.get_by_text("Someone has raced this run")).to_be_visible()
    await play_move(racing, "d", "keyboard")
    await settled(racing)
    await expect(racing.get_by_text("Your recorded run")).to_have_count(0)
    await stop(racing)
    await button(racing, "OK").click()
    await expect(page.get_by_text("Your recorded run")).to_have_count(0)


async def test_one_tap_reaches_a_countdown_in_five_seconds_of_a_watched_page(
    store, serve, visitor, guest, clock
):
    await fill_match_pool(store, PLENTY)
    await make_run(await guest(await serve(), "Ada"), clock)
    page = await with_still_clock(visitor, await serve(countdown=60_000))
    await button(page, "Race now").click()
    await expect(page.get_by_text("a recorded match starts in 5 s")).to_be_visible()
    await expect(button(page, "Start a recorded match")).to_be_hidden()
    await page.clock.run_for(3_000)
    await expect(button(page, "Start a recorded match")).to_be_visible()
    await set_hidden(page, hidden=True)
    await page.clock.run_for(5_000)
    await set_hidden(page, hidden=False)
    await queue_holds(store, 1)
    await expect(page.get_by_text("a recorded match starts in 5 s")).to_be_visible()
    await page.clock.run_for(5_400)
    await expect(page.get_by_text("You're racing a recording of")).to_contain_text("Ada")
    await queue_holds(store, 0)


async def test_a_search_outlasts_a_reload_until_it_is_cancelled(store, server, visitor):
    page = await with_still_clock(visitor, server)
    await button(page, "Race now").click()
    await page.reload()
    await expect(page.get_by_text("a recorded match starts in 5 s")).to_be_visible()
    await button(page, "Wait for a live opponent").click()
    await page.reload()
    await expect(page.get_by_text("We'll keep looking")).to_be_visible()
    await queue_holds(store, 1)
    await page.clock.run_for(7_000)
    await expect(page.get_by_role("timer")).to_have_text("0:07")
    await button(page, "Cancel").click()
    await page.reload()
    await expect(button(page, "Race now")).to_be_visible()
    await queue_holds(store, 0)


async def test_back_from_a_recorded_match_does_not_search_again(server, visitor):
    page = await visitor(server.url)
    await race_recording(page)
    await stop(page)
    await expect(heading(page)).to_have_text("Nothing to record")
    await page.go_back()
    await expect(button(page, "Race now")).to_be_visible()


async def test_with_every_run_waiting_the_race_is_against_a_bot(
    store, server, visitor, guest, clock
):
    await fill_match_pool(store, PLENTY)
    ada, page = await guest(server), await visitor(**PHONE)
    for _ in range(runs.MOST_WAITING):
        await make_run(ada, clock, ["d"])
    await page.goto(f"{server.url}/me#{ada.token}")
    await expect(heading(page)).to_have_text(ada.name)
    await page.goto(server.url)
    await press_on_sight(page, "Start a recorded match")
    await button(page, "Race now").tap()
    await expect(page.get_by_text("Your runs are all still waiting")).to_be_visible()
    await at_table(page)
    await expect(seats(page).last).to_contain_text("Casual Bot")


async def test_with_no_deal_ready_the_race_is_against_a_bot(store, serve, visitor):
    await store.redis.flushall()
    page = await visitor((await serve(deal_pool=0)).url)
    await press_on_sight(page, "Start a recorded match")
    await button(page, "Race now").click()
    await expect(page.get_by_text("This shuffle may not be winnable")).to_be_visible()
    await at_table(page)
    await expect(seats(page).last).to_contain_text("Casual Bot")
