"""A race in Safari's engine: WebKitGTK's MiniBrowser, on a virtual screen."""

import asyncio
import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium.webdriver import ActionChains, Keys, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By

from scripts.needs import program
from tests.browser.chromium import PATIENCE_MS, built_client
from tests.browser.steps import Rival
from tests.browser.test_table_wins import line_to_finish
from tests.browser.webdriver import UNCOVERED, play_by_mouse, press, until
from tests.support.vectors import winning_game

VARIANT = "canfield"
"""Its winning line is the shortest."""
SEED, WINNING_MOVES = winning_game(VARIANT)
OPEN_DIALOGS = "() => [document.querySelectorAll('dialog[open]').length]"
CLOSED = "() => !document.querySelector('dialog')"


@contextmanager
def virtual_screen():
    """Yields its DISPLAY. Xvfb chooses a free number, and writes it once it is ready."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@pytest.fixture
def webkit(monkeypatch, tmp_path):
    built_client()
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    # With no graphics card, drawing animations is most of what the test would cost.
    (tmp_path / "gtk-3.0").mkdir()
    (tmp_path / "gtk-3.0/settings.ini").write_text("[Settings]\ngtk-enable-animations=0\n")
    with virtual_screen() as display:
        settings = {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            **{f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "CACHE", "DATA")},
        }
        service = WebKitGTKService(str(program("WebKitWebDriver")), env=os.environ | settings)
        with WebKitGTK(WebKitGTKOptions(), service) as driver:
            driver.implicitly_wait(PATIENCE_MS / 1000)
            yield driver


def drag(driver, start, end):
    until(driver, UNCOVERED)
    actions = ActionChains(driver, duration=0)
    mouse = actions.w3c_actions.pointer_action
    mouse.move_to_location(*start).pointer_down().move_to_location(*end).pointer_up()
    actions.perform()


def open_and_close_a_sheet(driver):
    press(driver, "Join by code")
    box = driver.find_element(By.CSS_SELECTOR, "dialog[open]").rect
    padding, outside = (box["x"] + 8, box["y"] + box["height"] / 2), (3, 3)
    drag(driver, padding, padding)
    drag(driver, padding, outside)
    assert until(driver, OPEN_DIALOGS) == [1]
    drag(driver, outside, outside)
    until(driver, CLOSED)

    press(driver, "Join by code")
    driver.find_element(By.CSS_SELECTOR, "dialog[open] input").send_keys(Keys.ESCAPE)
    until(driver, CLOSED)
    press(driver, "Join by code")
    press(driver, "Close")
    until(driver, CLOSED)


def race(driver, home, code):
    driver.get(home)
    open_and_close_a_sheet(driver)
    press(driver, "Join by code")
    driver.find_element(By.CSS_SELECTOR, "dialog[open] input").send_keys(code, Keys.ENTER)
    press(driver, "Skip")
    press(driver, "I'm ready")
    press(driver, "Rules")
    driver.find_element(By.CSS_SELECTOR, "dialog[open]")
    drag(driver, (3, 3), (3, 3))
    until(driver, CLOSED)

    first, *rest = line_to_finish(VARIANT, SEED, WINNING_MOVES)
    play_by_mouse(driver, first)
    driver.find_element(By.CSS_SELECTOR, '.felt[data-unacknowledged="0"]')
    # As Safari does after a week. Only the cookie then says whose seat this is.
    driver.execute_script("localStorage.clear()")
    driver.refresh()
    for move in rest:
        play_by_mouse(driver, move)


@pytest.mark.timeout(400)
async def test_dialogs_close_and_a_whole_race_is_won_in_webkit(server, guest, webkit):
    rival = await Rival.hosting(await guest(server, "Grace"), seed=SEED, variant=VARIANT)
    # The server shares this thread's event loop, and Selenium blocks.
    await asyncio.to_thread(race, webkit, server.url, rival.code)
    await rival.stop()
    room = await rival.guest.expect("room", phase="over")
    assert room["outcome"] == "finished"
    assert room["winner"] != rival.guest.player
    await asyncio.to_thread(webkit.find_element, By.XPATH, '//h1[.="You win!"]')
