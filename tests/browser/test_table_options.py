"""Cards that go up by themselves, and tables for one hand."""

from playwright.async_api import expect

from rainbow_engine import Game
from tests.browser.audit import faults_of, resize
from tests.browser.chromium import PHONE
from tests.browser.steps import at_table, button, race_a_rival
from tests.browser.table import FELT, expect_board, play_move, point_of, settled

# The base rank is the Queen. The reserve's top is one, and so is the first pile.
DEAL = Game.deal("canfield", "2021")
FOLLOWED = DEAL.play_all(["d", "r>f", "t1>f"])


async def test_options_follow_across_tabs_and_one_undo_takes_back_what_went_up(
    visitor, server, guest
):
    page = await visitor(**PHONE)
    await race_a_rival(page, server, guest, variant="canfield", seed="2021")
    await expect_board(page, DEAL)
    await button(page, "Options").tap()
    automatic = page.get_by_label("Send safe cards up for me")
    await expect(automatic).not_to_be_checked()
    await automatic.check()
    assert await faults_of(page) == []

    other_tab = await page.context.new_page()
    await other_tab.goto(f"{server.url}/healthz")
    await other_tab.evaluate("localStorage.setItem('rainbow.hand', 'left')")
    await other_tab.close()
    await expect(page.get_by_label("Left-handed")).to_be_checked()
    await page.keyboard.press("Escape")
    await expect(automatic).to_have_count(0)

    await play_move(page, "d", "keyboard")
    await expect_board(page, FOLLOWED)
    await expect(page.locator(".table-speech")).to_have_text(
        "4 of clubs. Up by themselves: Queen of clubs, Queen of hearts. 3 of 52 up. "
        "Pile 1: 10 of hearts. Reserve: 5 of clubs, 11 cards."
    )
    await expect(page.locator(".card.automatic")).to_have_count(2)
    await settled(page)

    await page.reload()
    await at_table(page)
    await expect_board(page, FOLLOWED)
    await resize(page, 640, 360)
    stock_x, stock_y = await point_of(page, "s")
    undo = await button(page, "Undo").bounding_box()
    assert undo["x"] < stock_x < 640 / 4
    assert stock_y > 360 / 2
    await button(page, "Undo").tap()
    await expect_board(page, DEAL)
    await settled(page)
    await expect(page.locator(FELT)).to_have_attribute("data-moves", "6")
    assert await faults_of(page) == []
