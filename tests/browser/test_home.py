"""The home page on an empty server and a busy one, a challenge, and a new room's presets."""

from playwright.async_api import expect

from rainbow_race.store import keys
from tests.browser.audit import faults_of
from tests.browser.chromium import PHONE
from tests.browser.steps import (
    SEED,
    at_table,
    booth,
    button,
    choose,
    heading,
    open_room,
    seats,
    stop,
)
from tests.browser.table import play_move, settled
from tests.support.wire import start_race

MAIN_WAYS = ["Race now", "Challenge a friend", "Daily deal", "Race a bot"]
SMALL_WAYS = ["Practise alone", "Run an event", "Join by code", "Your profile"]
LISTS = ("tv", "leaderboard", "rooms", "events")
ANSWERED = "name => performance.getEntriesByName(name).length > 0"


def ways(page):
    return page.get_by_role("main").locator("a, button")


async def test_the_home_page_shows_only_what_has_something_in_it(store, server, visitor, guest):
    page = await visitor(server.url, **PHONE)
    for name in LISTS:
        await page.wait_for_function(ANSWERED, arg=f"{server.url}/api/{name}")
    await expect(ways(page)).to_contain_text(MAIN_WAYS)
    for name in (*MAIN_WAYS, *SMALL_WAYS):
        await expect(ways(page).filter(has_text=name)).to_be_in_viewport(ratio=1)
    await expect(page.get_by_role("link", name="Watch TV")).to_have_count(0)
    await expect(page.get_by_role("link", name="Leaderboard")).to_have_count(0)
    await expect(page.get_by_role("heading", level=2)).to_have_count(0)
    before = await button(page, "Race now").bounding_box()

    grace = await guest(server, "Grace")
    await start_race(grace, await guest(server, "Alan"), seed=SEED, public=True)
    await store.redis.zadd(keys.LEADERS, {grace.player: 1600})
    await (await guest(server)).ask("create_event", settings={"name": "Cup", "public": True})
    await page.reload()
    await expect(booth(page, "Live now")).to_contain_text("Grace")
    busy = [*MAIN_WAYS, "Cup", "Your profile", "Watch TV", "Leaderboard", "Grace"]
    await expect(ways(page)).to_contain_text(busy)
    assert await button(page, "Race now").bounding_box() == before
    assert await faults_of(page) == []


async def test_a_friend_who_is_not_there_is_challenged_with_a_run(server, visitor):
    page = await visitor(server.url, **PHONE)
    await open_room(page)
    await page.get_by_role("button", name="Play first").tap()
    await play_move(page, "d", "tap")
    await settled(page)
    await page.reload()
    await stop(page)
    link = await page.get_by_test_id("ghost-link").inner_text()
    friend = await visitor(link)
    await button(friend, "Race the ghost").click()
    await at_table(friend)

    await page.get_by_role("button", name="race them live").tap()
    await friend.goto(await page.get_by_test_id("link").inner_text())
    await expect(seats(page)).to_contain_text(["You", "Not ready"])
    await expect(page.get_by_role("button", name="Play first")).to_have_count(0)


async def test_a_new_room_offers_three_presets_and_the_rest_under_more(server, visitor, guest):
    page, grace = await visitor(server.url), await guest(server)
    await grace.ask("join", room=await open_room(page), role="racer")
    chosen = page.get_by_role("button", pressed=True)
    await expect(chosen).to_contain_text(["Classic"])
    await expect(page.locator(".settings").get_by_role("combobox")).to_have_count(0)

    async def pick(name, **wanted):
        await page.get_by_role("button", name=name).click()
        await grace.expect("room", where=lambda room: wanted.items() <= room["settings"].items())
        await expect(chosen).to_contain_text([name])

    await pick("Group", seats=8, seconds=300, difficulty="easy")
    await (await guest(server)).ask("join", room=grace.room["code"], role="racer")
    await choose(page, "Time limit", "20 minutes")
    await expect(chosen).to_have_count(0)
    await pick("Three-minute race", seats=3, seconds=180)
    await button(page, "Start now").click()
    await expect(heading(page)).to_have_text("Your table")
    assert grace.room["clock_ends_at"] - grace.room["starts_at"] == 180_000
