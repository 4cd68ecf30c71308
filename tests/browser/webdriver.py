"""Playing the table through Selenium, whose calls block: run them in a thread."""

from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.chromium import PATIENCE_MS
from tests.browser.table import checked, move_parts
from tests.browser.table_scripts import AIM, PLAYED

# For a moment after a tap, the page covers its place against a second one.
UNCOVERED = "() => !document.querySelector('.tap-cover')"


def until(driver, function, argument=None, failure=""):
    wait = WebDriverWait(driver, PATIENCE_MS / 1000, poll_frequency=0.02)
    script = f"return ({function})(arguments[0])"
    return wait.until(lambda _: driver.execute_script(script, argument), failure or function)


def press(driver, name):
    until(driver, UNCOVERED)
    named = f'normalize-space()="{name}" or @aria-label="{name}"'
    driver.find_element(By.XPATH, f"//button[{named}]").click()


def play_by_mouse(driver, move):
    aim = checked(move, until(driver, AIM, move_parts(move), f"Never ready for {move}."))
    actions = ActionChains(driver, duration=0)
    mouse = actions.w3c_actions.pointer_action
    mouse.move_to_location(*aim["start"]).pointer_down()
    if aim["target"]:
        mouse.move_to_location(*aim["end"])
    mouse.pointer_up()
    actions.perform()
    missed = f"The table did not take {move} as move {aim['moves'] + 1}."
    checked(move, until(driver, PLAYED, aim, missed))
