"""Events as their entrants and watchers see them. Most of each field is on bare sockets."""

import asyncio
import re
import socket
from functools import partial

import pytest
from playwright.async_api import expect

from tests.browser.audit import faults_of
from tests.browser.chromium import PHONE
from tests.browser.steps import at_table, button, code_field, heading, set_hidden, stop
from tests.browser.table import DEALT, play_line, play_move, settled, shown_board
from tests.browser.test_connection import Line
from tests.events.steps import SEED, Crowd, latest, line_to, run_to
from tests.support.servers import running_server

TALL_PHONE = {**PHONE, "viewport": {"width": 390, "height": 720}}


@pytest.fixture
async def server(serve):
    return await serve(moves_per_second=10_000, move_burst=10_000)


@pytest.fixture
def event(server, guest):
    async def create(entrants, **settings):
        crowd = Crowd(await guest(server), partial(guest, server))
        seeds = [SEED] * settings.get("rounds", 3)
        await crowd.create({"name": "Friday Cup", "break_seconds": None, "seeds": seeds} | settings)
        crowd.url = f"{server.url}/e/{crowd.code}"
        for number in range(entrants):
            await crowd.enter(f"Racer {number}")
        return crowd

    return create


def card(page):
    return page.locator(".event-card")


def field_line(page):
    return page.locator(".event-line")


async def enter(page, name):
    await page.get_by_role("textbox", name="Your name").fill(name)
    await button(page, "Enter").dblclick()
    await expect(card(page)).to_contain_text("You're in!")


async def run_all(racers, *scores):
    for racer, score in zip(racers, scores, strict=True):
        await run_to(racer, score)


async def audit(page):
    assert await faults_of(page) == []


async def test_a_league_from_a_code_to_the_podium(server, event, visitor):
    crowd = await event(7, rounds=2)
    await crowd.organise("close_entry")
    projector = await visitor(f"{crowd.url}/projector")
    ada = await visitor(server.url, first_timer=True, **TALL_PHONE)
    await (await code_field(ada)).fill("QQQ QQQ")
    await button(ada, "Join").click()
    await expect(ada.get_by_role("alert")).to_contain_text("No room has that code, and no event")
    await ada.get_by_label("Code or link").fill(f" {crowd.code[:3]} {crowd.code[3:]}".lower())
    await button(ada, "Join").click()
    await expect(heading(ada)).to_have_text("Friday Cup")
    await expect(card(ada)).to_contain_text("Entry is closed")
    assert (await crowd.organise("close_entry", closed=False))["entrants"] == 7
    await expect(button(ada, "Enter")).to_be_visible()
    await audit(ada)
    await enter(ada, "Ada")
    await expect(projector.get_by_role("listitem").filter(has_text="Ada")).to_be_visible()
    await expect(projector.get_by_text("8 entered")).to_be_visible()

    # The round takes over from a lesson that is still open.
    await expect(ada.get_by_role("dialog")).to_contain_text("1 of")
    await crowd.start()
    await at_table(ada)
    await expect(ada.get_by_role("dialog")).to_have_count(0)
    await expect(field_line(ada)).to_contain_text("Round 1 of 2")
    await run_all(crowd.entrants[:6], 52, 9, 2, 1, 1, 1)
    await play_line(ada, line_to(3), "tap")
    await expect(field_line(ada)).to_contain_text("3rd of 8")
    await expect(ada.locator(".banner")).to_have_count(0)
    await expect(projector.get_by_role("list", name="Leaders")).to_contain_text("Ada")
    await expect(projector.locator(".card")).to_have_count(0)
    await audit(ada)

    late = await visitor(crowd.url, **TALL_PHONE)
    await enter(late, "Late")
    await expect(card(late)).to_contain_text("You race from round 2")
    await audit(late)
    await button(late, "Practise").click()
    await play_move(late, "d", "tap")
    await audit(late)

    await stop(ada)
    await expect(card(ada)).to_contain_text("Your run ended on 3 cards 3rd of 8 so far")
    await expect(ada.get_by_role("link", name="Review your run")).to_have_count(0)
    await audit(ada)
    await run_to(crowd.entrants[6], None)
    await expect(card(ada)).to_contain_text("You're 3rd of 9 5 points, 1 behind")
    await expect(ada.get_by_role("timer")).to_have_text(
        "Round 2 starts when the organiser is ready"
    )
    await audit(ada)
    await expect(projector.get_by_text("After round 1 of 2")).to_be_visible()
    async with ada.context.expect_page() as opened:
        await ada.get_by_role("link", name="Review your run").click()
    await expect(heading(review := await opened.value)).to_contain_text("won this heat")
    await review.close()
    await crowd.organise("pause_event")
    await expect(ada.get_by_role("timer")).to_have_text("The organiser has paused the event")

    # And from a practice deal.
    await crowd.start()
    await asyncio.gather(at_table(ada), at_table(late))
    await run_all(crowd.entrants, None, None, 1, 1, 1, 1, 2)
    await play_line(ada, line_to(3), "tap")
    await play_move(late, "d", "tap")
    await asyncio.gather(settled(ada), settled(late))
    await crowd.organise("end_round", round=2)
    await expect(card(ada)).to_contain_text("You won!")
    await expect(card(late)).to_contain_text("You came 9th of 9")
    for page in (ada, late, projector):
        await expect(page.get_by_role("list", name="Podium")).to_contain_text("Ada")
    await audit(ada)
    assert ada.url == crowd.url
    await expect(ada.locator('a[href*="/player/"]')).to_have_count(0)
    await expect(ada.get_by_role("link", name="Full standings")).to_have_attribute(
        "href", f"{crowd.url}/standings"
    )
    await ada.goto(f"{server.url}/me")
    await expect(ada.get_by_role("link", name=re.compile("Event heat"))).to_have_count(2)


