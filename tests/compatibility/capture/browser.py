"""What Chromium keeps for someone who has set every preference and is in the middle of a race."""

from tests.browser.chromium import Visitors, built_client, chromium
from tests.browser.steps import Rival, at_table, button, open_room, rename
from tests.browser.table import play_line, settled
from tests.compatibility.capture.scenes import DEAL, WIN
from tests.compatibility.capture.store import contents
from tests.compatibility.stage import staged
from tests.support.stores import Store

NAME, PASSWORD, MOVES = "Zoë 🦊", "open sesame", 3
STORAGE = """async () => ({
  local: { ...localStorage },
  session: { ...sessionStorage },
  tab: { path: location.pathname, state: history.state },
  cookies: document.cookie,
  databases: await indexedDB.databases(),
})"""


async def capture():
    async with Store() as store, chromium() as browser:
        settings = {"create_password": PASSWORD, "client_dir": built_client()}
        async with staged(store, DEAL, **settings) as stage:
            visitors = Visitors(browser)
            page = await visitors.arrive(stage.server.url)
            await rename(page, NAME)
            await page.get_by_role("button", name=" a friend").click()
            await page.get_by_role("textbox", name="Password").fill(PASSWORD)
            await page.keyboard.press("Enter")
            await page.get_by_test_id("code").wait_for()
            await page.goto(stage.server.url)
            code = (await open_room(page)).rpartition("/")[2]
            await button(page, "Hide code").click()
            rival = await Rival.joining(await stage.guest(name="Grace"), code)
            await button(page, "I'm ready").click()
            await at_table(page)
            for name in ("Colours", "Sound", "Reactions", "Mute reactions"):
                await button(page, name).click()
            await page.reload()
            await play_line(page, WIN[:MOVES])
            await settled(page)
            seen = {"storage": await page.evaluate(STORAGE), "code": code, "moves": WIN[:MOVES]}
            seen |= {"player": rival.guest.room["host"], "name": NAME, "password": PASSWORD}
            await visitors.leave()
        return await contents(store) | seen
