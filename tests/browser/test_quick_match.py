"""The queue belongs to the whole store, so each test leaves it empty."""

import re

from playwright.async_api import expect

from rainbow_engine import Game
from rainbow_race.modes.quick_match.queue import SEEKERS, Place
from tests.browser.audit import faults_of
from tests.browser.chromium import PHONE
from tests.browser.steps import button, heading, match_with, seats, seek_live, set_hidden, stop
from tests.browser.table import play_move
from tests.support.stored_rooms import secret_deal
from tests.support.waiting import until


async def queue_holds(store, count):
    async def it_does():
        places = await store.redis.hvals(SEEKERS)
        return sum(not Place(text).room for text in places) == count

    await until(it_does)


async def test_a_quick_match_is_rated_and_leads_to_the_next(store, serve, visitor, guest):
    server = await serve(first_move=120_000)
    page, grace = await visitor(server.url), await guest(server, "Grace")
    await seek_live(page)
    await match_with(page, grace)
    await expect(seats(page).last).to_contain_text(re.compile("Grace.*1500"))
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"^(9|10):"))
    await play_move(page, "d")
    await grace.play("d")
    await stop(page)
    await grace.play(*await scoring_line(store, grace))
    await grace.send("stop", race=grace.room["race"])

    room = await grace.expect("room", phase="over", winner=grace.player)
    places = page.get_by_role("list", name="Places").get_by_role("listitem")
    [rating] = [seat["rating"] for seat in room["seats"] if seat["player"] != grace.player]
    await expect(places.last).to_contain_text(f"{rating} \N{MINUS SIGN}{1500 - rating}")
    profile = places.first.get_by_role("link", name="Grace")
    await expect(profile).to_have_attribute("href", f"{server.url}/player/{grace.player}")
    await expect(profile).to_have_attribute("target", "_blank")
    await button(page, "Rematch, unrated").click()
    await grace.expect("room", phase="lobby", kind="plain")
    await button(page, "New opponent").click()
    await queue_holds(store, 1)
    await button(page, "Cancel").click()
    await queue_holds(store, 0)


async def scoring_line(store, racer):
    """Takes back a first move, and plays the solution until it scores."""
    seed, solution = await secret_deal(store, racer.room["code"])
    game, line = Game.deal("rainbow", seed), ["undo"]
    for move in solution:
        if game.score > 1:
            break
        game = game.play(move)
        line.append(move)
    return line


async def test_a_search_outlasts_all_but_a_hidden_tab_and_offers_a_recording(
    store, serve, visitor, guest
):
    server = await serve(countdown=60_000, create_password="sesame")
    page, grace = await visitor(**PHONE), await guest(server, "Grace")
    await page.clock.install()
    await page.goto(server.url)
    await seek_live(page)
    await page.get_by_label("Password", exact=True).fill("sesame")
    await button(page, "Continue").tap()
    await queue_holds(store, 1)
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await set_hidden(page, hidden=True)
    await queue_holds(store, 0)
    await set_hidden(page, hidden=False)

    await grace.send("seek", password="sesame")
    await page.get_by_test_id("commitment").wait_for()
    await grace.ask("leave")
    await expect(page.get_by_text("Your opponent left")).to_be_visible()
    await queue_holds(store, 1)
    await page.clock.run_for(1)
    await page.clock.fast_forward(10_000)
    await expect(button(page, "Start a recorded match")).to_be_in_viewport(ratio=1)
    await queue_holds(store, 1)
    await button(page, "Start a recorded match").tap()
    await expect(page.get_by_text("You go first.")).to_be_visible()
    await queue_holds(store, 0)


async def test_a_search_goes_on_after_a_reconnect(store, server, visitor, guest):
    page, lines = await visitor(), []

    def connect(line):
        line.connect_to_server()
        lines.append(line)

    await page.route_web_socket("**/ws", connect)
    await page.goto(server.url)
    await seek_live(page)
    await queue_holds(store, 1)
    await lines[0].close(code=1012)
    await until(lambda: len(lines) == 2)
    await match_with(page, await guest(server))


async def test_a_racer_who_makes_no_move_is_warned_and_then_waits(serve, visitor, guest, clock):
    server = await serve(first_move=10_000)
    page, grace = await visitor(server.url, **PHONE), await guest(server, "Grace")
    await seek_live(page)
    await grace.send("seek")
    await expect(page.get_by_text("Make a move")).to_be_visible()
    clock.advance(10_000)
    await expect(heading(page)).to_have_text("Called off")
    await expect(page.get_by_text("You made no move in time")).to_be_visible()
    assert await faults_of(page) == []
    await button(page, "New opponent").tap()
    await expect(heading(page)).to_have_text("A short wait")
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"^(0:[3-5]\d|1:00)"))
    assert await faults_of(page) == []


async def test_back_from_a_search_leads_home_and_out_of_the_queue(store, server, visitor):
    page = await visitor(server.url)
    await seek_live(page)
    await until(lambda: store.redis.exists(SEEKERS))
    await page.go_back()
    await expect(button(page, "Practise alone")).to_be_visible()

    async def nobody_seeks():
        return not await store.redis.exists(SEEKERS)

    await until(nobody_seeks)
