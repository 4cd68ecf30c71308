"""A race in the other browser engine. Playwright drives only its own build, so this is Selenium."""

import asyncio

import pytest
from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService
from selenium.webdriver.common.by import By

from scripts.needs import program
from tests.browser.chromium import PATIENCE_MS, built_client
from tests.browser.steps import SEED, WINNING_MOVES, Rival
from tests.browser.test_table_wins import line_to_finish
from tests.browser.webdriver import play_by_mouse, press

OPENING, ENDING = 12, 5


@pytest.fixture
async def firefox(monkeypatch):
    built_client()
    options = FirefoxOptions()
    options.binary_location = str(program("firefox"))
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    # Selenium would send even its calls to geckodriver through a proxy set in the environment.
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    driver = await asyncio.to_thread(Firefox, options, FirefoxService(str(program("geckodriver"))))
    yield driver
    await asyncio.to_thread(driver.quit)


def open_race(driver, link):
    """Returns the player's token, having made the first moves and gone away."""
    driver.implicitly_wait(PATIENCE_MS / 1000)
    driver.get(link)
    press(driver, "Skip")
    press(driver, "I'm ready")
    for move in WINNING_MOVES[:OPENING]:
        play_by_mouse(driver, move)
    driver.find_element(By.CSS_SELECTOR, '.felt[data-unacknowledged="0"]')
    token = driver.execute_script("return localStorage.getItem('rainbow.token')")
    driver.get("about:blank")
    return token


def win(driver, link, moves):
    driver.get(link)
    for move in moves:
        play_by_mouse(driver, move)
    driver.find_element(By.XPATH, '//*[.="You win!"]')


async def test_a_race_is_joined_played_resumed_and_won_in_firefox(serve, guest, firefox):
    server = await serve(move_burst=500)
    rival = await Rival.hosting(await guest(server, "Grace"))
    link = f"{server.url}/r/{rival.code}"
    line = line_to_finish("rainbow", SEED, WINNING_MOVES)
    # The server shares this thread's event loop, and Selenium blocks.
    token = await asyncio.to_thread(open_race, firefox, link)

    # A bare socket plays the middle game, where every move would be more of the same.
    racer = await guest(server, token=token)
    await racer.ask("join", room=rival.code, role="racer")
    racer.n = OPENING
    await racer.play(*line[OPENING:-ENDING])
    await rival.stop()

    await asyncio.to_thread(win, firefox, link, line[-ENDING:])
    room = await rival.guest.expect("room", phase="over")
    assert (room["winner"], room["outcome"]) == (racer.player, "finished")
