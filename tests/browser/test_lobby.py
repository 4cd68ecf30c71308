import re

import pytest
from playwright.async_api import expect

from tests.browser.chromium import LAN_NAME, PHONE
from tests.browser.steps import (
    OVERFLOW,
    Rival,
    at_table,
    button,
    choose,
    code_field,
    heading,
    open_room,
    rename,
    seats,
    set_hidden,
)


async def test_a_code_joins_however_it_is_typed(server, visitor, guest):
    code = (await Rival.hosting(await guest(server, "Grace"))).code
    page = await visitor(server.url)
    for typed in (code.lower(), f" {code[:3]} {code[3:]} ", f"{server.url}/r/{code}?via=chat"):
        await (await code_field(page)).fill(typed)
        await button(page, "Join").click()
        await expect(page.get_by_test_id("code")).to_have_text(code)
        await expect(page).to_have_url(f"{server.url}/r/{code}")
        await page.go_back()


async def test_an_unknown_code_is_explained(server, visitor):
    page = await visitor(f"{server.url}/r/AAAAAA")
    await expect(heading(page)).to_have_text("That room isn't here")
    await button(page, "Go to the home page").click()
    field = await code_field(page)
    await field.fill("aaaaaa")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("No room has that code")
    await expect(field).to_have_value("aaaaaa")


async def test_names_are_text_and_never_break_the_layout(server, visitor):
    page = await visitor(server.url, **PHONE)
    await open_room(page)
    name = seats(page).locator("bdi")
    for typed in ("🌈👩‍👩‍👧 Zoë", "مريم بنت عبد الله", "<img src=x onerror=alert(1)>", "W" * 32):
        await rename(page, typed)
        await expect(name).to_have_text(typed)
        assert await page.evaluate(OVERFLOW) == 0
        await expect(seats(page).get_by_text("Not ready")).to_be_in_viewport(ratio=1)
    await rename(page, "    ")
    await expect(name).to_have_text(re.compile(r"^\w+ \w+$"))

    await page.get_by_role("button", name="Change your name").click()
    await page.get_by_role("textbox", name="Your name").fill("x" * 500)
    await expect(page.get_by_text("at most 32 characters")).to_be_visible()
    await expect(button(page, "Save")).to_be_disabled()


async def test_settings_reach_the_other_racers(server, visitor):
    host = await visitor(server.url)
    friend = await visitor(await open_room(host))
    await expect(seats(friend)).to_have_count(2)
    await expect(friend.get_by_text("Tricky deal", exact=True)).to_be_visible()
    await expect(friend.get_by_text("A hasty first try usually gets stuck")).to_be_visible()
    for setting, choice in {
        "Game": "Rainbow Fan",
        "Deal": "Any shuffle",
        "Seats": "3 racers",
        "Time limit": "5 minutes",
        "Undo and restart": "Not allowed",
        "Spectators see": "Scores only",
        "Who can join": "Anyone",
    }.items():
        await choose(host, setting, choice)
        await expect(friend.get_by_text(choice, exact=True)).to_be_visible()
    await expect(friend.get_by_text("may not be winnable")).to_be_visible()
    await expect(friend.get_by_role("main").get_by_role("combobox")).to_have_count(0)
    await button(host, "Start now").click()
    await at_table(friend)


async def test_ready_is_cleared_while_the_tab_is_hidden(server, visitor):
    host = await visitor(server.url)
    friend = await visitor(await open_room(host))
    await button(host, "I'm ready").click()
    await expect(seats(friend).first).to_contain_text("Ready")
    await set_hidden(host, True)
    await expect(seats(friend).first).to_contain_text("Not ready")


async def test_a_full_room_offers_watching_and_then_a_freed_seat(server, visitor):
    host = await visitor(server.url)
    link = await open_room(host)
    await expect(seats(await visitor(link)).last).to_contain_text("You")
    late = await visitor(link)
    await button(late, "Watch the race").click()
    await expect(late).to_have_url(link.replace("/r/", "/watch/"))
    await button(host, "Just watch").click()
    await button(late, "Take a seat").click()
    await expect(late).to_have_url(link)
    await button(host, "Start now").click()
    await at_table(late)
    await expect(heading(host)).to_have_text("Watching the race")


async def test_a_hidden_code_is_nowhere_on_screen_and_survives_a_reload(server, visitor):
    page = await visitor(server.url)
    code = (await open_room(page)).rsplit("/", 1)[1]
    await button(page, "Hide code").click()
    await expect(page).to_have_url(f"{server.url}/")
    await page.reload()
    await expect(button(page, "Show code")).to_be_visible()
    assert code not in page.url + await page.content()
    await expect(page.get_by_role("img", name="QR code")).to_have_count(0)
    await button(page, "Show code").click()
    await expect(page).to_have_url(f"{server.url}/r/{code}")


@pytest.mark.parametrize(("host", "secure"), [("127.0.0.1", True), (LAN_NAME, False)])
async def test_the_link_is_copied_with_or_without_a_secure_context(server, visitor, host, secure):
    page = await visitor(server.url.replace("127.0.0.1", host))
    assert await page.evaluate("isSecureContext") is secure
    link = await open_room(page)
    await button(page, "Copy link").click()
    await expect(button(page, "Copied")).to_be_visible()
    await page.get_by_role("link", name="Rainbow Race").click()
    field = await code_field(page)
    await field.press("ControlOrMeta+v")
    await expect(field).to_have_value(link)


async def test_a_removed_player_is_told_and_cannot_come_back(server, visitor):
    host = await visitor(server.url)
    link = await open_room(host)
    pest = await visitor(link)
    await host.get_by_role("button", name="Remove").click()
    await button(host, "Remove for good").click()
    await expect(pest.get_by_text("The host removed you")).to_be_visible()
    await expect(host.get_by_text("1 free seat")).to_be_visible()
    for way_in in (link, link.replace("/r/", "/watch/")):
        await pest.goto(way_in)
        await expect(heading(pest)).to_have_text("You can't join that room")


async def test_the_servers_password_is_asked_for_once(serve, visitor):
    server = await serve(create_password="open sesame")
    page = await visitor(server.url)
    await button(page, "Race a bot").click()
    password = page.get_by_role("textbox", name="Password")
    await password.fill("guess")
    await password.press("Enter")
    await expect(page.get_by_text("That isn't the password")).to_be_visible()
    await password.fill("open sesame")
    await password.press("Enter")
    await at_table(page)
    await page.goto(server.url)
    await open_room(page)
