"""What a phone does to a page: it locks, erases its storage, and has a share sheet."""

import re
from contextlib import asynccontextmanager, suppress

from playwright.async_api import Error, expect

from rainbow_race.config import Timings
from tests.browser.chromium import PHONE
from tests.browser.steps import (
    WINNING_MOVES,
    Rival,
    at_table,
    button,
    heading,
    open_room,
    race_a_rival,
    seats,
    set_hidden,
)
from tests.browser.table import play_line, play_move, settled, shown_board
from tests.support.waiting import until

MINUTE = 60_000

# A headless browser has no screen to keep on. This lock, like a real one, goes as the page hides.
WAKE_LOCK = """
window.locks = new Set();
navigator.wakeLock.request = async () => {
  if (document.hidden) throw new DOMException("", "NotAllowedError");
  const lock = new EventTarget();
  lock.release = async () => locks.delete(lock) && lock.dispatchEvent(new Event("release"));
  locks.add(lock);
  return lock;
};
document.addEventListener("visibilitychange", () => {
  if (document.hidden) for (const lock of locks) lock.release();
});
"""

SHARE_SHEET = """
window.shared = [];
navigator.share = async (data) => {
  shared.push(data);
  if (window.failure) throw new DOMException("", failure);
};
"""


async def phone(visitor):
    page = await visitor(**PHONE)
    await page.add_init_script(WAKE_LOCK)
    await page.clock.install()
    return page


async def expect_screen_kept_on(page, on=True):
    async def is_so():
        return await page.evaluate("locks.size") == int(on)

    await until(is_so)


@asynccontextmanager
async def locked(page, network):
    """The page is hidden, its time stands still, and its socket dies without its knowing."""

    async def paused():
        # The moment is refused if it has passed by the time that a busy page is told of it.
        with suppress(Error):
            await page.clock.pause_at(await page.evaluate("Date.now() / 1000") + 1)
            return True

    await set_hidden(page, True)
    await until(paused)
    network.drop_silently()
    yield
    await page.clock.resume()
    await set_hidden(page, False)
    # It has this long to find that its socket is dead.
    await page.clock.fast_forward(3_000)


async def test_a_phone_locked_in_a_race_catches_up_and_later_finds_the_result(
    server, network, clock, visitor, guest
):
    page = await phone(visitor)
    rival = await race_a_rival(page, server, guest, network.url)
    await expect_screen_kept_on(page)
    await play_line(page, WINNING_MOVES[:2], "tap")
    await settled(page)
    board = await shown_board(page)

    async with locked(page, network):
        await until(lambda: not all(seat["connected"] for seat in rival.guest.room["seats"]))
        clock.advance(3 * MINUTE)
        await rival.play(20)
    await expect(seats(page).last).to_contain_text("1st")
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"^6:\d\d"))
    assert await shown_board(page) == board
    await expect_screen_kept_on(page)
    await play_move(page, WINNING_MOVES[2], "tap")
    await settled(page)

    async with locked(page, network):
        clock.advance(7 * MINUTE)
        await rival.guest.expect("room", phase="over")
    await expect(button(page, "Rematch")).to_be_visible()
    await expect_screen_kept_on(page, False)


async def test_a_phone_locked_in_a_lobby_is_not_raced_and_gets_its_seat_back(
    server, network, clock, visitor, guest
):
    page, host = await phone(visitor), await guest(server, "Grace")
    rival = await Rival.hosting(host)
    await host.ask("ready", ready=False)
    await page.goto(f"{network.url}/r/{rival.code}")
    await button(page, "I'm ready").click()
    await until(lambda: host.room["seats"][-1]["ready"])
    await expect_screen_kept_on(page, False)

    async with locked(page, network):
        await until(lambda: not host.room["seats"][-1]["connected"])
        await host.ask("ready", ready=True)
        clock.advance(Timings().seat_kept + MINUTE)
        await until(lambda: len(host.room["seats"]) == 1)
        assert host.room["phase"] == "lobby"
    await button(page, "I'm ready").click()
    await at_table(page)


async def test_a_phone_locked_while_watching_catches_up(server, network, visitor, guest):
    page = await phone(visitor)
    grace = await Rival.hosting(await guest(server, "Grace"))
    await page.goto(f"{network.url}/watch/{grace.code}")
    await expect_screen_kept_on(page)
    await Rival.joining(await guest(server, "Ada"), grace.code)
    await expect(heading(page)).to_have_text("Watching the race")

    async with locked(page, network):
        await until(lambda: grace.guest.room["spectators"] == 0)
        score = await grace.play(20)
    home = page.get_by_role("region", name="Grace").locator('.card[data-pile^="f"]')
    await expect(home).to_have_count(score)
    await until(lambda: grace.guest.room["spectators"] == 1)
    await expect_screen_kept_on(page)
    await page.get_by_role("button", name="Leave").click()
    await expect_screen_kept_on(page, False)


async def test_the_player_outlasts_erased_storage_until_switched_or_deleted(server, visitor, guest):
    page, ada = await visitor(f"{server.url}/me", **PHONE), await guest(server, "Ada")

    async def kept():
        return [cookie["value"] for cookie in await page.context.cookies()]

    async def come_back_after_a_week():
        token = await page.evaluate("localStorage.getItem('rainbow.token')")

        async def is_kept():
            return await kept() == [token]

        await until(is_kept)
        assert await page.evaluate("document.cookie") == ""
        await page.evaluate("localStorage.clear()")
        await page.reload()

    await expect(button(page, "Delete my data")).to_be_visible()
    name = await heading(page).inner_text()
    await come_back_after_a_week()
    await expect(heading(page)).to_have_text(name)

    await page.goto(f"{server.url}/me#{ada.token}")
    await expect(heading(page)).to_have_text("Ada")
    await come_back_after_a_week()
    await expect(heading(page)).to_have_text("Ada")

    await button(page, "Delete my data").click()
    async with page.expect_response("**/api/identity/clear") as cleared:
        await button(page, "Delete for good").click()
    assert (await cleared.value).ok
    assert ada.token not in await kept()


async def test_the_share_sheet_is_used_cancelled_failing_or_absent(server, visitor):
    page = await visitor(server.url, permissions=["clipboard-read", "clipboard-write"], **PHONE)
    link = await open_room(page)
    await expect(button(page, "Copy link")).to_be_visible()
    await expect(button(page, "Share")).to_have_count(0)

    await page.add_init_script(SHARE_SHEET)
    await page.reload()
    await page.evaluate("navigator.clipboard.writeText('untouched')")
    for failure in (None, "AbortError", "InvalidStateError"):
        await page.evaluate("name => { window.failure = name }", failure)
        await button(page, "Share").tap()
    assert await page.evaluate("shared") == 3 * [{"title": "Rainbow Race", "url": link}]
    assert await page.evaluate("navigator.clipboard.readText()") == "untouched"

    await page.evaluate("failure = 'NotAllowedError'")
    await button(page, "Share").tap()
    await expect(button(page, "Copied")).to_be_visible()
    assert await page.evaluate("navigator.clipboard.readText()") == link
