"""An event's form, console, projector and standings. The entrants are on bare sockets."""

import asyncio
import csv
import re
from functools import partial

import pytest
from playwright.async_api import expect

from tests.browser.audit import faults_of
from tests.browser.chromium import PHONE
from tests.browser.steps import at_table, button, heading, stop
from tests.browser.table import play_move
from tests.browser.test_connection import Line
from tests.events.steps import SEED, Crowd, dealt, latest, line_to, run_to

WALL = {"viewport": {"width": 1024, "height": 768}}
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
SCROLLS = "document.documentElement.scrollHeight > innerHeight"


@pytest.fixture
async def server(serve):
    return await serve(moves_per_second=10_000, move_burst=10_000)


def field(page, label):
    return page.get_by_label(label, exact=True)


def items(page, name):
    return page.get_by_role("list", name=name).get_by_role("listitem")


async def follow(page, link):
    """Returns the tab that the link opens."""
    async with page.context.expect_page() as opened:
        await page.get_by_role("link", name=link).click()
    return await opened.value


async def confirm(page, asking, answer):
    await page.get_by_role("button", name=asking).click()
    await button(page.get_by_role("dialog"), answer).click()


async def rows_saved_by(page, control):
    async with page.expect_download() as download:
        await control.click()
    text = (await (await download.value).path()).read_text("utf-8-sig")
    return list(csv.DictReader(text.splitlines()))


async def crowd_at(page, server, guest):
    """The crowd for the event that this page has just made."""
    crowd = Crowd(None, partial(guest, server))
    crowd.code = await page.get_by_test_id("code").inner_text()
    return crowd


async def audit(*pages):
    for page in pages:
        assert await faults_of(page) == []


async def test_a_class_from_the_home_page_to_the_spreadsheet(server, guest, visitor):
    page = await visitor(server.url, **PHONE)
    await page.get_by_role("link", name="Run an event").click()
    await field(page, "Name").fill("9B")
    await page.get_by_text("More", exact=True).click()
    await field(page, "Deals").select_option(label="My own seeds")
    await field(page, "Seeds").fill(f"{SEED}\n{SEED}")
    await page.reload()
    await button(page, "Create the event").click()
    await expect(page.get_by_role("alert")).to_contain_text("3 rounds and 2 seeds")
    await expect(field(page, "Seeds")).to_be_focused()
    await audit(page)
    await field(page, "Rounds").select_option("2")
    await button(page, "Create the event").dblclick()
    await expect(heading(page)).to_have_text("9B")
    await expect(button(page, "Start round 1")).to_be_disabled()

    crowd = await crowd_at(page, server, guest)
    wall = await follow(page, "Open the projector")
    await wall.set_viewport_size(WALL["viewport"])
    await expect(wall.get_by_test_id("code")).to_have_text(crowd.code)
    names = ("=1+1", "محمد عبد الرحمن", "W" * 32, "Intruder")
    formula, arabic, wide, intruder = [await crowd.enter(name) for name in names]
    await expect(items(wall, "4 entrants")).to_have_text(list(names))
    await audit(page, wall)
    await confirm(page, re.compile("Remove .Intruder"), "Remove")
    await intruder.expect("left", reason="removed")
    await page.get_by_role("button", name=re.compile("Rename .WWW")).click()
    await field(page, "Name in this event").fill("Walt")
    await button(page, "Save").click()
    await button(page, "Close entry").click()
    await expect(items(wall, "3 entrants")).to_have_text([*names[:2], "Walt"])
    await expect(wall.get_by_text("Entry is closed")).to_be_visible()

    racers = (formula, arabic, wide)
    await button(page, "Start round 1").dblclick()
    await asyncio.gather(*map(dealt, racers))
    await run_to(formula, 4)
    await run_to(arabic, 2)
    await wide.play("d")
    leaders = [re.compile(r"=1\+1Stopped4$"), re.compile("Stopped2$"), "3Walt1"]
    await expect(items(wall, "Leaders")).to_have_text(leaders)
    await expect(wall.locator(".card")).to_have_count(0)
    await audit(page, wall)
    await confirm(page, "End the round", "Yes, end the round")
    await expect(items(wall, "Standings").first).to_have_text("1=1+1+33")

    await page.reload()
    await button(page, "Start round 2").click()
    await asyncio.gather(*map(dealt, racers))
    for racer, score in zip(racers, (None, 3, 2), strict=True):
        await run_to(racer, score)
    for each in (wall, page):
        await expect(items(each, "Podium")).to_contain_text([names[1], "=1+1", "Walt"])
    await audit(wall)
    own = await rows_saved_by(page, button(page, "CSV"))
    assert [row["own_name"] for row in own] == [names[1], "'=1+1", "W" * 32]

    reader = await visitor(f"{server.url}/e/{crowd.code}/standings", **PHONE)
    await expect(items(reader, "Standings")).to_contain_text(["4 points", "Did not race", "Walt"])
    await audit(reader)
    public = await rows_saved_by(reader, reader.get_by_role("link", name="Download CSV"))
    assert public == [{k: v for k, v in row.items() if k != "own_name"} for row in own]
    review = await follow(reader, re.compile("Review of .Walt.*Round 2"))
    await expect(heading(review)).to_contain_text(names[1])

    await page.get_by_role("link", name="Run another event").click()
    await expect(page.get_by_role("navigation").get_by_role("link")).to_have_text(["9B"])
    await page.get_by_role("link", name="9B").click()
    await expect(page.get_by_text("The event is over")).to_be_visible()


