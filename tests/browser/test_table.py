"""The card table under rough handling, against the real server."""

import asyncio

import msgpack
import pytest
from playwright.async_api import expect

from rainbow_engine import Game
from tests.browser.chromium import DESKTOP, MOVING, PHONE, PHONE_SIDEWAYS
from tests.browser.steps import button, race_a_rival
from tests.browser.table import (
    FELT,
    drag_finger,
    drag_mouse,
    expect_board,
    play_line,
    play_move,
    point_of,
    settled,
    shown_board,
    take_over,
)
from tests.support.wire import start_race

# The reserve shows the 5 of diamonds; the piles are 7S, 3D, 5S and 2C; the base rank is 7.
SEED = "1"
DEAL = Game.deal("rainbow", SEED)

TALL_SEED = "tall-650"
TALL_LINE = (
    "t1>t2 t3>t4 t1>t3 t4>t1:2 d w>t3 d d w>t4 d w>t1 d w>t3 d w>t4 r>t4 r>t1 d d w>t2 d w>t3 w>t3 "
    "w>t2 t4>t2:4 d d w>t2 t1>t2:5 d w>t2 t3>t2:6 d d d w>t3 d w>t2 d d d w>t2 r>t2 d d w>t2 d d "
    "w>t4 d w>t2 t1>t2 d w>t2 d d w>t2"
)

COUNT_WASTE = """(felt) => {
  window.wasteCounts = [];
  const count = () => wasteCounts.push(felt.querySelectorAll('.card[data-pile="w"]').length);
  new MutationObserver(count).observe(felt, { subtree: true, attributeFilter: ["data-pile"] });
}"""

CARDS_ASTRAY = """(felt) => {
  for (const animation of felt.getAnimations({ subtree: true })) animation.finish();
  const edge = felt.getBoundingClientRect();
  return [...felt.querySelectorAll(".card")].filter((card) => {
    const { left, top, right, bottom } = card.getBoundingClientRect();
    return card.classList.contains("carried") || left < 0 || top < edge.top
      || right > innerWidth || bottom > Math.min(edge.bottom, innerHeight);
  }).length;
}"""

CARDS_COVERED = """(note) => {
  for (const animation of document.querySelector(".felt").getAnimations({ subtree: true })) {
    animation.finish();
  }
  const a = note.getBoundingClientRect();
  return [...document.querySelectorAll(".felt .card")].filter((card) => {
    const b = card.getBoundingClientRect();
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  }).length;
}"""


class Line:
    """A page's socket, on which the server's frames can be delayed or held back."""

    def __init__(self):
        self.open = asyncio.Event()
        self.open.set()
        self.lag = 0
        self.moves = []
        self.page_end = None

    def connect(self, page_end):
        self.page_end = page_end
        server_end = page_end.connect_to_server()

        def upward(frame):
            if (message := msgpack.unpackb(frame))["type"] == "move":
                self.moves.append(message)
            server_end.send(frame)

        async def downward(frame):
            await asyncio.sleep(self.lag)
            await self.open.wait()
            page_end.send(frame)

        page_end.on_message(upward)
        server_end.on_message(downward)


@pytest.fixture
def line():
    return Line()


@pytest.fixture
def sit(visitor, server, guest, line):
    async def sit(device, **options):
        page = await visitor(**device, **MOVING | options)
        await page.route_web_socket("**/ws", line.connect)
        await race_a_rival(page, server, guest, seed=SEED)
        await expect_board(page, DEAL)
        return page

    return sit


async def turn_to(page, device):
    """The table learns its new size during the next frame, so wait for the one after."""
    await page.set_viewport_size(device["viewport"])
    await page.evaluate("new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))")


def note(page):
    return page.locator(".table-note p")


