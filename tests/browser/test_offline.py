"""What the page does and says while the server is out of reach, or storage is refused."""

import pytest
from playwright.async_api import expect

from tests.browser.steps import (
    SEED,
    WINNING_MOVES,
    at_table,
    button,
    heading,
    race_a_rival,
    seek_live,
    stop,
)
from tests.browser.table import FELT, play_move, settled, take_over
from tests.browser.test_connection import Line
from tests.browser.test_quick_match import queue_holds
from tests.browser.test_table_wins import line_to_finish
from tests.support.wire import start_race

REFUSE = "() => { throw new DOMException('Refused.') }"
FULL = f"""const set = Storage.prototype.setItem;
Storage.prototype.setItem = function (key, value) {{
  if (this === localStorage && key !== "rainbow.taught") ({REFUSE})();
  set.call(this, key, value);
}}"""
BLOCKED = f"""for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, {{ get: {REFUSE} }})"""


@pytest.mark.parametrize("ending", ["stop", "leave"])
async def test_moves_and_an_ending_made_offline_outlast_a_reload(server, visitor, guest, ending):
    page = await visitor()
    line = await Line().tap(page)
    rival = await race_a_rival(page, server, guest)
    await play_move(page, "d")
    await settled(page)
    await line.cut()
    for _ in range(4):
        await play_move(page, "d")
    if ending == "stop":
        await stop(page)
        await expect(page.get_by_text("Waiting for the server to stop")).to_be_visible()
    else:
        await page.get_by_role("button", name="Leave").click()
        await button(page, "Leave the race").click()
        await expect(page.get_by_text("Waiting to leave")).to_be_visible()
    await page.reload()
    line.down = False

    await rival.stop()
    await rival.guest.expect("room", phase="over")
    record = await (await page.request.get(f"{server.url}/api/races/{rival.race}")).json()
    assert [move for _, move in record["racers"][1]["moves"]] == ["d"] * 5 + ["stop"]
    await expect(page.locator(".banner")).to_have_count(0)


async def test_no_win_is_shown_offline_and_the_table_closes_on_time(serve, visitor, guest, clock):
    server = await serve(move_burst=500)
    *earlier, last = line_to_finish("rainbow", SEED, WINNING_MOVES)
    racer = await guest(server)
    await start_race(racer, seed=SEED)
    await racer.play(*earlier)
    page = await visitor()
    await page.clock.install()
    line = await Line().tap(page)
    await take_over(page, server, racer)
    await settled(page)
    await line.cut()
    await play_move(page, last)
    await expect(page.get_by_text("Waiting for the server to confirm")).to_be_visible()
    assert await page.locator('.card[data-pile^="f"]').count() < 52

    clock.advance(600_000)
    await page.clock.fast_forward("10:00")
    await expect(page.get_by_text("Time is up")).to_be_visible()
    await expect(page.locator(f'{FELT} .pile-button[aria-disabled="false"]')).to_have_count(0)
    line.down = False
    await expect(page.get_by_text("2 moves of yours did not reach the server")).to_be_visible()
    await expect(heading(page)).not_to_have_text("You win!")


async def test_a_search_says_that_it_is_offline_and_opens_no_socket_meanwhile(server, visitor):
    page = await visitor()
    line = await Line().tap(page)
    await page.goto(server.url)
    await seek_live(page)
    await expect(heading(page)).to_have_text("Finding an opponent…")
    await page.route("**/healthz", lambda route: route.abort())
    await line.sockets[-1].close(code=1012)
    await expect(heading(page)).to_have_text("Offline")
    await page.wait_for_event("requestfailed")
    assert len(line.sockets) == 1
    await page.unroute("**/healthz")
    await expect(heading(page)).to_have_text("Finding an opponent…")


async def test_a_search_that_is_offline_gives_way_to_practice(store, server, visitor):
    page = await visitor()
    line = await Line().tap(page)
    await page.goto(server.url)
    await seek_live(page)
    await queue_holds(store, 1)
    await line.cut()
    await button(page, "Practise offline").click()
    await play_move(page, "d")
    line.down = False
    await button(page, "New deal").click()
    await button(page.get_by_role("dialog"), "Go to the home page").click()
    await expect(button(page, "Race now")).to_be_visible()
    await queue_holds(store, 0)


async def test_full_storage_keeps_the_seat_and_blocked_storage_warns(server, visitor):
    page = await visitor()
    await page.add_init_script(FULL)
    await page.goto(server.url)
    await button(page, "Practise alone").click()
    await play_move(page, "d")
    await page.reload()
    await expect(page.locator('.card[data-pile="w"]')).to_have_count(1)

    await page.add_init_script(BLOCKED)
    await page.goto(server.url)
    await button(page, "Practise alone").click()
    await button(page, "Skip").click()
    await expect(page.get_by_text("a reload may lose your seat")).to_be_visible()
    await at_table(page)
    await play_move(page, "d")
    async with page.expect_event("dialog") as asked:
        await page.close(run_before_unload=True)
    assert (await asked.value).type == "beforeunload"
    await (await asked.value).accept()
