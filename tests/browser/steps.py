"""What people do on the screens, and what they look at."""

import re

from playwright.async_api import expect

from tests.browser.table import DEALT
from tests.support.vectors import winning_game

SEED, WINNING_MOVES = winning_game("rainbow")
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
PRESS_ON_SIGHT = """name => new MutationObserver(() => {
    const buttons = [...document.querySelectorAll("button:not([aria-pressed=true])")];
    buttons.find((button) => button.textContent === name)?.click();
}).observe(document.body, { childList: true, subtree: true })"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def heading(page):
    return page.get_by_role("heading", level=1)


def seats(page):
    return page.get_by_role("list", name="Racers").get_by_role("listitem")


def booth(page, name):
    return page.get_by_role("region", name=name)


async def rename(page, name):
    await page.get_by_role("button", name="Change your name").click()
    await page.get_by_role("textbox", name="Your name").fill(name)
    await button(page, "Save").click()


async def open_room(page):
    """From the home page to a lobby. Returns the invitation."""
    await button(page, "Challenge a friend").click()
    return await page.get_by_test_id("link").inner_text()


async def code_field(page):
    await button(page, "Join by code").click()
    return page.get_by_label("Code or link")


async def press_on_sight(page, name):
    """A button that is on offer for only a few seconds would be missed on a machine that stalls."""
    await page.evaluate(PRESS_ON_SIGHT, name)


async def seek_live(page):
    """Press the main button. This search and the page's later ones wait for a live opponent."""
    await press_on_sight(page, "Wait for a live opponent")
    await button(page, "Race now").click()


async def race_recording(page):
    """From the home page to the table of a recorded match."""
    await press_on_sight(page, "Start a recorded match")
    await button(page, "Race now").click()
    await at_table(page)


async def match_with(page, guest):
    """Pair a page that is seeking with this guest, and take it to the table."""
    await guest.send("seek")
    await guest.expect("room", phase="racing")
    await at_table(page)


async def play_daily(page, server):
    await page.goto(f"{server.url}/daily")
    await page.get_by_role("button", name=re.compile("^Play")).click()
    await at_table(page)


async def choose(page, setting, option):
    """Set one of the lobby's settings, which are under More."""
    more = page.locator(".settings details")
    if await more.get_attribute("open") is None:
        await more.locator("summary").click()
    await page.get_by_label(setting, exact=True).select_option(label=option)


async def choose_seed(page, seed=SEED):
    await choose(page, "Deal", "Custom deal")
    await page.get_by_role("textbox", name="Seed").fill(seed)
    await button(page, "Use this seed").click()
    await expect(page.get_by_text("the host's own seed")).to_be_visible()


async def at_table(page):
    await expect(heading(page)).to_have_text("Your table")
    await expect(page.locator(DEALT)).to_be_attached()


async def stop(page):
    await page.get_by_role("button", name=re.compile("I.m done")).click()
    await button(page, "Yes, stop").click()


async def set_hidden(page, hidden):
    """A headless browser shows every tab, so the page is told what a real one would tell it."""
    await page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


async def change_language(page, code):
    """As a choice in another tab does, so that it works on screens with no switch."""
    await page.evaluate(
        "code => { localStorage['rainbow.language'] = code; dispatchEvent(new Event('storage')) }",
        code,
    )
    await expect(page.locator("html")).to_have_attribute("lang", code)


class Rival:
    """A racer on a bare socket, who plays the winning line as far as they are told."""

    def __init__(self, guest, code):
        self.guest = guest
        self.code = code
        self.race = None
        self.played = 0
        self.score = 1

    @classmethod
    async def hosting(cls, guest, **settings):
        await guest.send("create", settings={"seed": SEED, **settings})
        return await cls(guest, (await guest.expect("room"))["code"]).ready()

    @classmethod
    async def joining(cls, guest, code):
        await guest.send("join", room=code, role="racer")
        await guest.expect("room")
        return await cls(guest, code).ready()

    async def ready(self):
        await self.guest.send("ready", ready=True)
        return self

    async def play(self, count):
        """Returns the score reached."""
        await self._dealt()
        for move in WINNING_MOVES[self.played :][:count]:
            self.played += 1
            await self.guest.send("move", race=self.race, n=self.played, move=move)
            ack = await self.guest.expect("ack", n=self.played)
            self.score = sum(ack["board"]["foundations"])
        return self.score

    async def stop(self):
        await self._dealt()
        await self.guest.send("stop", race=self.race)

    async def _dealt(self):
        self.race = self.race or (await self.guest.expect("board"))["race"]


async def race_a_rival(page, server, guest, url=None, **settings):
    """Take `page` to the table, against a rival called Grace."""
    rival = await Rival.hosting(await guest(server, "Grace"), **settings)
    await page.goto(f"{url or server.url}/r/{rival.code}")
    await button(page, "I'm ready").click()
    await at_table(page)
    return rival


async def play_elsewhere(page, server, guest, code, moves):
    """Make the page's player's moves on a bare socket, which is far cheaper, and come back."""
    twin = await guest(server, token=await page.evaluate("localStorage.getItem('rainbow.token')"))
    await twin.ask("join", room=code, role="racer")
    twin.n = (await twin.expect("board", player=twin.player))["n"]
    await twin.play(*moves)
    await button(page, "Play here").click()
    await at_table(page)
    await expect(page.locator(DEALT)).to_have_attribute("data-moves", str(twin.n))
