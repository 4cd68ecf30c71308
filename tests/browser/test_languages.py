"""The page in other languages: how one is chosen, what is fetched, and right to left."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.audit import faults_of
from tests.browser.chromium import CLIENT, LAN_NAME, PHONE
from tests.browser.steps import (
    WINNING_MOVES,
    button,
    change_language,
    heading,
    race_a_rival,
)
from tests.browser.table import DEALT, play_move, point_of
from tests.browser.test_pages import TRANSFERRED

LANGUAGES = CLIENT / "src/text/languages"
SPILLING = """cells => cells.filter((cell) => {
    const content = document.createRange();
    content.selectNodeContents(cell);
    return content.getBoundingClientRect().width > cell.getBoundingClientRect().width;
}).map((cell) => cell.textContent)"""


def words(code, file):
    return json.loads((LANGUAGES / code / f"{file}.json").read_text())


async def speaks(page, code):
    await expect(page.locator("html")).to_have_attribute("lang", code)
    await expect(page.get_by_text(words(code, "pages")["about"])).to_be_visible()


def switch(page):
    return page.locator(".language-switch select")


@pytest.mark.parametrize(("locale", "code"), [("de-AT", "de"), ("ar-EG", "ar"), ("fi-FI", "en")])
async def test_only_the_browsers_language_is_fetched(server, visitor, locale, code):
    # On plain HTTP a browser takes only gzip, which is the larger.
    page = await visitor(server.url.replace("127.0.0.1", LAN_NAME), locale=locale)
    await speaks(page, code)
    # A lobby fetches the QR encoder. Practice passes through one, but may leave before it does.
    say = words(code, "modes/plain")
    await button(page, say["challenge"]).click()
    await expect(page.locator("img.qr")).to_be_visible()
    await button(page, say["playFirst"]).click()
    await expect(page.locator(DEALT)).to_be_attached()

    sizes = dict(await page.evaluate(TRANSFERRED))
    assert set(re.findall(r"/text-(\w+)-", " ".join(sizes))) == {code}
    assert sum(sizes.values()) < 150_000


async def test_a_choice_reaches_other_tabs_and_outlasts_a_reload(server, visitor):
    page = await visitor(server.url, locale="de-DE")
    tab = await page.context.new_page()
    await tab.goto(server.url)
    await speaks(tab, "de")

    for folder in sorted(LANGUAGES.iterdir()):
        await switch(page).select_option(label=words(folder.name, "language")["name"])
        await speaks(page, folder.name)
    await switch(page).select_option("ar")
    await speaks(tab, "ar")
    await page.reload()
    await speaks(page, "ar")


async def test_a_link_sets_the_language_of_its_own_tab_only(server, visitor):
    page = await visitor(f"{server.url}/?lang=de")
    await speaks(page, "de")
    await page.goto(server.url)
    await speaks(page, "de")
    tab = await page.context.new_page()
    await tab.goto(f"{server.url}/?lang=nonsense")
    await speaks(tab, "en")


async def test_a_language_that_does_not_load_changes_nothing(server, visitor):
    page = await visitor(server.url, service_workers="block")
    await page.route("**/text-de-*", lambda route: route.fulfill(body="cut sho"))
    await switch(page).select_option("de")
    await expect(page.get_by_text("That language didn't load.")).to_be_visible()
    await expect(switch(page)).to_have_value("en")
    await page.goto(f"{server.url}/?lang=de")
    await speaks(page, "en")


async def test_refusals_and_parts_fetched_later_are_translated(server, visitor):
    page = await visitor(f"{server.url}/r/AAAAAA", locale="de-DE")
    await expect(page.get_by_text(words("de", "refusals")["unknown_code"])).to_be_visible()
    await page.goto(f"{server.url}/events")
    await expect(button(page, words("de", "modes/event-form")["create"])).to_be_visible()
    await switch(page).select_option("ar")
    await expect(button(page, words("ar", "modes/event-form")["create"])).to_be_visible()


async def test_arabic_turns_the_page_round_but_not_the_cards(server, visitor, guest):
    page = await visitor(server.url, **PHONE)
    assert (await switch(page).bounding_box())["x"] > 180
    await change_language(page, "ar")
    assert (await switch(page).bounding_box())["x"] < 180
    assert await faults_of(page) == []

    await change_language(page, "en")
    await race_a_rival(page, server, guest)
    stock = await point_of(page, "s")
    await change_language(page, "ar")
    await expect(heading(page)).to_have_text(words("ar", "table")["title"])
    await expect(page.locator(".mat-caption", has_text="الرزمة")).to_be_visible()
    assert await point_of(page, "s") == pytest.approx(stock, abs=8)
    await play_move(page, WINNING_MOVES[0])
    await expect(page.locator(DEALT)).to_have_attribute("data-moves", "1")
    assert await faults_of(page) == []


async def test_the_home_pages_small_links_fit_a_phone_in_every_language(server, visitor):
    page = await visitor(server.url, **PHONE)
    cells = page.locator(".home-more > *")
    await expect(cells).to_have_count(4)
    for folder in sorted(LANGUAGES.iterdir()):
        await switch(page).select_option(folder.name)
        await speaks(page, folder.name)
        assert await cells.evaluate_all(SPILLING) == []


async def test_a_change_at_the_table_leaves_no_words_in_the_old_language(server, visitor, guest):
    page = await visitor()
    await race_a_rival(page, server, guest)
    speech = page.locator(".table-speech")
    await expect(speech).to_contain_text("1 of 52 up.")
    await button(page, "I'm done").click()
    question = page.get_by_text(words("en", "table")["stopQuestion"])
    await expect(question).to_be_visible()

    await button(page, "Options").click()
    await switch(page).select_option("de")
    await expect(speech).to_contain_text("1 von 52 abgelegt.")
    await expect(question).to_have_count(0)
