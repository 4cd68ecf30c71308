"""What takes days to happen: midnight UTC, and a record's expiry."""

import re
from datetime import UTC, datetime

from playwright.async_api import expect

from rainbow_race.config import Timings
from rainbow_race.store import keys
from tests.browser.chromium import PHONE
from tests.browser.steps import WINNING_MOVES, booth, button, heading, play_daily, stop
from tests.browser.table import play_move, settled
from tests.browser.test_community import arrive_as, club, page, rows, store
from tests.support.servers import fetch
from tests.support.stored_rooms import fill_pool
from tests.support.waiting import until
from tests.support.wire import start_race

__all__ = ["club", "page", "store"]

MINUTE, DAY = 60_000, Timings().day


def date_at(ms):
    return datetime.fromtimestamp(ms / 1000, UTC)


async def test_at_midnight_the_page_turns_and_a_running_try_stays_with_its_day(
    club, store, clock, guest, visitor
):
    await fill_pool(store, 2)
    server = await club()
    timekeeper = await guest(server)
    midnight = (await timekeeper.now() // DAY + 2) * DAY
    await timekeeper.skip_past(clock, midnight - 5 * MINUTE)
    old, new = date_at(midnight - 1), date_at(midnight)
    racer, reader = await visitor(**PHONE), await visitor(**PHONE)
    await reader.clock.install()
    await reader.goto(f"{server.url}/daily")
    await expect(reader.get_by_text(re.compile(f"{old:%A},? {old.day} {old:%B}"))).to_be_visible()
    await expect(reader.get_by_text(re.compile("Next deal in [345] min"))).to_be_visible()
    await play_daily(racer, server)

    clock.advance(6 * MINUTE)
    await reader.clock.fast_forward(6 * MINUTE)
    await expect(reader.get_by_text(re.compile(f"{new:%A},? {new.day} {new:%B}"))).to_be_visible()
    await expect(reader.get_by_text("Next deal in 23 h")).to_be_visible()
    await play_move(racer, WINNING_MOVES[0], "tap")
    await settled(racer)
    await stop(racer)
    await expect(racer.get_by_test_id("share-line")).to_contain_text(f"daily {old:%Y-%m-%d}")
    await racer.get_by_role("link", name="See the table").click()
    await expect(rows(racer, "Yesterday")).to_contain_text(["You"])
    await expect(rows(racer, "Today")).to_have_count(0)
    await expect(button(racer, "Play today's deal")).to_be_visible()
    await expect(booth(racer, "Yesterday")).to_contain_text("Reviews open at 00:10 UTC")

    clock.advance(10 * MINUTE)
    await reader.clock.fast_forward(10 * MINUTE)
    await rows(reader, "Yesterday").get_by_role("link", name="Review").click()
    await expect(reader.get_by_text("Download the record")).to_be_visible()


async def test_an_expired_record_is_explained_wherever_it_was_linked(
    club, store, clock, guest, page
):
    await fill_pool(store, 1)
    server, kept = await club(), Timings().record_kept
    ada = await guest(server, "Ada")
    await start_race(ada)
    await ada.play(*WINNING_MOVES)
    race = (await ada.expect("room", phase="over"))["race"]
    await until(lambda: store.redis.exists(keys.record(race)))
    await arrive_as(page, server.url, ada)
    await expect(rows(page, "Best times").get_by_role("link")).to_have_count(1)
    await page.goto(f"{server.url}/ghost/{race}/0")
    await expect(heading(page)).to_contain_text("Ada")

    # The store's own expiry does not follow the clock, and release 0.1 let best times expire too.
    clock.advance(kept + MINUTE)
    await store.redis.pexpire(keys.record(race), 0)

    await button(page, "Race the ghost").click()
    await expect(page.get_by_role("status")).to_contain_text("record has expired")
    await page.reload()
    await expect(page.get_by_text("A ghost lasts as long")).to_be_visible()
    await page.goto(f"{server.url}/review/{race}")
    await expect(page.get_by_text("has expired")).to_be_visible()
    assert (await fetch(server, f"/api/races/{race}/analysis")).status == 404
    await page.goto(f"{server.url}/me")
    await expect(rows(page, "Best times")).to_contain_text(["review expired"])
    await expect(booth(page, "Recent races")).to_contain_text("as long as the server keeps")
    await expect(page.locator('a[href*="/review/"]')).to_have_count(0)
