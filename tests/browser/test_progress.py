"""Streaks, the archive, personal bests, the rating chart and the ladder."""

import re

from playwright.async_api import expect

from rainbow_engine import Game
from tests.browser.audit import faults_of
from tests.browser.chromium import PHONE
from tests.browser.steps import (
    WINNING_MOVES,
    at_table,
    booth,
    button,
    heading,
    play_daily,
    seats,
    stop,
)
from tests.browser.table import expect_board, play_move, take_over
from tests.browser.test_community import arrive_as, rows
from tests.social import test_progress as on_the_wire
from tests.social.steps import profile_of, quick_match
from tests.social.steps import stop as stop_racing
from tests.support.stored_rooms import fill_match_pool, fill_pool, secret_deal
from tests.support.wire import begin, start_race

QUICK = {"moves_per_second": 10_000, "move_burst": 10_000}
PLENTY = 12
"""Known deals: so many that the server adds none of its own."""


async def test_a_streak_grows_and_yesterdays_deal_can_be_practised(
    store, server, visitor, guest, clock
):
    ada, page = await guest(server), await visitor(**PHONE)
    await on_the_wire.next_noon(ada, clock)
    ada = await guest(server, token=ada.token)
    seed, _ = await secret_deal(store, (await on_the_wire.play_daily(ada, "d"))["code"])
    await on_the_wire.next_noon(ada, clock)
    await arrive_as(page, server.url, ada)
    await page.goto(server.url)
    tile = page.get_by_role("link", name="Daily deal")
    await expect(tile).to_have_accessible_description("1 day: keep it up")
    await play_daily(page, server)
    await play_move(page, "d", "tap")
    await stop(page)
    await expect(page.get_by_text("2-day streak")).to_be_visible()
    await page.get_by_role("link", name="Rainbow Race").tap()
    await expect(tile).to_have_accessible_description("2-day streak")

    await tile.tap()
    await expect(rows(page, "Past deals")).to_have_count(1)
    assert await faults_of(page) == []
    await rows(page, "Past deals").get_by_role("button").tap()
    await expect_board(page, Game.deal("rainbow", seed))


async def test_a_best_time_is_announced_only_when_it_is_set(store, serve, visitor, guest, clock):
    await fill_pool(store, PLENTY)
    server = await serve(**QUICK)
    ada, page, said = await guest(server), await visitor(**PHONE), []
    for seconds in (200, 400, 100):
        ada = await guest(server, token=ada.token)
        await start_race(ada)
        await ada.play(*WINNING_MOVES[:-1])
        await ada.skip_past(clock, ada.room["starts_at"] + seconds * 1000)
        await ada.play(WINNING_MOVES[-1])
        await ada.expect("room", phase="over")
        async with page.expect_response("**/api/players/*") as asked:
            await take_over(page, server, ada)
        await (await asked.value).finished()
        await expect(heading(page)).to_have_text("You win!")
        said.append(ada.seat()["time_ms"])
        margin = (said[0] - said[-1]) // 1000
        wanted = {200: "Your first best time", 400: "", 100: re.compile(f"by 1:{margin - 60}")}
        await expect(page.locator(".personal-best")).to_have_text(wanted[seconds])
    assert await faults_of(page) == []


async def test_beating_a_bot_leads_to_the_next(store, serve, visitor, guest):
    await fill_pool(store, PLENTY)
    server = await serve(**QUICK)
    ada, page = await guest(server), await visitor(**PHONE)
    await ada.ask("create")
    await ada.ask("add_bot", level="casual")
    await begin(ada)
    await ada.play(*WINNING_MOVES)
    await ada.send("skip", race=ada.room["race"])
    await ada.expect("room", phase="over")
    await take_over(page, server, ada)
    ladder = page.get_by_role("list", name="Bot ladder").get_by_role("button")
    await expect(ladder).to_have_text(["Casual beaten", "Steady", "Expert"])
    assert await faults_of(page) == []
    await ladder.last.tap()
    await expect(seats(page).last).to_contain_text("Expert Bot")
    await at_table(page)
    await stop(page)

    await page.goto(server.url)
    await expect(button(page, "Race a bot")).to_have_accessible_description("Next up: Steady")
    await button(page, "Race a bot").tap()
    await expect(seats(page).last).to_contain_text("Steady Bot")
    stranger = await visitor(f"{server.url}/player/{ada.player}")
    await expect(rows(stranger, "Bot ladder")).to_have_text(["Casual beaten", "Steady", "Expert"])
    await expect(booth(stranger, "Bot ladder").get_by_role("button")).to_have_count(0)


async def test_a_profile_charts_its_ratings(store, server, visitor, guest, clock):
    await fill_match_pool(store, PLENTY)
    ada, ben, page = await guest(server), await guest(server), await visitor(**PHONE)
    for winner, loser in ((ada, ben), (ada, ben), (ben, ada)):
        await quick_match(ada, ben)
        clock.advance(10_000)
        await winner.play(*WINNING_MOVES[:12])
        await loser.play("d")
        for racer in (ada, ben):
            await stop_racing(racer)
        await ada.expect("room", phase="over")
    first, highest, last = [rating for _, rating in (await profile_of(server, ada))["ratings"]]
    await arrive_as(page, server.url, ada)
    chart = booth(page, "Rating over time").get_by_role("img")
    story = f"From {first} to {last} over 3 rated races. The highest was {highest}."
    await expect(chart).to_have_accessible_name(story)
    assert await faults_of(page) == []
    line = await chart.locator(".score-line").get_attribute("d")
    tops = [float(point.split()[1]) for point in line[1:].split("L")]
    assert tops[1] < tops[0] < tops[2]
