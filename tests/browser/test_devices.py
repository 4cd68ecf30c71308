"""The page on a small phone, zoomed in, and recoloured by the browser or an extension."""

from base64 import b64encode

from playwright.async_api import expect

from rainbow_engine import Game
from tests.browser.audit import resize, unreadable_in
from tests.browser.chromium import CLIENT, PHONE
from tests.browser.steps import open_room, race_a_rival
from tests.browser.table import expect_board, play_move, take_over
from tests.browser.test_table import TALL_LINE, TALL_SEED
from tests.support.wire import start_race

DARK_READER = CLIENT / "node_modules/darkreader/darkreader.js"

# The contrast between the lightest and the darkest tenth of a picture's middle.
CONTRAST = """async (png) => {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
  await image.decode();
  const { width, height } = image;
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const { data } = canvas.getImageData(width * 0.1, height * 0.3, width * 0.8, height * 0.4);
  const linear = (at) => (data[at] / 255) ** 2.2;
  const light = Array.from({ length: data.length / 4 }, (_, pixel) =>
    0.2126 * linear(4 * pixel) + 0.7152 * linear(4 * pixel + 1) + 0.0722 * linear(4 * pixel + 2),
  ).sort((a, b) => a - b);
  const tenth = Math.floor(light.length / 10);
  return (light.at(-tenth) + 0.05) / (light[tenth] + 0.05);
}"""

# The cards of the piles and the waste's fan that show less than a whole rank and suit.
UNNAMED_CARDS = """() => {
  const named = (card) => {
    const { pile, index } = card.dataset;
    const next = document.querySelector(`.card[data-pile="${pile}"][data-index="${+index + 1}"]`);
    const cover = next?.getBoundingClientRect();
    const shown = (path) => {
      const { right, bottom } = path.getBoundingClientRect();
      const opaque = path.checkVisibility({ opacityProperty: true });
      return opaque && (!cover || right <= cover.left || bottom <= cover.top);
    };
    return [".rank", ".suit"].every((part) => [...card.querySelectorAll(part)].some(shown));
  };
  const cards = (pile) => [...document.querySelectorAll(`.card[data-pile^="${pile}"]`)];
  const fan = cards("w").filter((card) => card.dataset.index >= cards("w").length - 3);
  return [...cards("t"), ...fan].filter((card) => !named(card)).map((card) => card.dataset.card);
}"""


async def contrast_in(locator):
    picture = b64encode(await locator.screenshot()).decode()
    return await locator.page.evaluate(CONTRAST, picture)


async def test_on_a_phone_long_piles_and_the_waste_show_each_card_and_no_banner_hides_a_score(
    server, visitor, guest
):
    moves = [*TALL_LINE.split()[:29], "d", "d"]
    game = Game.deal("rainbow", TALL_SEED).play_all(moves)
    assert max(map(len, game.view()["tableau"])) >= 10
    assert len(game.view()["waste"]) >= 3
    page, racer = await visitor(**PHONE), await guest(server)
    await start_race(racer, seed=TALL_SEED)
    await racer.play(*moves)
    await take_over(page, server, racer)
    await expect_board(page, game)
    for size in ((720, 390), (390, 844), (390, 720)):
        await resize(page, *size)
        assert await page.evaluate(UNNAMED_CARDS) == [], size

    # A longer line in the score strip takes some of the felt's height, and no card from the hand.
    await page.keyboard.press("w")
    await resize(page, 390, 706)
    await expect(page.locator(".card.held")).to_have_count(1)

    await page.goto(f"{server.url}/daily")
    await page.get_by_role("button", name="Play").click()
    await expect(page.locator(".banner")).to_be_visible()
    assert await unreadable_in(page) == []


async def test_zooming_in_never_shrinks_the_cards_and_they_can_still_be_played(
    server, visitor, guest
):
    page = await visitor()
    await race_a_rival(page, server, guest)
    card = page.locator('.card[data-pile="t1"]')
    for width, height in ((1280, 900), (1280, 650)):
        sizes = []
        for zoom in (1, 2, 3, 4):
            await resize(page, width // zoom, height // zoom)
            sizes.append(zoom * (await card.bounding_box())["width"])
        assert min(sizes) == sizes[0], (width, height, sizes)
    await page.locator('.mat[data-pile="s"]').scroll_into_view_if_needed()
    await play_move(page, "d")
    await page.get_by_role("button", name="Undo").click()
    await expect(page.locator('.card[data-pile="w"]')).to_have_count(0)


async def test_cards_bars_and_the_qr_code_survive_dark_reader_and_forced_colours(
    server, drawn_visitor, guest
):
    # An extension's styles are exempt from the page's content security policy.
    page = await drawn_visitor(server.url, bypass_csp=True)

    async def darken():
        await page.add_script_tag(path=DARK_READER)
        await page.evaluate("DarkReader.enable({})")

    await open_room(page)
    await darken()
    assert await contrast_in(page.get_by_role("img", name="QR code")) > 7

    rival = await race_a_rival(page, server, guest)
    assert await rival.play(58) > 10
    await darken()
    black = page.locator('.card[data-pile^="t"] :is([data-suit="S"], [data-suit="C"])').first
    assert await contrast_in(black) > 7

    await page.reload()
    session = await page.context.new_cdp_session(page)
    await session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert await contrast_in(black) > 7
    await session.send("Emulation.setAutoDarkModeOverride", {})

    await page.emulate_media(forced_colors="active")
    assert await contrast_in(black) > 7
    assert await contrast_in(page.locator(".racer-score-track").last) > 3
