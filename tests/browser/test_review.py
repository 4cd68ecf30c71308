"""The review page, on races played through the real server."""

import json
import re
from pathlib import Path

import msgpack
import pytest
from playwright.async_api import expect

from rainbow_engine import Game
from tests.browser.audit import faults_of
from tests.browser.chromium import LAN_NAME, PHONE, PHONE_SIDEWAYS, Visitors
from tests.browser.steps import OVERFLOW, SEED, WINNING_MOVES, at_table, booth, button, heading
from tests.browser.table import expect_board, play_move, settled
from tests.server.test_coaching import line_to_stuck
from tests.support.servers import fetch
from tests.support.waiting import until
from tests.support.wire import start_race

MARKUP = "<img src=x> & co"
STORED = json.loads((Path(__file__).parents[1] / "fixtures/duel.json").read_bytes())
RECORD, ANALYSIS = "**/api/races/*", "**/api/races/*/analysis"


async def race_over(server, guest, seed, lines):
    """Each name plays its line and stops. Returns the record."""
    racers = [await guest(server, name) for name in lines]
    await start_race(*racers, seed=seed)
    for racer, line in zip(racers, lines.values(), strict=True):
        await racer.play(*line)
        if not Game.deal("rainbow", seed).play_all(line).won:
            await racer.send("stop", race=racer.room["race"])
    await racers[-1].expect("room", phase="over")
    return (await fetch(server, f"/api/races/{racers[0].room['race']}")).json()


@pytest.fixture
async def server(serve):
    return await serve(move_burst=1_000)


@pytest.fixture
async def record(server, guest):
    return await race_over(server, guest, SEED, {"Ada": WINNING_MOVES, MARKUP: WINNING_MOVES[:9]})


@pytest.fixture
async def refused_page(browser):
    """A page that will be answered 404 or 503, which Chromium logs whatever the page does."""
    visitors = Visitors(browser)
    yield await visitors.arrive(reduced_motion="reduce")
    await visitors.leave()
    assert [e for e in visitors.errors if not e.startswith("Failed to load resource")] == []


def boards(page):
    return page.get_by_role("img", name=re.compile(r"^\d+ of 52 up"))


async def expect_scores(page, *scores):
    await expect(boards(page)).to_have_count(len(scores))
    for index, score in enumerate(scores):
        await expect(boards(page).nth(index)).to_have_accessible_name(re.compile(f"^{score} of"))


def score_after(moves):
    return Game.deal("rainbow", SEED).play_all(WINNING_MOVES[:moves]).score


async def eventually_copied(page, text):
    await until(
        lambda: page.evaluate("async t => await navigator.clipboard.readText() === t", text)
    )


async def test_a_race_is_stepped_scrubbed_and_played_over_plain_http(server, visitor, record):
    url = f"http://{LAN_NAME}:{server.port}/review/{record['race']}"
    page = await visitor(url, reduced_motion="reduce")
    await expect(heading(page)).to_have_text(re.compile("Ada. won"))
    await expect(page.get_by_role("heading", name="Checked in your browser")).to_be_visible()
    await expect(page.get_by_role("list", name="Places")).to_contain_text(MARKUP)
    await expect_scores(page, 1, 1)

    timeline = page.get_by_role("slider", name="Timeline")
    await button(page, "Next move").click()
    await page.keyboard.press("ArrowRight")
    await expect(timeline).to_have_attribute("aria-valuenow", "2")
    await expect_scores(page, score_after(2), 1)
    await page.keyboard.press("End")
    await expect_scores(page, 52, score_after(9))

    box = await timeline.bounding_box()
    await timeline.hover()
    await page.mouse.down()
    await page.mouse.move(box["x"], box["y"])
    await page.mouse.up()
    await expect_scores(page, 1, 1)
    await page.get_by_label("Speed").select_option("16")
    await timeline.press("Space")
    await expect_scores(page, 52, score_after(9))
    await expect(button(page, "Play")).to_be_visible()

    await button(page, "Solver").click()
    await expect_scores(page, 1)
    await button(page, "Go to the end").click()
    await expect_scores(page, 52)
    assert await faults_of(page) == []


async def test_a_race_is_passed_on_and_tried_again(server, visitor, record):
    url = f"{server.url}/review/{record['race']}"
    page = await visitor(permissions=["clipboard-read", "clipboard-write"])
    sent = []
    page.on("websocket", lambda ws: ws.on("framesent", lambda f: sent.append(msgpack.unpackb(f))))
    await page.goto(url)
    links = {
        "Copy link": url,
        f"ghost of \u2068{MARKUP}": f"{server.url}/ghost/{record['race']}/1",
    }
    for label, link in links.items():
        await page.get_by_role("button", name=label).click()
        await eventually_copied(page, link)
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download the record").click()
    assert json.loads((await (await download.value).path()).read_bytes()) == record

    await button(page, "Try this deal again").click()
    await at_table(page)
    [asked] = [message["settings"] for message in sent if message["type"] == "create"]
    assert asked.items() >= {"variant": "rainbow", "seed": SEED, "undo": True, "seats": 1}.items()