async def test_ten_fast_taps_under_lag_each_play_once_and_no_card_jumps_back(sit, line):
    page = await sit(PHONE)
    await page.locator(FELT).evaluate(COUNT_WASTE)
    stock = await point_of(page, "s")
    assert await page.locator(f"{FELT} .card-face[data-suit]").count() == 6

    line.lag = 0.3
    line.open.clear()
    for taps in range(1, 11):
        await page.touchscreen.tap(*stock)
        # No answer has come yet, so these were predicted. The rest cross with the acks.
        if taps == 6:
            # Four faces came ahead, with the deal.
            assert (await shown_board(page))["waste"] == [*DEAL.position.stock[:4], None, None]
            line.open.set()

    await settled(page)
    await expect_board(page, DEAL.play_all(["d"] * 10))
    assert [move["n"] for move in line.moves] == list(range(1, 11))
    counts = await page.evaluate("wasteCounts")
    assert counts == sorted(counts)
    assert counts[-1] == 10


async def test_drumming_and_swiping_on_a_phone_never_zooms_scrolls_or_selects(sit):
    page = await sit(PHONE)
    session = await page.context.new_cdp_session(page)
    x, y = await point_of(page, "s")
    finger = {"gestureSourceType": "touch"}

    await session.send("Input.synthesizeTapGesture", {"x": x, "y": y, "tapCount": 2, **finger})
    await session.send(
        "Input.synthesizeTapGesture", {"x": x, "y": y + 55, "duration": 900, **finger}
    )
    await session.send(
        "Input.synthesizePinchGesture", {"x": 200, "y": 400, "scaleFactor": 2, **finger}
    )
    await session.send(
        "Input.synthesizeScrollGesture", {"x": 200, "y": 450, "yDistance": -150, **finger}
    )

    assert len((await shown_board(page))["waste"]) == 2
    state = "[visualViewport.scale, visualViewport.pageTop, String(getSelection())]"
    assert await page.evaluate(state) == [1, 0, ""]


async def test_a_card_released_outside_the_window_returns(sit, line):
    page = await sit(DESKTOP)
    x, y = await point_of(page, "t1")
    await drag_mouse(page, (x, y), (x, y - 100), release=False)
    await expect(page.locator(".card.carried")).to_have_count(1)
    await page.mouse.move(x, -30)
    await page.mouse.up()

    assert await page.locator(FELT).evaluate(CARDS_ASTRAY) == 0
    await expect_board(page, DEAL)
    assert line.moves == []


async def test_a_card_returns_when_the_phone_is_rotated_mid_drag(sit):
    page = await sit(PHONE)
    touch = await drag_finger(
        page, await point_of(page, "t1"), await point_of(page, "fS"), release=False
    )
    await expect(page.locator(".card.carried")).to_have_count(1)
    await page.set_viewport_size(PHONE_SIDEWAYS["viewport"])
    await expect(page.locator(".card.carried")).to_have_count(0)
    await touch("touchEnd")

    assert await page.locator(FELT).evaluate(CARDS_ASTRAY) == 0
    await expect_board(page, DEAL)
    await play_move(page, "t1>f", "touch")


async def test_a_pile_of_29_closes_up_and_stays_on_the_screen(visitor, server, guest):
    page = await visitor(**PHONE)
    racer = await guest(server)
    await start_race(racer, seed=TALL_SEED)
    await racer.play(*TALL_LINE.split())
    await take_over(page, server, racer)
    game = Game.deal("rainbow", TALL_SEED).play_all(TALL_LINE.split())
    await expect_board(page, game)
    assert len(game.view()["tableau"][1]) == 29
    for device in (PHONE_SIDEWAYS, DESKTOP, PHONE):
        await turn_to(page, device)
        assert await page.locator(FELT).evaluate(CARDS_ASTRAY) == 0
        assert await page.evaluate("document.documentElement.scrollHeight <= innerHeight")


async def test_legal_places_light_up_and_an_illegal_drop_says_why(sit, line):
    page = await sit(DESKTOP)
    await drag_mouse(page, await point_of(page, "t4"), await point_of(page, "t3"), release=False)
    await expect(page.locator(".pile-button.lit")).to_have_attribute("data-pile", "t2")
    await page.mouse.up()

    await expect(note(page)).to_have_text("A black 2 goes on a red 3.")
    await expect(page.locator(".pile-button.lit")).to_have_count(0)
    assert await page.locator(FELT).evaluate(CARDS_ASTRAY) == 0
    assert line.moves == []