async def test_a_knockout_is_followed_by_those_who_are_out_or_late(server, event, visitor):
    crowd = await event(3, format="knockout", rounds=2, boards="live", made_up_names=True)
    first, second, third = crowd.entrants
    projector = await visitor(f"{crowd.url}/projector")
    overlay = await visitor(f"{server.url}/overlay/{crowd.code}?boards#{crowd.keys['caster']}")
    ada = await visitor(f"{server.url}/r/{crowd.code}", **TALL_PHONE)
    await enter(ada, "Ada")
    made_up = (await crowd.standings(server, "name"))[-1][0]
    await expect(card(ada)).to_contain_text(re.compile(f"Your made-up name is .{made_up}"))
    await expect(ada.get_by_text("Top 2 of 4 go through")).to_be_visible()
    await expect(overlay.get_by_text("4 in so far")).to_be_visible()
    await audit(overlay)

    await crowd.start()
    await at_table(ada)
    await run_to(first, 9)
    await play_line(ada, line_to(2), "tap")
    await expect(field_line(ada)).to_contain_text("2nd of 4 In the top 2: going through")
    await second.play(*line_to(4))
    await third.play("d")
    await expect(field_line(ada)).to_contain_text("3rd of 4 Get 5 cards to go through")
    await audit(ada)
    await stop(ada)
    await expect(ada.locator(".board-tile:has(.card[data-pile])")).to_have_count(3)
    await expect(ada.get_by_role("button", name="Rematch")).to_have_count(0)
    await expect(overlay.locator(".board-tile:has(.card[data-pile])")).to_have_count(4)
    await audit(ada)
    await audit(overlay)

    late = await visitor(crowd.url)
    await expect(card(late)).to_contain_text("This knockout has begun")
    await audit(late)
    await button(late, "Watch the leading heat").click()
    await expect(late.locator(".board-tile")).to_have_count(4)
    await crowd.organise("end_round", round=1)
    await expect(card(ada)).to_contain_text("You're out You came 3rd of 4")
    await expect(projector.get_by_text("After round 1 of 2")).to_be_visible()
    await audit(ada)

    await crowd.start([first, second])
    await run_to(second, 52)
    for page in (ada, late):
        await expect(page.locator(".board-tile")).to_have_count(2)
        await expect(field_line(page)).to_contain_text("The final")
    await expect(late.locator(".summary")).to_contain_text("leads the field")
    await audit(late)
    await run_to(first, 2)
    winner = (await crowd.organiser.expect("event", phase="over"))["table"][0]
    assert winner["player"] == second.player
    for page in (ada, late, overlay, projector):
        await expect(page.get_by_role("list", name="Podium")).to_contain_text(winner["name"])
    await audit(overlay)
    assert ada.url == late.url == crowd.url
    await expect(overlay.get_by_text(crowd.code)).to_have_count(0)


