"""Profiles, identities, tables, live rooms and TV."""

import re

import pytest
from playwright.async_api import expect

from rainbow_race.store import keys
from tests.browser.audit import faults_of
from tests.browser.chromium import LAN_NAME, PHONE, Visitors
from tests.browser.steps import SEED, WINNING_MOVES, booth, button, heading, stop
from tests.social.steps import give_rating
from tests.social.steps import stop as stop_racing
from tests.social.test_daily import ONE_LONG_DAY, begin_try
from tests.support.stored_rooms import solution_in
from tests.support.stores import Store
from tests.support.waiting import until
from tests.support.wire import gather_in_room, start_race

AWKWARD = "<b>" + "W" * 25 + "</b>"
STORED = "Object.fromEntries(Object.entries(localStorage))"


@pytest.fixture
async def store(cleanup):
    """Tables and lists are shared by a whole store, so each test has its own."""
    return await cleanup.enter_async_context(Store())


@pytest.fixture
def club(serve, store):
    quick = {"moves_per_second": 10_000, "move_burst": 10_000, "deal_pool": 0}
    return lambda **settings: serve(redis_url=store.url, **quick | settings)


@pytest.fixture
async def page(browser):
    """A phone, whose console may hold nothing but Chromium's own note of a 404 or a 503."""
    visitors = Visitors(browser)
    yield await visitors.arrive(**PHONE)
    await visitors.leave()
    assert [error for error in visitors.errors if not re.search("status of (404|503)", error)] == []


async def arrive_as(page, url, player):
    await page.goto(f"{url}/me#{player.token}")
    await expect(heading(page)).to_have_text(player.name)


async def win(winner, loser, **settings):
    await start_race(winner, loser, **{"seed": SEED} | settings)
    await finish(winner, loser)


async def finish(winner, loser):
    await winner.play(*WINNING_MOVES)
    await stop_racing(loser)
    await winner.expect("room", phase="over")


def rows(page, region):
    return booth(page, region).get_by_role("listitem")


def tab(page, name):
    return page.get_by_role("navigation", name="Community").get_by_role("link", name=name)


async def test_an_identity_is_carried_renamed_and_deleted(club, guest, page):
    server = await club()
    ada, ben = await guest(server, "Ada"), await guest(server, AWKWARD)
    await win(ada, ben)

    await arrive_as(page, server.url, ben)
    await expect(page).to_have_url(f"{server.url}/me")
    await expect(rows(page, "Recent races")).to_contain_text(["Lost"])
    assert await faults_of(page) == []

    await page.goto(f"{server.url}/me#{ada.token[:-1]}")
    await expect(page.get_by_role("dialog")).to_contain_text("That link isn't known here")
    await button(page, "OK").click()
    await page.goto(f"{server.url}/me#{ada.token}")
    await button(page, "Stay as I am").click()
    assert (await page.evaluate(STORED))["rainbow.token"] == ben.token
    await page.goto(f"{server.url}/me#{ada.token}")
    await button(page, "Switch").click()
    await expect(heading(page)).to_have_text("Ada")
    await expect(page.get_by_role("definition")).to_have_text(
        ["\N{EN DASH}", "1", "1", "\N{EN DASH}"]
    )
    review = rows(page, "Recent races").get_by_role("link", name="Won")
    await expect(review).to_have_attribute("href", f"{server.url}/review/{ada.room['race']}")

    await ada.ask("rename", name="Ada elsewhere")
    await page.reload()
    await expect(heading(page)).to_have_text("Ada elsewhere")
    await booth(page, "Your identity").get_by_role("button", name="Change your name").click()
    await page.get_by_role("textbox", name="Your name").fill("Countess")
    await button(page, "Save").click()
    await expect(heading(page)).to_have_text("Countess")

    await button(page, "Use on another device").click()
    await expect(page.get_by_text("Whoever has this link is you")).to_be_visible()
    assert ada.token not in await page.content()
    await button(page, "Show it").click()
    await expect(page.get_by_test_id("private-link")).to_have_text(f"{server.url}/me#{ada.token}")
    await expect(page.get_by_role("img", name="QR code")).to_be_visible()
    await button(page, "Close").click()

    await page.evaluate("localStorage.setItem('rainbow.password', 'hush')")
    other_tab = await page.context.new_page()
    await other_tab.goto(f"{server.url}/me")
    await expect(heading(other_tab)).to_have_text("Countess")
    await button(page, "Delete my data").click()
    await button(page, "Delete for good").click()
    await expect(page.get_by_text("Your data is deleted")).to_be_visible()
    await expect(page.get_by_text("Nothing here yet")).to_be_visible()
    await expect(other_tab.get_by_text("Nothing here yet")).to_be_visible()
    assert not {ada.token, "Countess", "hush"} & {*(await page.evaluate(STORED)).values()}
    await page.goto(f"{server.url}/player/{ada.player}")
    await expect(page.get_by_text("There's no such player")).to_be_visible()


