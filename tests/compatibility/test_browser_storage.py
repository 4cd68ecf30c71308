"""A browser that last ran a frozen release's client is the same person in today's."""

from playwright.async_api import expect

from rainbow_engine import Game
from tests.browser.chromium import Visitors, built_client, chromium
from tests.browser.steps import at_table, button
from tests.browser.table import expect_board, play_move
from tests.compatibility.frozen import each_release, read
from tests.compatibility.stage import restored

BLANK = '<link rel="icon" href="data:,">'
FILL = """({ local, session, tab }) => {
  history.replaceState(tab.state, "", tab.path);
  Object.assign(localStorage, local);
  Object.assign(sessionStorage, session);
}"""


@each_release
async def test_the_player_their_preferences_and_their_seat_are_kept(release, cleanup):
    settings = {"create_password": read(release, "browser")["password"]}
    browser = await cleanup.enter_async_context(chromium())
    stage, frozen = await cleanup.enter_async_context(
        restored(release, "browser", client_dir=built_client(), **settings)
    )
    visitors, url = Visitors(browser), stage.server.url
    cleanup.push_async_callback(visitors.leave)
    page = await visitors.arrive(first_timer=True)
    await page.route(
        f"{url}/blank", lambda route: route.fulfill(body=BLANK, content_type="text/html")
    )
    await page.goto(f"{url}/blank")
    await page.evaluate(FILL, frozen["storage"])

    # With the code hidden, only the tab's history says which room a reload returns to.
    await page.reload()
    await at_table(page)
    await page.goto(f"{url}/?")
    await expect(page.get_by_text(frozen["name"]).first).to_be_visible()
    await button(page, "Back to your race").click()
    await at_table(page)
    await expect_board(page, Game.deal("rainbow", frozen["deal"]["seed"]).play_all(frozen["moves"]))
    await expect(button(page, "Colours")).to_have_attribute("aria-pressed", "true")
    await expect(button(page, "Sound")).to_have_attribute("aria-pressed", "false")
    await expect(button(page, "Skip")).to_have_count(0)

    watcher, made = await stage.guest(), len(frozen["moves"])
    await watcher.ask("join", room=frozen["code"], role="spectator")
    await play_move(page, frozen["deal"]["line"][made])
    await watcher.expect("board", player=frozen["player"], n=made + 1)
    await button(page, "Reactions").click()
    await expect(button(page, "Mute reactions")).to_have_attribute("aria-pressed", "true")

    # The password is not asked for again, and the new room's code is hidden.
    other_tab = await page.context.new_page()
    await other_tab.goto(url)
    await button(other_tab, "Challenge a friend").click()
    await expect(button(other_tab, "Show code")).to_be_visible()
    assert visitors.errors == []
