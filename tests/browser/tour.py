"""A walk through every screen, for the accessibility test and for the screenshots."""

from playwright.async_api import expect

from tests.browser.steps import (
    WINNING_MOVES,
    Rival,
    at_table,
    button,
    choose,
    choose_seed,
    code_field,
    heading,
    match_with,
    open_room,
    play_daily,
    play_elsewhere,
    race_recording,
    rename,
    seats,
    seek_live,
    stop,
)
from tests.browser.table import play_move, settled

SERVER_SETTINGS = {"countdown": 6_000, "move_burst": 1_000}
"""A countdown long enough to look at, and rivals who may play a whole game at once."""
CROWD = ["Alan", "مريم بنت عبد الله", "W" * 32, "🌈 Zoë", "Edsger", "Barbara"]
SHEETS = {
    "qr": "QR code",
    "rules": "How to play",
    "name": "your name",
    "stream": "watch and stream",
    "bots": "Add a bot",
}


async def tour(serve, arrive, guest):
    """Yields a screen's name and the page that shows it, and waits there until asked for more."""
    server = await serve(**SERVER_SETTINGS)
    page = await arrive(server.url, first_timer=True)
    await rename(page, "Ada")
    await expect(page.get_by_text("Ada")).to_be_visible()
    yield "home", page
    await code_field(page)
    yield "code", page
    await page.keyboard.press("Escape")
    link = await open_room(page)
    yield "lobby", page
    for name, opener in SHEETS.items():
        await page.get_by_role("button", name=opener).click()
        await page.get_by_role("dialog").wait_for()
        yield name, page
        await page.keyboard.press("Escape")
    await choose_seed(page)
    yield "lobby-more", page
    await choose(page, "Series", "First to 3")
    code = link.rsplit("/", 1)[1]
    grace = await Rival.joining(await guest(server, "Grace"), code)
    await page.get_by_role("button", name="Remove").click()
    yield "remove", page
    await button(page, "Cancel").click()

    watcher = await arrive(f"{server.url}/r/AAAAAA")
    await expect(heading(watcher)).to_have_text("That room isn't here")
    yield "no-room", watcher
    await watcher.goto(link)
    await expect(button(watcher, "Watch the race")).to_be_visible()
    yield "full", watcher
    await button(watcher, "Watch the race").click()
    await expect(seats(watcher)).to_have_count(2)
    yield "lobby-spectator", watcher

    await button(page, "I'm ready").click()
    await button(page, "Next").wait_for()
    yield "lesson", page
    await button(page, "Skip").click()
    await page.get_by_test_id("commitment").wait_for()
    yield "countdown", page
    await at_table(page)
    yield "deal", page
    await grace.play(45)
    await play_elsewhere(page, server, guest, code, WINNING_MOVES[:57])
    await play_move(page, WINNING_MOVES[57])
    await settled(page)
    yield "race", page
    yield "watch", watcher
    overlay = await arrive(f"{server.url}/overlay/{code}")
    await expect(seats(overlay)).to_have_count(2)
    yield "overlay", overlay

    await stop(page)
    await expect(heading(page)).to_have_text("Watching the race")
    yield "done", page
    await grace.play(len(WINNING_MOVES))
    # Three pages have a hundred moves to draw first, which takes a busy machine a while.
    await page.get_by_text("seed and solution").click(timeout=90_000)
    yield "result", page
    yield "overlay-result", overlay
    await overlay.close()

    host = await Rival.hosting(await guest(server, "Grace"), seats=8)
    crowd = [await Rival.joining(await guest(server, name), host.code) for name in CROWD]
    await page.goto(f"{server.url}/r/{host.code}")
    await expect(seats(page)).to_have_count(8)
    yield "lobby-crowd", page
    await button(page, "I'm ready").click()
    await at_table(page)
    for count, rival in enumerate(crowd):
        await rival.play(8 * count)
    # A restart adds a best score to a lane and to a board's title.
    await rival.guest.send("move", race=rival.race, n=rival.played + 1, move="restart")
    await watcher.goto(f"{server.url}/watch/{host.code}")
    await expect(watcher.get_by_role("region")).to_have_count(8)
    yield "race-crowd", page
    yield "watch-crowd", watcher
    await watcher.goto(f"{server.url}/overlay/{host.code}?boards")
    await expect(watcher.get_by_role("region")).to_have_count(8)
    yield "overlay-crowd", watcher
    await watcher.close()

    tab = await page.context.new_page()
    await tab.goto(f"{server.url}/watch/{host.code}")
    await button(tab, "Back to your seat").wait_for()
    yield "seat-at-stake", tab
    await button(tab, "Back to your seat").click()
    await button(page, "Play here").wait_for()
    await tab.close()
    yield "elsewhere", page

    await page.goto(server.url)
    await button(page, "Race a bot").click()
    await at_table(page)
    yield "race-bot", page

    async for screen in meetings(await serve(first_move=120_000, delay=0), page, guest):
        yield screen, page

    await page.goto((await serve(create_password="open sesame")).url)
    await button(page, "Challenge a friend").click()
    await page.get_by_role("dialog").wait_for()
    yield "password", page


async def meetings(server, page, guest):
    """A quick match, the ghost that it leaves, a recorded run, and the daily deal."""
    await page.goto(server.url)
    await seek_live(page)
    # Another server is another origin, where this browser has not had the lesson.
    await button(page, "Skip").click()
    await expect(heading(page)).to_have_text("Finding an opponent…")
    yield "seeking"
    grace = await guest(server, "Grace")
    await match_with(page, grace)
    await grace.play("d")
    await play_move(page, "d", "keyboard")
    await button(page, "Reactions").click()
    yield "match-reactions"
    await button(page, "Good luck").click()
    await grace.expect("reaction")
    yield "match"
    await grace.send("stop", race=grace.room["race"])
    await stop(page)
    await button(page, "New opponent").wait_for()
    yield "match-result"
    await button(page, "Challenge a friend").click()
    link = await page.get_by_test_id("ghost-link").inner_text()
    yield "challenge"
    await page.goto(link)
    await button(page, "Race the ghost").wait_for()
    yield "ghost"
    await page.goto(server.url)
    await race_recording(page)
    await play_move(page, "d", "keyboard")
    yield "run"
    await stop(page)
    await expect(heading(page)).to_have_text("Run recorded")
    yield "run-result"
    await play_daily(page, server)
    await stop(page)
    await page.get_by_test_id("share-line").wait_for()
    yield "daily-result"