async def test_the_leaderboard_fails_clearly_starts_empty_and_leads_to_profiles(
    club, store, guest, page
):
    server = await club()
    await page.route("**/api/leaderboard", lambda route: route.fulfill(status=503), times=1)
    await page.goto(f"{server.url}/leaderboard")
    await button(page, "Try again").click()
    await expect(page.get_by_text("The top spot is open")).to_be_visible()
    await expect(page.get_by_text("Play 10 rated races to be listed")).to_be_visible()

    for name, rating in (("Ada", 1620), (AWKWARD, 1740)):
        player = await guest(server, name)
        await give_rating(store, player, rating, races=12)
        await store.redis.zadd(keys.LEADERS, {player.player: rating})
    await tab(page, "Profile").click()
    await tab(page, "Leaderboard").click()
    await expect(rows(page, "Top players")).to_contain_text([AWKWARD, "Ada"])
    assert await faults_of(page) == []
    await page.get_by_role("link", name="Ada").click()
    await expect(page.get_by_role("definition").first).to_have_text("1620")
    await expect(button(page, "Delete my data")).to_have_count(0)


async def test_a_daily_try_is_placed_and_shared_with_no_spoiler_on_plain_http(
    store, club, guest, page
):
    server = await club(day=ONE_LONG_DAY, deal_pool=1)
    url = f"http://{LAN_NAME}:{server.port}"
    ada = await guest(server, AWKWARD)
    await ada.play(*await solution_in(store, (await begin_try(ada))["code"]))
    await ada.expect("room", phase="over")

    await page.emulate_media(color_scheme="dark")
    await page.goto(f"{url}/daily")
    await expect(page.get_by_text("This try counts")).to_be_visible()
    await button(page, "Play today's deal").click()
    await stop(page)
    line = f"Rainbow Race daily 1970-01-01 ⬜⬜⬜⬜⬜⬜ 1/52 cards, #2 of 2 {url}/daily"
    await expect(page.get_by_test_id("share-line")).to_have_text(line)
    await page.evaluate(
        "addEventListener('copy', (event) => { window.copied = event.target.value })"
    )
    await button(page, "Copy result").click()
    await expect(button(page, "Copied")).to_be_visible()
    assert await page.evaluate("copied") == line

    await page.get_by_role("link", name="See the table").click()
    await expect(rows(page, "Today")).to_contain_text([AWKWARD, "You"])
    await expect(page.get_by_text("this one won't count")).to_be_visible()
    await expect(page.get_by_role("link", name="Review")).to_have_count(0)
    assert await faults_of(page) == []
    await tab(page, "Profile").click()
    await expect(rows(page, "Recent races")).to_contain_text(["Daily deal"])
    await expect(rows(page, "Recent races").get_by_role("link")).to_have_count(0)


async def test_yesterdays_tries_are_reviewed_once_revealed(club, store, guest, page):
    server = await club(day=ONE_LONG_DAY, deal_pool=1)
    ada = await guest(server, "Ada")
    race = (await begin_try(ada))["race"]
    await stop_racing(ada)
    await ada.expect("room", phase="over")
    for part in ("deal", "tries", "table"):
        await store.redis.rename(f"{keys.PREFIX}daily:0:{part}", f"{keys.PREFIX}daily:-1:{part}")
    await page.goto(f"{server.url}/daily")
    review = rows(page, "Yesterday").get_by_role("link", name="Review")
    await expect(review).to_have_attribute("href", f"{server.url}/review/{race}")


async def test_the_home_page_lists_public_rooms_to_join_or_watch(club, guest, page):
    server = await club()
    ada, ben, cy, dee = [await guest(server, name) for name in (AWKWARD, "Ben", "Cy", "Dee")]
    racing = await start_race(ada, ben, seed=SEED, public=True)
    waiting = await gather_in_room(cy, seats=2, public=True)
    await gather_in_room(dee, seats=2)
    await page.goto(server.url)
    await expect(rows(page, "Live now")).to_contain_text(["Cy", AWKWARD])
    assert await faults_of(page) == []
    await rows(page, "Live now").get_by_role("button", name="Watch").click()
    await expect(page).to_have_url(f"{server.url}/watch/{racing}")
    await page.go_back()
    await rows(page, "Live now").get_by_role("button", name="Join").click()
    await cy.expect("room", code=waiting, where=lambda room: len(room["seats"]) == 2)


async def test_tv_stays_with_a_race_moves_on_and_falls_back_to_replays(club, guest, page):
    server = await club(delay=500)
    ada, ben, cy, dee = [await guest(server, name) for name in ("Ada", AWKWARD, "Cy", "Dee")]
    await arrive_as(page, server.url, ada)
    await page.clock.install()
    await tab(page, "TV").click()
    await expect(page.get_by_text("Nothing's on just yet")).to_be_visible()

    async def soon(locator):
        """Skips TV's pauses, which are the page's own timers."""

        async def shown():
            await page.clock.fast_forward(500)
            return await locator.is_visible()

        await until(shown)

    await start_race(ada, ben, seed=SEED, public=True, boards="delayed")
    await soon(booth(page, "Ada"))
    await expect(page.get_by_text("seconds late")).to_be_visible()
    assert await faults_of(page) == []
    await start_race(cy, dee, seed=SEED, public=True)
    await finish(ada, ben)
    await expect(page.get_by_text("All 52 cards home")).to_be_visible()

    await soon(booth(page, "Cy"))
    for racer in (cy, dee):
        await stop_racing(racer)
    await expect(page.get_by_text("It's a draw")).to_be_visible()
    replay = booth(page, "Replay of an earlier race")
    await soon(replay)
    await expect(replay).to_contain_text("Ada")
    await start_race(dee, seed=SEED, public=True)
    await soon(page.get_by_text("Live", exact=True))
    await expect(replay).to_have_count(0)
    await page.get_by_role("link", name="Leave TV").click()
    await until(lambda: dee.room["spectators"] == 0)
    assert (await page.evaluate(STORED))["rainbow.token"] == ada.token