async def test_a_scheduled_cup_starts_by_itself_for_two_organisers(serve, guest, visitor, clock):
    server = await serve(create_password="sesame")
    page = await visitor(f"{server.url}/events", timezone_id="Asia/Kolkata", **CLIPBOARD)
    await page.get_by_role("radio", name="Cup").check()
    await page.get_by_text("More", exact=True).click()
    await field(page, "Deals").select_option("easy")
    await field(page, "Who can join").select_option(label="Anyone")
    await field(page, "First round").select_option(label="At a set time")
    await button(page, "Create the event").click()
    await page.get_by_role("textbox", name="Password").fill("sesame")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text(re.compile(r"starts by itself in \d\d:\d\d"))).to_be_visible()
    crowd = await crowd_at(page, server, guest)
    await button(page, "Change settings").click()
    await field(page, "Name").fill("Sunday Cup")
    await field(page, "Rounds").select_option("1")
    await button(page, "Save").click()
    await expect(page.get_by_role("alert")).to_have_text("A knockout needs at least 2 rounds.")
    await audit(page)
    await field(page, "Rounds").select_option("3")
    await button(page, "Save").click()
    await expect(page.get_by_role("dialog")).to_have_count(0)

    second = await visitor(**PHONE)
    line = await Line().tap(second)
    await second.goto(server.url)
    await expect(second.get_by_role("link", name="Sunday Cup")).to_contain_text("Starts")
    await audit(second)
    await page.get_by_role("button", name="Copy Organiser's link").click()
    link = await page.evaluate("navigator.clipboard.readText()")
    await second.goto(link)
    await expect(button(second, "Pause")).to_be_visible()
    assert second.url == page.url

    await button(page, "Race too").click()
    wall = await follow(page, "Open the projector")
    for number in range(3):
        await crowd.enter(f"Racer {number}")
    await expect(wall.get_by_role("timer")).to_contain_text("Starts in")
    await expect(wall.get_by_text("3 of 4 go through")).to_be_visible()
    key = link.partition("#")[2]
    for each in (page, wall):
        assert key not in await each.content()

    await button(second, "Change settings").click()
    await field(second, "Name").fill("Too late")
    start = latest(crowd.entrants[0])["next_at"]
    clock.advance(start - server.app.store.now())
    await at_table(page)
    await play_move(page, "d")
    await stop(page)
    await button(second, "Save").click()
    await expect(second.get_by_role("dialog").get_by_role("alert")).to_contain_text("first round")
    await expect(field(second, "Name")).to_have_value("Too late")
    await second.keyboard.press("Escape")
    await line.cut()
    await button(second, "Pause after this round").click()
    await expect(second.get_by_text("Waiting for the server")).to_be_visible()
    line.down = False
    await expect(page.get_by_text("Paused. The next round waits for you.")).to_be_visible()
    await dealt(crowd.entrants[0])
    await crowd.entrants[0].play("d")
    await confirm(second, "End the round", "Yes, end the round")
    await expect(items(wall, "Standings")).to_contain_text(["Through", "Through", "Out", "Out"])
    await expect(wall.get_by_text("Paused")).to_be_visible()
    await audit(wall)

    await confirm(page, "New secret links", "Make new links")
    await expect(button(second, "Resume")).to_have_count(0)
    await confirm(page, "End the event", "Yes, end the event")
    await expect(wall.get_by_role("list", name="Podium")).to_be_visible()


async def test_a_projector_is_fetched_on_demand_and_fits_a_crowd(server, guest, visitor):
    crowd = Crowd(await guest(server), partial(guest, server))
    await crowd.create({"name": "W" * 60, "format": "knockout", "seeds": [SEED] * 3})
    for number in range(60):
        await crowd.enter(f"{number} {'W' * (number % 29)}".strip())
    wall, fetched = await visitor(**WALL), []

    async def damage_the_first(route):
        fetched.append(route.request.url)
        if len(fetched) == 1:
            await route.fulfill(content_type="text/javascript", body="{")
        else:
            await route.continue_()

    await wall.route(re.compile(r"assets/part-.*\.js"), damage_the_first)
    await wall.goto(server.url)
    await expect(wall.get_by_role("link", name="Run an event")).to_be_visible()
    assert fetched == []
    await wall.goto(f"{server.url}/e/{crowd.code}/projector")
    await expect(wall.get_by_text("This page did not load")).to_be_visible()
    await expect(items(wall, "60 entrants").last).to_have_text("and 36 more")
    await audit(wall)

    await crowd.start()
    await asyncio.gather(*(racer.play(*line_to(2)) for racer in crowd.entrants))
    await expect(items(wall, "Leaders")).to_have_count(10)
    await crowd.organise("end_round", round=1)
    await expect(items(wall, "Also through")).to_have_count(1)
    await audit(wall)
    assert not await wall.evaluate(SCROLLS)
