"""Second taps, and a browser that translates the page."""

from playwright.async_api import expect

from tests.browser.chromium import PHONE
from tests.browser.steps import SEED, WINNING_MOVES, button, choose, heading, open_room, seats
from tests.browser.table import FELT, play_move, point_of, settled, take_over
from tests.support.wire import start_race

# As Chrome does it: each text node, now and later, is swapped for two nested <font> elements.
TRANSLATE = """() => {
  const translate = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      if (!text.data.trim() || text.parentElement.closest("font")) continue;
      const [outer, inner] = [0, 1].map(() => document.createElement("font"));
      inner.append(text.data.toUpperCase());
      outer.append(inner);
      text.replaceWith(outer);
    }
  };
  translate();
  new MutationObserver(translate).observe(document.body, { subtree: true, childList: true });
}"""
# Stops the page's timers, so that two taps are a pair however slow the machine is.
LATER = "Date.now() + 5000"


async def middle(locator):
    await locator.scroll_into_view_if_needed()
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def taps(page, point, count):
    """Taps that the page sees as 130 ms apart."""
    touch = await page.context.new_cdp_session(page)
    start = await page.evaluate("Date.now() / 1000")
    for index in range(count):
        for kind, points in (
            ("touchStart", [dict(zip("xy", point, strict=True))]),
            ("touchEnd", []),
        ):
            event = {"type": kind, "touchPoints": points, "timestamp": start + index * 0.13}
            await touch.send("Input.dispatchTouchEvent", event)


async def test_a_double_tap_plays_one_card_and_every_tap_on_the_stock_counts(serve, visitor, guest):
    server = await serve(move_burst=500)
    played = next(n for n in range(99) if WINNING_MOVES[n : n + 2] == ["w>f", "w>f"])
    racer = await guest(server)
    await start_race(racer, seed=SEED)
    await racer.play(*WINNING_MOVES[:played])
    page = await visitor(**PHONE)
    await take_over(page, server, racer)
    await expect(page.locator(FELT)).to_have_attribute("data-moves", str(played))
    await taps(page, await point_of(page, "w"), 2)
    await taps(page, await point_of(page, "s"), 3)
    await settled(page)
    await expect(page.locator(FELT)).to_have_attribute("data-moves", str(played + 4))


async def test_a_second_tap_never_lands_on_what_took_the_first_ones_place(server, visitor):
    page = await visitor(**PHONE)
    await page.clock.install()
    await page.goto(server.url)
    await open_room(page)
    await choose(page, "Seats", "4 racers")
    remove = page.get_by_role("button", name="Remove")
    for bots in (1, 2):
        await button(page, "Add a bot").click()
        await page.get_by_role("dialog").get_by_role("button", name="Casual").click()
        await expect(remove).to_have_count(bots)
    await remove.first.click(trial=True)
    await page.clock.pause_at(await page.evaluate(LATER) / 1000)

    place = await middle(remove.first)
    await page.touchscreen.tap(*place)
    await expect(remove).to_have_count(1)
    await page.touchscreen.tap(*place)
    # A sheet comes up under the pointer, and its backdrop would close it.
    place = await middle(page.get_by_role("button", name="Change your name"))
    await page.mouse.dblclick(*place)
    await page.get_by_role("textbox", name="Your name").fill("Ada")
    await page.keyboard.press("Enter")
    await expect(seats(page).first).to_contain_text("Ada")
    await expect(remove).to_have_count(1)

    await page.clock.resume()
    await remove.click()
    await expect(remove).to_have_count(0)


async def test_a_translated_page_keeps_its_labels_and_numbers_true(server, visitor):
    page = await visitor(server.url)
    await button(page, "Practise alone").click()
    await play_move(page, "d")
    await button(page, "Restart").click()
    await page.evaluate(TRANSLATE)
    answers = page.locator(".table-answer")
    await expect(answers).to_have_text(["CANCEL", "YES, RESTART"])
    timer = page.get_by_role("timer")
    await expect(timer).not_to_have_text(await timer.inner_text())

    await button(page, "I'M DONE").click()
    await expect(answers).to_have_text(["CANCEL", "YES, STOP"])
    await expect(page.locator(".table-note p")).to_have_text(
        "STOP FOR GOOD? YOUR BEST SCORE STANDS."
    )
    await answers.last.click()
    await expect(heading(page)).not_to_have_text("YOUR TABLE")