async def test_a_tap_sends_a_card_to_its_best_place_and_undo_and_restart_bring_it_back(sit):
    page = await sit(PHONE)
    await page.touchscreen.tap(*await point_of(page, "t4"))
    await page.touchscreen.tap(*await point_of(page, "t1"))
    await expect_board(page, DEAL.play_all(["t4>t2", "t1>f"]))
    await play_move(page, "undo")
    await expect_board(page, DEAL.play("t4>t2"))
    await play_move(page, "restart")
    await expect_board(page, DEAL)


async def test_a_screen_reader_can_name_every_pile_play_by_its_buttons_and_hear_the_move(sit):
    page = await sit(DESKTOP)
    await expect(button(page, "stock: 34 cards, pass 1 of 3")).to_be_visible()
    await button(page, "pile 1: 7 of spades").press("Enter")
    speech = page.locator(".table-speech")
    await expect(speech).to_have_text("Holding 7 of spades. Moves from here: foundation.")
    await button(page, "foundation: needs the 7 of spades").press("Enter")

    await expect(speech).to_contain_text("7 of spades to foundation. 2 of 52 up.")
    await expect(speech).to_contain_text("Reserve: Jack of diamonds, 12 cards.")


async def test_the_lesson_is_given_on_the_table_when_asked_for_and_lets_play_go_on(sit):
    page = await sit(PHONE)
    await button(page, "Rules").tap()
    await expect(page.get_by_role("dialog")).to_contain_text("Drain the reserve")
    await button(page, "Show me on the table").tap()
    await button(page, "Next").tap()
    await expect(note(page)).to_contain_text("base rank: 7, 8, 9")
    await play_move(page, "t1>f", "tap")
    await button(page, "Next").tap()
    await expect(note(page)).to_contain_text("a King goes on an Ace")
    await button(page, "Skip").tap()
    await expect(note(page)).to_be_empty()


async def test_the_stuck_notice_holds_still_and_neither_moves_nor_covers_a_card(sit, line):
    page = await sit(PHONE)
    await play_move(page, "d", "tap")
    await settled(page)
    felt = await page.locator(FELT).bounding_box()

    line.page_end.send(msgpack.packb({"type": "stuck", "race": line.moves[0]["race"], "n": 1}))
    await expect(note(page)).to_contain_text("stuck")
    await play_line(page, ["d", "d"], "tap")
    assert "stuck" in await note(page).inner_text()
    assert await page.locator(FELT).bounding_box() == felt
    for device in (PHONE_SIDEWAYS, PHONE):
        await turn_to(page, device)
        assert await page.locator(".table-note").evaluate(CARDS_COVERED) == 0

    await button(page, "Restart").tap()
    await expect_board(page, DEAL)
    await expect(note(page)).not_to_contain_text("stuck")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
async def test_a_move_is_animated_unless_motion_is_reduced(sit, motion):
    page = await sit(DESKTOP, reduced_motion=motion)
    moving = await page.locator(FELT).evaluate(
        """(felt) => {
          for (const animation of felt.getAnimations({ subtree: true })) animation.finish();
          felt.querySelector('.pile-button[data-pile="s"]').click();
          return felt.querySelector('.card[data-pile="w"]').getAnimations().length > 0;
        }"""
    )
    assert moving == (motion != "reduce")


async def test_four_colours_and_the_mute_are_remembered(sit):
    page = await sit(DESKTOP)
    await page.add_init_script(
        """window.sounds = 0;
        const { start } = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function () { sounds++; start.call(this); };"""
    )
    diamond = page.locator('.card[data-card="3D"] .card-face')
    red = await diamond.evaluate("face => getComputedStyle(face).color")
    await button(page, "Colours").click()
    await button(page, "Sound").click()

    await page.reload()
    await expect(diamond).not_to_have_css("color", red)
    await play_move(page, "d")
    assert await page.evaluate("sounds") == 0
    await button(page, "Sound").click()
    await play_move(page, "d")
    assert await page.evaluate("sounds") == 1
