"""A first-timer's lesson, and the table's keys, with no pointer."""

from playwright.async_api import expect

from rainbow_engine import Game
from tests.browser.steps import Rival, at_table, button
from tests.browser.table import expect_board

DEAL = Game.deal("rainbow", "1")
CTRL = 2


async def test_the_lesson_comes_before_the_clock_and_the_table_names_the_game(server, visitor):
    page = await visitor(f"{server.url}/daily", first_timer=True)
    await page.get_by_role("button", name="Play").press("Enter")
    lesson = page.get_by_role("dialog", name="How to play Rainbow")
    for words in (
        "all 52 cards",
        "base rank",
        "Build down",
        "reserve",
        "Tap the stock",
        "3 in all",
    ):
        await expect(lesson).to_contain_text(words)
        await expect(page.locator(".clock")).to_have_count(0)
        await page.keyboard.press("Enter")
    await at_table(page)
    await expect(page.get_by_role("main")).to_be_focused()
    await expect(page.get_by_role("main").get_by_text("Rainbow", exact=True)).to_be_visible()


async def test_the_keys_work_as_listed_on_any_layout_and_the_focus_returns(server, visitor, guest):
    rival = await Rival.hosting(await guest(server, "Grace"), seed="1")
    page = await visitor(f"{server.url}/r/{rival.code}", first_timer=True)
    await expect(button(page, "Next")).to_be_focused()
    await page.keyboard.press("Escape")
    await button(page, "I'm ready").press("Enter")
    await expect_board(page, DEAL)
    session = await page.context.new_cdp_session(page)

    async def russian(key, code, modifiers=0):
        press = {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers}
        await session.send("Input.dispatchKeyEvent", press)

    for _ in range(3):
        await russian("\N{CYRILLIC SMALL LETTER VE}", "KeyD")
    await russian("\N{CYRILLIC SMALL LETTER GHE}", "KeyU")
    await russian("\N{CYRILLIC SMALL LETTER YA}", "KeyZ", CTRL)
    await expect_board(page, DEAL.play("d"))

    pile = button(page, "pile 1: 7 of spades")
    await pile.press("Space")
    await expect_board(page, DEAL.play_all(["d", "d"]))
    await expect(page.locator(".card.held")).to_have_count(0)

    restart = button(page, "Restart")
    for answer in (["Escape"], ["Enter"], ["Tab", "Enter"]):
        await restart.press("Enter")
        await expect(button(page, "Cancel")).to_be_focused()
        for key in answer:
            await page.keyboard.press(key)
        await expect(restart).to_be_focused()
    await expect_board(page, DEAL)
    await page.keyboard.press("ArrowRight")
    await expect(page.locator(".pile-button:focus")).to_have_count(1)

    await pile.press("?")
    await expect(page.get_by_role("term").get_by_text("H", exact=True)).to_be_visible()
    await button(page, "Show me on the table").press("Enter")
    await expect(pile).to_be_focused()
    await button(page, "Next").press("Enter")
    await page.keyboard.press("Escape")
    await expect(button(page, "Next")).to_have_count(0)
    await expect(pile).to_be_focused()
