"""Playing the table through Selenium, whose calls block: run them in a thread."""

from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.chromium import PATIENCE_MS
from tests.browser.table import PLAYED, POINT, READY, move_parts


def until(driver, function, argument=None):
    wait = WebDriverWait(driver, PATIENCE_MS / 1000, poll_frequency=0.02)
    script = f"return ({function})(arguments[0])"
    return wait.until(lambda _: driver.execute_script(script, argument))


def play_by_mouse(driver, move):
    moves = until(driver, READY, move != "d")["moves"]
    source, target, cards = move_parts(move)
    actions = ActionChains(driver, duration=0)
    mouse = actions.w3c_actions.pointer_action
    mouse.move_to_location(*until(driver, POINT, ["s" if move == "d" else source, cards]))
    mouse.pointer_down()
    if target:
        mouse.move_to_location(*until(driver, POINT, ["fH" if target == "f" else target, 1]))
    mouse.pointer_up()
    actions.perform()
    until(driver, PLAYED, moves)