async def test_a_mistake_is_explained_and_played_again_for_practice(server, visitor, guest):
    seed, moves = line_to_stuck()
    race = (await race_over(server, guest, seed, {"Ada": [*moves, "restart"], "Ben": []}))["race"]
    page = await visitor(f"{server.url}/review/{race}", **PHONE, color_scheme="dark")
    [attempt], _ = (await fetch(server, f"/api/races/{race}/analysis")).json()["attempts"]
    lost, better = attempt["mistake"]["move"], attempt["mistake"]["better"]
    before = Game.deal("rainbow", seed).play_all(moves[: lost - 1])
    await expect(page.get_by_text("Chance of winning")).to_be_visible()
    await expect(booth(page, "Where the time went")).to_contain_text("got no card home")
    await page.get_by_role("button", name=f"could not win after move {lost}").tap()
    mistake = booth(page, "Mistake")
    await expect(mistake).to_contain_text(re.compile(rf"Move {lost}.*Played: .*Better: "))
    await expect_board(page, before, ".replay-table .felt")
    await expect(page).to_have_url(f"{server.url}/review/{race}#0/{lost - 1}")
    await page.reload()
    await expect(mistake).to_contain_text(f"Move {lost}")
    await expect(page.locator(".arrows g")).to_have_count(2)
    await expect(page.get_by_role("button", name="Challenge a friend")).to_have_count(1)
    assert await faults_of(page) == []

    await button(page, "Play from here").tap()
    await expect(page).to_have_url(f"{server.url}/review/{race}/0/{lost - 1}")
    await expect_board(page, before)
    await play_move(page, better, "keyboard")
    await settled(page)
    await page.reload()
    await expect_board(page, before.play(better))
    assert await faults_of(page) == []
    await button(page, "Start over").tap()
    await expect_board(page, before)

    await page.go_back()
    await button(page, "See it win").tap()
    await expect_board(page, before.play(better), ".replay-table .felt")
    await page.set_viewport_size(PHONE_SIDEWAYS["viewport"])
    await expect(button(page, "Play")).to_be_in_viewport(ratio=1)
    await expect(boards(page)).to_be_in_viewport(ratio=1)
    assert await page.evaluate(OVERFLOW) == 0


async def test_practice_says_when_it_is_won(server, visitor, record):
    game, played = Game.deal("rainbow", SEED), 0
    while not (game := game.play(WINNING_MOVES[played])).can_finish():
        played += 1
    page = await visitor(f"{server.url}/review/{record['race']}/0/{played}")
    await play_move(page, WINNING_MOVES[played], "keyboard")
    await expect(page.get_by_role("alert")).to_have_text("You won it from here")
    await button(page, "Back to the review").click()
    await expect_scores(page, score_after(played))
    await button(page, "All").click()
    await expect(page).to_have_url(f"{server.url}/review/{record['race']}")


async def test_undo_in_practice_ignores_automatic_moves_of_other_practice(server, visitor, guest):
    moves, deal = ["d", "r>f", "t1>f"], Game.deal("canfield", "2021")
    ada = await guest(server, "Ada")
    await start_race(ada, variant="canfield", seed="2021")
    await ada.play(*moves)
    await ada.send("stop", race=ada.room["race"])
    url = f"{server.url}/review/{(await ada.expect('room', phase='over'))['race']}"
    page = await visitor(f"{url}/0/0")
    await button(page, "Options").click()
    await page.get_by_label("Send safe cards up for me").check()
    await page.keyboard.press("Escape")
    await play_move(page, "d")
    await expect_board(page, deal.play_all(moves))

    await page.goto(f"{url}/0/3")
    await button(page, "Undo").click()
    await expect_board(page, deal.play_all(moves[:2]))


async def test_a_busy_solver_blocks_nothing_and_its_verdict_is_told(server, refused_page):
    page, record = refused_page, STORED
    answer = {"status": 503}
    await page.route(RECORD, lambda route: route.fulfill(json=record | {"solution": None}))
    await page.route(ANALYSIS, lambda route: route.fulfill(**answer))
    await page.goto(f"{server.url}/review/{record['race']}")
    await expect(page.get_by_text("too busy just now")).to_be_visible()
    await expect_scores(page, 1, 1)

    analysis = {"verdict": "unknown", "solution": None, "losing_moves": [None, None]}
    answer = {"json": analysis}
    await expect(page.get_by_text("no proof that there is none")).to_be_visible()
    analysis["verdict"] = "unwinnable"
    await page.reload()
    await expect(page.get_by_text("This deal cannot be won")).to_be_visible()
    await expect(button(page, "Solver")).to_have_count(0)


async def test_a_long_result_fits_the_masthead_of_a_phone(server, visitor):
    page = await visitor(**PHONE | {"viewport": {"width": 390, "height": 720}})
    analysis = {"verdict": "unknown", "solution": None, "losing_moves": [None, None]}
    await page.route(
        RECORD, lambda route: route.fulfill(json=STORED | {"ended_by": "after_finish"})
    )
    await page.route(ANALYSIS, lambda route: route.fulfill(json=analysis))
    await page.goto(f"{server.url}/review/{STORED['race']}")
    result = page.locator(".analysis-result")
    await expect(result).to_contain_text("The last minute")
    masthead = await page.locator(".masthead").bounding_box()
    assert (await result.bounding_box())["height"] <= masthead["height"]


async def test_a_missing_newer_or_tampered_record_says_so(server, refused_page):
    page, record = refused_page, STORED
    await page.goto(f"{server.url}/review/{'0' * 16}")
    await expect(heading(page)).to_have_text("There's no review here")

    served = record | {"format": 2}
    await page.route(RECORD, lambda route: route.fulfill(json=served))
    await button(page, "Try again").click()
    await expect(heading(page)).to_have_text("This record is too new for this page")
    assert await faults_of(page) == []

    served = record | {"seed": "another deal"}
    await button(page, "Reload").click()
    await expect(page.get_by_role("alert")).to_contain_text("fails its check")
    await expect(page.get_by_text("The seed does not match the fingerprint")).to_be_visible()
    await expect(page.get_by_text("Checked in your browser")).to_have_count(0)
    assert await faults_of(page) == []
