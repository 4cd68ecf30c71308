"""Ghosts, the daily deal, series and reactions."""

import re

from playwright.async_api import expect

from tests.browser.chromium import PHONE
from tests.browser.steps import (
    WINNING_MOVES,
    Rival,
    at_table,
    button,
    choose,
    choose_seed,
    heading,
    open_room,
    play_daily,
    race_a_rival,
    seats,
    stop,
)
from tests.browser.table import play_move
from tests.support.wire import begin


async def test_a_ghost_is_raced_from_its_link_and_leaves_another(server, visitor, guest):
    grace = await Rival.hosting(await guest(server, "Grace"), seats=1)
    score = await grace.play(20)
    await grace.stop()
    await grace.guest.expect("room", phase="over")
    page = await visitor(f"{server.url}/ghost/{grace.race}/1", **PHONE)
    await expect(heading(page)).to_have_text("There's no ghost here")
    await page.goto(f"{server.url}/ghost/{grace.race}/0")
    await expect(heading(page)).to_have_text("Race \u2068Grace\u2069's ghost")
    await button(page, "Race the ghost").tap()
    await expect(seats(page).last).to_contain_text(f"GraceGhost{score} of 52")
    await play_move(page, "d", "tap")
    await stop(page)
    await expect(heading(page)).to_have_text("\u2068Grace\u2069's ghost wins")
    await expect(page.get_by_text("Bot")).to_have_count(0)

    name = await page.locator(".own-name .name").inner_text()
    await button(page, "Challenge a friend").tap()
    await page.goto(await page.get_by_test_id("ghost-link").inner_text())
    await expect(heading(page)).to_contain_text(name)


async def test_the_daily_deal_counts_once_and_gives_nothing_away(server, visitor):
    page = await visitor(**PHONE)
    await play_daily(page, server)
    await expect(page.get_by_text("This try counts")).to_be_visible()
    await expect(button(page, "Hint")).to_have_count(0)
    watcher = await visitor(page.url.replace("/r/", "/watch/"))
    await expect(watcher.get_by_text("only its player sees the cards")).to_be_visible()
    await watcher.close()
    await play_move(page, "d", "tap")
    await stop(page)
    await expect(page.get_by_test_id("share-line")).to_be_visible()
    await expect(page.get_by_text(re.compile("Review|seed|Challenge"))).to_have_count(0)
    await button(page, "Try again, for practice").tap()
    await expect(page.get_by_text("only your first try counts")).to_be_visible()


async def test_a_series_is_scored_for_racers_and_the_overlay(server, visitor, guest):
    page = await visitor(server.url)
    code = (await open_room(page)).rsplit("/", 1)[1]
    await choose(page, "Series", "First to 2")
    overlay = await visitor(f"{server.url}/overlay/{code}")
    grace = await guest(server, "Grace")
    await grace.ask("join", room=code, role="racer")
    for wins, prize in enumerate(["", " the series"], start=1):
        await choose_seed(page)
        await button(page, "I'm ready").click()
        await begin(grace)
        await grace.play(*WINNING_MOVES[:20])
        await grace.send("stop", race=grace.room["race"])
        await stop(page)
        await expect(heading(page)).to_have_text(f"\u2068Grace\u2069 wins{prize}")
        for viewer in (page, overlay):
            await expect(viewer.get_by_role("img", name=f"{wins} of 2 wins")).to_be_visible()
        await button(page, "Lobby").click()
    await expect(overlay.get_by_role("status")).to_contain_text("wins the series")


async def test_reactions_stay_off_the_cards_and_their_mute_is_kept(serve, visitor, guest):
    server = await serve(reaction=1)
    page = await visitor(**PHONE)
    rival = await race_a_rival(page, server, guest)
    await rival.play(1)
    await button(page, "Reactions").tap()
    tray = await page.get_by_role("group", name="Reactions").bounding_box()
    assert tray["y"] + tray["height"] <= (await page.get_by_role("main").bounding_box())["y"]
    await button(page, "Good luck").tap()
    await rival.guest.expect("reaction", reaction="good_luck")
    await rival.guest.send("react", reaction="thanks")
    await expect(seats(page).last).to_contain_text("Thanks")

    await button(page, "Reactions").tap()
    await button(page, "Mute reactions").tap()
    await page.reload()
    await at_table(page)
    await rival.guest.ask("react", reaction="wow")
    score = await rival.play(20)
    await expect(seats(page).last).to_contain_text(f"{score} of 52")
    assert "Wow" not in await seats(page).last.inner_text()


async def test_a_rematch_that_stops_a_bot_still_gives_the_result(server, visitor):
    page = await visitor(server.url)
    await button(page, "Race a bot").click()
    await at_table(page)
    await stop(page)
    await button(page, "Rematch").click()
    await expect(page.get_by_role("status").get_by_text("Last race:")).to_be_visible()
    await expect(page.get_by_role("link", name="See how it went")).to_be_visible()
    await at_table(page)
