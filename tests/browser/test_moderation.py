"""Reporting a name, the operator's page, and what a ban or a closed room looks like."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.steps import OVERFLOW, Rival, at_table, button, heading, race_a_rival, rename
from tests.moderation.steps import SECRET, act, connect, look
from tests.support.wire import Guest

PHONE = {"viewport": {"width": 320, "height": 640}}


@pytest.fixture
async def server(serve):
    return await serve(operator_secret=SECRET, pulse=100)


@pytest.fixture
async def operator(server, cleanup) -> Guest:
    operator = await connect(server, cleanup)
    await act(operator, "sign_in", secret=SECRET)
    return operator


async def report(page, name):
    await button(page, "Report a name").last.click()
    await page.get_by_role("radio", name=name).check()
    await button(page, "Send report").dblclick()
    await expect(page.get_by_text("The name has been reported.")).to_be_visible()
    await expect(button(page, "Send report")).to_have_count(0)


async def reported(operator):
    return {row["name"]: row["reporters"] for row in (await look(operator))["reports"]}


async def sign_in(page, secret=SECRET):
    await page.get_by_label("Operator's secret").fill(secret)
    await button(page, "Sign in").click()


async def show(page, section):
    await page.get_by_role("navigation").get_by_role("button", name=section).click()
    assert await page.evaluate(OVERFLOW) == 0


async def confirm(page, name):
    await button(page.get_by_role("dialog"), name).click()
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_names_are_reported_from_the_home_page_a_profile_and_an_event(
    server, visitor, guest, operator
):
    page = await visitor(server.url, **PHONE)
    await expect(page.get_by_role("button", name="Change your name")).to_be_visible()
    await expect(button(page, "Report a name")).to_have_count(0)

    await Rival.hosting(await guest(server, "Listed"), public=True)
    organiser, entrant = await guest(server), await guest(server, "Entrant")
    await organiser.send("create_event", settings={"name": "Rude Cup", "public": True})
    code = (await organiser.expect("event"))["code"]
    await entrant.send("join_event", event=code, role="racer")
    await entrant.expect("event")
    await page.reload()
    await expect(page.get_by_text("Listed")).to_be_visible()
    await expect(page.get_by_text("Rude Cup")).to_be_visible()
    await report(page, "Listed")
    await report(page, "Rude Cup")
    await page.goto(f"{server.url}/player/{(await guest(server, '<b>Lone</b>')).player}")
    await report(page, "<b>Lone</b>")
    for path in ("/standings", "/watch"):
        await page.goto(f"{server.url}/e/{code}{path}")
        await report(page, "Entrant")
    assert await reported(operator) == {"Listed": 1, "Rude Cup": 1, "<b>Lone</b>": 1, "Entrant": 1}


async def test_a_racer_is_reported_from_the_table_the_stands_tv_and_the_review(
    server, visitor, guest, operator
):
    racer = await visitor(**PHONE)
    rival = await race_a_rival(racer, server, guest, public=True, boards="live")
    await button(racer, "Reactions").click()
    await report(racer, "Grace")
    await rival.play(3)
    for path in (f"watch/{rival.code}", "tv"):
        await report(await visitor(f"{server.url}/{path}", **PHONE), "Grace")
    await rival.stop()
    await act(operator, "close", code=rival.code)
    await expect(racer.get_by_text("The operator has closed this room.")).to_be_visible()
    await report(await visitor(f"{server.url}/review/{rival.race}"), "Grace")
    assert await reported(operator) == {"Grace": 4}


async def test_the_page_is_closed_without_a_secret(serve, visitor):
    page = await visitor(f"{(await serve()).url}/operator")
    await expect(page.get_by_text("This page is closed")).to_be_visible()
    await expect(page.get_by_label("Operator's secret")).to_have_count(0)


async def test_the_operator_signs_in_renames_closes_a_room_and_reads_the_log(
    server, visitor, guest
):
    rude = await guest(server, "<i>Rude</i>")
    code = (await Rival.hosting(rude)).code
    await (await guest(server)).ask("report", player=rude.player)
    page = await visitor(f"{server.url}/operator", **PHONE)
    await sign_in(page, "not the secret")
    await expect(page.get_by_role("alert")).to_have_text("That is not the operator's secret.")
    await expect(page.get_by_role("navigation")).to_have_count(0)
    await sign_in(page)
    await expect(page.get_by_role("listitem")).to_contain_text("<i>Rude</i>")
    await page.reload()
    assert SECRET not in page.url + await page.evaluate("JSON.stringify(localStorage)")

    await button(page, "Rename").click()
    await page.get_by_label("New name").fill("Polite")
    await confirm(page, "Rename")
    rude = await guest(server, token=rude.token)
    assert rude.name == "Polite"
    await rude.ask("join", room=code, role="racer")
    await expect(page.get_by_text("No names have been reported.")).to_be_visible()

    await show(page, "Rooms")
    await expect(page.get_by_role("list", name=code)).to_contain_text("Polite")
    await button(page, "Close room").click()
    await confirm(page, "Close room")
    await rude.expect("left", reason="closed")

    await show(page, "Words")
    await page.get_by_label("Blocked words").fill("Zorblat, quuxify")
    await button(page, "Block").click()
    await expect(page.get_by_role("button", name="zorblat")).to_be_visible()
    assert (await rude.refused("rename", name="Z0rblat"))["reason"] == "name_barred"

    await show(page, "Health")
    await expect(page.get_by_role("listitem")).to_contain_text("connection")
    await show(page, "Log")
    done = ["Blocked 2 words", f"Closed {code}", re.compile("Renamed .Polite")]
    await expect(page.get_by_role("listitem")).to_contain_text(done)

    await button(page, "Sign out").click()
    await page.reload()
    await expect(page.get_by_label("Operator's secret")).to_be_visible()


async def test_a_ban_outlasts_a_reload_a_new_tab_and_a_new_guest_until_it_is_lifted(
    server, visitor
):
    page = await visitor(server.url, **PHONE)
    await rename(page, "Rude")
    await button(page, "Practise alone").click()
    await at_table(page)
    desk = await visitor(f"{server.url}/operator")
    await sign_in(desk)
    await show(desk, "Rooms")
    await button(desk, "Ban").click()
    await desk.get_by_label("For how long").select_option(label="1 hour")
    await confirm(desk, "Ban")

    await expect(heading(page)).to_have_text("You are banned for now")
    await page.reload()
    tab = await page.context.new_page()
    await tab.goto(server.url)
    for each in (page, tab):
        await expect(heading(each)).to_have_text("You are banned for now")
    newcomer = await visitor(server.url)
    await expect(heading(newcomer)).to_have_text("New players must wait")

    # A browser that is itself turned away can still be the operator's.
    await newcomer.goto(f"{server.url}/operator")
    await sign_in(newcomer)
    await show(newcomer, "Bans")
    await button(newcomer, "Lift").click()
    await expect(newcomer.get_by_text("Nobody is banned.")).to_be_visible()
    await expect(tab.get_by_role("button", name="Change your name")).to_contain_text(
        "Rude", timeout=15_000
    )
