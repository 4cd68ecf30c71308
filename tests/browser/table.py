"""Plays the card table as a person does: by mouse, by finger or by keyboard."""

import asyncio
import time
from weakref import WeakKeyDictionary

from playwright.async_api import expect

from tests.browser.table_scripts import AIM, OUTLOOK, PLAYED, POINT

FELT = ".play-table .felt"
DEALT = f"{FELT}:has(.card[data-pile])"
"""The felt is shown a moment before its board arrives."""
PATIENCE_MS = 20_000
DOUBLE_TAP_SECONDS = 0.26
"""A second tap on a pile sooner than this is ignored."""

_CARDS = """(felt) => {
  const piles = {};
  for (const { dataset } of felt.querySelectorAll(".card[data-pile]")) {
    (piles[dataset.pile] ??= [])[dataset.index] = dataset.card || null;
  }
  return piles;
}"""


# One round trip for each wait: Playwright's own takes several, and polls only once a frame.
_UNTIL = """async (argument) => {
  const deadline = performance.now() + %d;
  while (performance.now() < deadline) {
    const answer = (%s)(argument);
    if (answer) return answer;
    await new Promise((again) => setTimeout(again, 5));
  }
  return null;
}"""

_fingers = WeakKeyDictionary()
_last_tapped = WeakKeyDictionary()


async def _until(page, function, argument, failure):
    if answer := await page.evaluate(_UNTIL % (PATIENCE_MS, function), argument):
        return answer
    raise AssertionError(f"{failure}. The page says: {await page.locator('body').inner_text()!r}")


def checked(move, answer):
    """An answer of AIM or PLAYED, unless it tells of a fault."""
    assert not answer.get("fault"), f"The move {move} went wrong: {answer['fault']}."
    return answer


async def point_of(page, pile, cards=1):
    """The middle of what shows of the card `cards` from the top of a pile, or of its place."""
    return await _until(page, POINT, [pile, cards], f"The pile {pile} stayed covered")


async def shown_board(page, felt=FELT):
    """What a table shows, in the shape of the protocol's board, less `base` and `redeals`."""
    piles = await page.locator(felt).evaluate(_CARDS)
    return {
        "foundations": [len(piles.get(f"f{suit}", [])) for suit in "CDHS"],
        "tableau": [piles.get(f"t{number}", []) for number in "1234"],
        "reserve": len(piles.get("r", [])),
        "reserve_top": piles.get("r", [None])[-1],
        "stock": len(piles.get("s", [])),
        "waste": piles.get("w", []),
    }


async def expect_board(page, game, felt=FELT):
    """Wait until a table shows this game's position."""
    view = game.view()
    del view["base"], view["redeals"]
    await page.locator(felt).wait_for()
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while (shown := await shown_board(page, felt)) != view:
        assert time.monotonic() < deadline, f"The table shows {shown}, not {view}"
        await page.evaluate("new Promise(requestAnimationFrame)")


async def take_over(page, server, racer):
    """Seat `page` in the place of a racer who has played so far on a bare socket."""
    await page.add_init_script(f"localStorage.setItem('rainbow.token', '{racer.token}')")
    await page.goto(f"{server.url}/r/{racer.room['code']}")


async def settled(page):
    """Wait until the table has its cards, and the server has acknowledged every move."""
    await expect(page.locator(DEALT)).to_have_attribute(
        "data-unacknowledged", "0", timeout=PATIENCE_MS
    )


async def play_move(page, move, how="drag"):
    """Play one move, and wait until the table shows it. Any other outcome fails here.

    `how` is "drag" (mouse), "touch" (finger, dragging), "tap" (finger: taps a card to its
    foundation and drags the rest, since a tap chooses its own pile) or "keyboard".
    A finger needs a page with touch.
    """
    aim = await _until(page, AIM, move_parts(move), f"The table was never ready for {move}")
    checked(move, aim)
    if move in ("undo", "restart"):
        await _press_control(page, move, how)
    elif how == "keyboard":
        await _type(page, move)
    else:
        await _point(page, move, how, aim["start"], aim["end"])
    missed = f"The table did not take {move} as move {aim['moves'] + 1}, by {how}"
    checked(move, await _until(page, PLAYED, aim, missed))


async def play_line(page, moves, how="drag"):
    """Play moves in turn. It stops early at a win: the table sends `finish` as soon as it can."""
    for played, move in enumerate(moves):
        try:
            # The last card to turn may be what lets the board finish, so look only once it has.
            waiting = f"The table still waits for the server before {move}"
            if played and await _until(page, OUTLOOK, None, waiting) == "won":
                return
            await play_move(page, move, how)
        except AssertionError as failure:
            failure.add_note(f"That was move {played + 1} of the line {' '.join(moves)}")
            raise


def move_parts(move):
    """The pile that a move takes from, the pile that it lays on, and how many cards it carries."""
    source, arrow, rest = move.partition(">")
    target, _, cards = rest.partition(":")
    return [source if arrow else "s" if move == "d" else "", target, int(cards or 1)]


async def _press_control(page, move, how):
    if how == "keyboard" and move == "undo":
        await page.keyboard.press("u")
        return
    await page.get_by_role("button", name=move.capitalize(), exact=True).click()
    if move == "restart" and not await page.locator('.table-note[data-kind="stuck"]').count():
        await page.get_by_role("button", name="Yes, restart").click()


async def _type(page, move):
    source, target, cards = move_parts(move)
    keys = ["d" if move == "d" else source[-1], *["ArrowUp"] * (cards - 1), *target[-1:]]
    for key in keys:
        await page.keyboard.press(key)


async def _point(page, move, how, start, end):
    source, target, _ = move_parts(move)
    tap = how == "tap" and target == "f"
    if tap and _last_tapped.get(page) == source:
        await asyncio.sleep(DOUBLE_TAP_SECONDS)
    _last_tapped[page] = tap and source
    if move == "d" or tap:
        await (page.mouse.click if how == "drag" else page.touchscreen.tap)(*start)
    else:
        await (drag_mouse if how == "drag" else drag_finger)(page, start, end)


async def drag_mouse(page, start, end, *, release=True):
    await page.mouse.move(*start)
    await page.mouse.down()
    await page.mouse.move(*end)
    if release:
        await page.mouse.up()


async def drag_finger(page, start, end, *, release=True):
    """Playwright's own touchscreen only taps. Returns a way to send further touch events."""
    if page not in _fingers:
        _fingers[page] = await page.context.new_cdp_session(page)
    session = _fingers[page]

    async def touch(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        await session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    await touch("touchStart", start)
    await touch("touchMove", end)
    if release:
        await touch("touchEnd")
    return touch