async def test_an_entrant_keeps_their_heat_until_they_say_that_they_leave(server, event, visitor):
    crowd = await event(1)
    page = await visitor()
    line = await Line().tap(page)
    await page.goto(server.url)
    await (await code_field(page)).fill(f"Join us: {crowd.url.lower()} at ten!")
    await button(page, "Join").click()
    line.unavailable.add("join_event")
    await enter(page, "Ada")
    await page.go_back()
    await page.get_by_role("link", name=re.compile("Back to .*Friday Cup")).click()
    await expect(card(page)).to_contain_text(re.compile("Racing as .Ada"))

    await crowd.start()
    await at_table(page)
    await play_move(page, "d")
    await line.cut()
    await play_line(page, ["d", "d"])
    board = await shown_board(page)
    await page.reload()
    line.down = False
    await expect(page.locator(DEALT)).to_have_attribute("data-moves", "3")
    await settled(page)
    await page.go_back()
    await button(page, "Back to your race").click()
    await at_table(page)
    assert (page.url, await shown_board(page)) == (crowd.url, board)

    tab = await page.context.new_page()
    await tab.goto(f"{crowd.url}/watch")
    await expect(tab.get_by_role("list", name="This round")).to_contain_text("Ada")
    await tab.goto(crowd.url)
    await expect(heading(page)).to_have_text("You're playing somewhere else")
    await play_move(tab, "d")
    await settled(tab)
    await tab.close()
    await button(page, "Play here").click()
    await expect(page.locator(DEALT)).to_have_attribute("data-moves", "4")
    assert await crowd.standings(server, "away") == [(False,), (False,)]

    await button(page, "Leave").click()
    await button(page, "Leave the event").click()
    await expect(card(page)).to_contain_text("You left this event")
    assert await crowd.standings(server, "away") == [(False,), (True,)]
    await button(page, "Come back in").click()
    await expect(card(page)).to_contain_text("Your run ended on 1 card")
    player = latest(crowd.organiser)["table"][1]["player"]
    await crowd.organise("rename_entrant", player=player, name="Ada L")
    await expect(page.locator(".banner")).to_contain_text(re.compile("event is now .Ada L"))
    await expect(card(page)).to_contain_text(re.compile("Racing as .Ada L"))
    await crowd.organise("remove_entrant", player=player)
    await expect(heading(page)).to_have_text("You are no longer in this event")
    await page.reload()
    await expect(heading(page)).to_have_text("You are no longer in this event")


async def test_a_locked_phone_or_a_lost_server_costs_no_heat(event, visitor, serve, store, clock):
    crowd = await event(1)
    page = await visitor(**TALL_PHONE)
    await page.clock.install()
    line = await Line().tap(page)
    with socket.create_server(("127.0.0.1", 0)) as port:
        async with running_server(port.dup(), clock, redis_url=store.url) as lost:
            await page.goto(f"{lost.url}/e/{crowd.code}")
            await enter(page, "Ada")
            await set_hidden(page, True)
            line.silent = line.sockets[-1]
            await crowd.start()
            await set_hidden(page, False)
            await page.clock.fast_forward("00:10")
            await play_move(page, "d", "tap")
            await settled(page)
        await play_move(page, "d", "tap")
        await serve(listener=port.dup())
    await settled(page)
    await expect(page.locator(DEALT)).to_have_attribute("data-moves", "2")
    await expect(field_line(page)).to_contain_text("1st of 2")


async def test_a_delayed_heat_plays_out_before_the_standings(server, event, visitor, clock):
    crowd = await event(2, boards="delayed")
    page = await visitor(f"{server.url}/watch/{crowd.code}")
    caster = await visitor(f"{crowd.url}/watch#{crowd.keys['caster']}")
    await expect(page.get_by_text("2 in so far")).to_be_visible()
    await crowd.start()
    await expect(page.locator(".board-tile")).to_have_count(2)
    await expect(caster.locator(".board-tile:has(.card[data-pile])")).to_have_count(2)
    assert caster.url == f"{crowd.url}/watch"
    await run_all(crowd.entrants, 4, 2)
    await expect(field_line(page)).to_contain_text("Round 1 of 3 Standings to follow")
    await expect(page.get_by_role("list", name="Standings")).to_have_count(0)
    await audit(page)
    clock.advance(30_000)
    await expect(page.locator(".board-tile-score").filter(has_text="4 / 52")).to_be_visible()
    await expect(page.get_by_role("list", name="Standings")).to_contain_text("2 points")
    assert page.url == f"{crowd.url}/watch"
    await audit(page)
