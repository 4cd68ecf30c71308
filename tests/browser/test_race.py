import re
import time

from playwright.async_api import expect

from tests.browser.chromium import LAN_NAME, MOVING
from tests.browser.steps import (
    WINNING_MOVES,
    Rival,
    at_table,
    booth,
    button,
    choose_seed,
    heading,
    open_room,
    play_elsewhere,
    race_a_rival,
    rename,
    seats,
    stop,
)
from tests.browser.table import play_line, play_move, settled, shown_board

NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


async def test_two_race_by_link_while_a_third_watches(serve, visitor, guest):
    server = await serve(move_burst=1_000)
    ada = await visitor(server.url)
    await rename(ada, "Ada")
    link = await open_room(ada)
    await choose_seed(ada)
    friend = await visitor(link)
    await button(friend, "I'm ready").click()
    watcher = await visitor(link.replace("/r/", "/watch/"))
    await expect(seats(watcher)).to_have_count(2)
    await button(ada, "I'm ready").click()

    await play_line(ada, WINNING_MOVES[:20])
    await settled(ada)
    board = await shown_board(ada)
    score = sum(board["foundations"])
    assert score > 1
    await expect(booth(watcher, "Ada")).to_contain_text(f"{score} / 52")
    await expect(seats(friend).last).to_contain_text(f"{score} of 52")
    await expect(booth(watcher, "Ada").locator('.card[data-pile="s"]')).to_have_count(
        board["stock"]
    )
    assert await shown_board(watcher, '[aria-label*="Ada"] .felt') == board

    await play_elsewhere(ada, server, guest, link, WINNING_MOVES[20:-30])
    await play_line(ada, WINNING_MOVES[-30:])
    await expect(friend.get_by_text("finished first")).to_be_visible()
    await play_move(friend, "d")
    await expect(ada.get_by_text("You win!")).to_be_visible()
    await button(friend, "Leave").click()
    await button(friend, "Keep racing").click()
    await stop(friend)
    await expect(heading(ada)).to_have_text("You win!")
    for page in (friend, watcher):
        await expect(heading(page)).to_have_text("\u2068Ada\u2069 wins")

    await button(ada, "Rematch").click()
    await expect(friend.get_by_text("wants a rematch")).to_be_visible()
    for page in (friend, watcher):
        await expect(heading(page)).to_have_text("\u2068Ada\u2069 wins")
    await button(friend, "Rematch").click()
    await at_table(ada)
    await expect(booth(watcher, "Ada")).to_contain_text("1 / 52")


async def test_practice_is_one_click_away_even_on_plain_http_with_no_storage(server, visitor):
    page = await visitor()
    await page.add_init_script(NO_STORAGE)
    await page.goto(server.url.replace("127.0.0.1", LAN_NAME))
    await button(page, "Practise alone").click()
    await button(page, "Skip").click()
    await play_move(page, "d")
    await settled(page)
    assert (await shown_board(page))["stock"] == 33


async def test_a_wrong_device_clock_changes_no_time_shown(server, visitor, guest):
    page = await visitor()
    await page.clock.set_system_time(time.time() + 300)
    await race_a_rival(page, server, guest, seconds=3600)
    assert await page.evaluate("Date.now() / 1000") > time.time() + 240
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"^59:\d\d$"))


async def test_a_spectator_follows_the_lead_on_cards_as_it_changes(serve, visitor, guest):
    server = await serve(chances_cpu=0)
    grace = await Rival.hosting(await guest(server, "Grace"))
    alan = await Rival.joining(await guest(server, "Alan"), grace.code)
    await grace.play(20)
    page = await visitor(f"{server.url}/watch/{grace.code}", **MOVING)
    await expect(page.get_by_role("region")).to_have_count(2)
    await button(page, "Follow leader").click()
    await expect(booth(page, "Alan")).to_have_count(0)
    await alan.play(55)
    await expect(booth(page, "Grace")).to_have_count(0)
    await expect(page.get_by_role("log", name="Race news")).to_contain_text("Alan\u2069 took the")
    await button(page, "All boards").click()
    await page.get_by_role("button", name="Enlarge \u2068Grace").click()
    await expect(booth(page, "Alan")).to_have_count(0)


async def test_hidden_boards_are_explained_and_shown_after_the_race(server, visitor, guest):
    grace = await Rival.hosting(await guest(server, "Grace"), seats=1, boards="hidden")
    await grace.play(5)
    page = await visitor(f"{server.url}/watch/{grace.code}")
    faces = page.locator('.card[data-card]:not([data-card=""])')
    await expect(page.get_by_text("hidden the cards until the race is over")).to_be_visible()
    await expect(faces).to_have_count(0)
    await grace.stop()
    await button(page, "Board").click()
    await expect(faces.first).to_be_attached()


async def test_delayed_boards_are_explained_and_a_done_racer_reaches_the_result(
    serve, visitor, guest
):
    server = await serve(delay=2_000)
    page = await visitor()
    grace = await race_a_rival(page, server, guest, boards="delayed")
    watcher = await visitor(f"{server.url}/watch/{grace.code}")
    await expect(watcher.get_by_text("2 seconds late")).to_be_visible()
    await grace.play(20)
    await stop(page)
    for viewer in (page, watcher):
        await expect(booth(viewer, "Grace").locator('.card[data-pile="w"]').first).to_be_attached()
    await grace.stop()
    for viewer in (page, watcher):
        await expect(heading(viewer)).to_have_text("\u2068Grace\u2069 wins")
        await expect(viewer.get_by_text("it goes on cards")).to_be_visible()
