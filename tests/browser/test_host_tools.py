"""What a teacher or a streamer does with a room: names, seats, a watch-only link and a queue."""

import re

from playwright.async_api import expect

from tests.browser.audit import faults_of
from tests.browser.chromium import PHONE
from tests.browser.steps import Rival, at_table, button, heading, open_room, rename, seats, stop
from tests.browser.test_hosting import CONTROLS, named
from tests.browser.test_streaming import copied_link, new_tab
from tests.hosting.test_queue import TO_FIRST_CARD


def switch(page, name):
    return page.get_by_role("switch", name=name)


def queue(page):
    return page.get_by_role("list", name="Queue for seats").get_by_role("listitem")


async def arrive(visitor, server, name, **device):
    page = await visitor(server.url, **device)
    await rename(page, name)
    await expect(page.get_by_text(name)).to_be_visible()
    return page


async def test_a_teacher_hides_a_name_mid_race_makes_up_the_rest_and_unseats(server, visitor):
    host = await arrive(visitor, server, "Ms Reed", **PHONE)
    pupil = await arrive(visitor, server, "Smelly Reed")
    link = await open_room(host)
    await pupil.goto(link)
    overlay = await visitor(link.replace("/r/", "/overlay/"))
    await expect(seats(host).get_by_role("link")).to_have_count(2)
    for page in (host, pupil):
        await button(page, "I'm ready").click()
    await at_table(host)
    await expect(overlay.get_by_text("Smelly Reed").first).to_be_visible()

    await button(host, CONTROLS).tap()
    await named(host, "Hide name: .Smelly").dblclick()
    await expect(pupil.get_by_text("The host has given you a made-up name")).to_be_visible()
    await expect(named(host, "Show name")).to_have_count(1)
    assert await faults_of(host) == []
    await host.reload()
    await at_table(host)
    for page in (host, overlay):
        await expect(page.locator("body")).not_to_contain_text("Smelly")
    for page in (pupil, host):
        await stop(page)
    await expect(host.get_by_role("list", name="Places").get_by_role("link")).to_have_count(1)

    await button(host, CONTROLS).tap()
    await switch(host, "Made-up names").dblclick()
    await expect(overlay.locator("body")).not_to_contain_text("Reed")
    await expect(switch(host, "Made-up names")).to_be_checked()
    await named(host, "Unseat").dblclick()
    await expect(pupil.get_by_text("The host freed your seat.")).to_be_visible()
    await expect(pupil).to_have_url(link.replace("/r/", "/watch/"))
    await pupil.reload()
    await button(pupil, "Take a seat").click()
    await expect(seats(pupil)).to_have_count(2)
    await expect(pupil.locator("main")).not_to_contain_text("Reed")

    await host.keyboard.press("Escape")
    await button(host, "Lobby").tap()
    await named(host, "^Remove").tap()
    await expect(button(host, "Remove for good")).to_be_visible()
    assert await faults_of(host) == []
    await button(host, "Just unseat").tap()
    await expect(button(pupil, "Take a seat")).to_be_visible()


async def test_a_watch_only_link_gives_no_seat_and_costs_the_host_none(server, visitor):
    host = await visitor(server.url)
    code = (await open_room(host)).rsplit("/", 1)[1]
    await button(host, CONTROLS).click()
    await button(host, "Make link").dblclick()
    link = await copied_link(host, "Watch-only link")
    assert code not in link + await copied_link(host, "Overlay")
    assert await faults_of(host) == []

    tab = await new_tab(host, link)
    await expect(seats(tab).first).to_contain_text("Host")
    await tab.reload()
    viewer = await visitor(link.replace("/watch/", "/r/"), **PHONE)
    for page in (tab, viewer):
        await expect(seats(page).last).to_contain_text("1 free seat")
        await expect(page).to_have_url(link)
        await expect(button(page, "Take a seat")).to_have_count(0)
        assert code not in await page.content()
    assert await faults_of(viewer) == []
    await expect(host.get_by_text("Came by the watch-only link")).to_have_count(2)
    await expect(named(host, "Make host")).to_have_count(0)

    await button(host, "End this link").click()
    await button(host.get_by_role("dialog", name="End the watch-only"), "End this link").click()
    await expect(heading(viewer)).to_have_text("That link has ended")
    await expect(button(host, "Make link")).to_be_visible()
    await host.keyboard.press("Escape")
    await expect(button(host, "I'm ready")).to_be_visible()


async def test_a_queue_turns_over_through_a_reload_a_missed_turn_and_the_hosts_leaving(
    server, visitor, guest, clock
):
    champion = await guest(server, "Grace")
    rival = await Rival.hosting(champion)
    link = f"{server.url}/r/{rival.code}"
    host = await arrive(visitor, server, "Streamer")
    await host.goto(link)
    room = await champion.expect("room", lambda room: len(room["seats"]) == 2)
    await champion.ask("hand_over", player=room["seats"][1]["player"])
    await button(host, CONTROLS).click()
    await switch(host, "Winner stays on").click()
    await expect(switch(host, "Winner stays on")).to_be_checked()
    await host.keyboard.press("Escape")

    fan = await arrive(visitor, server, "Fan", **PHONE)
    await fan.goto(link)
    await expect(queue(host)).to_have_text(["Fan"])
    await fan.reload()
    await expect(queue(fan)).to_have_text(["FanYou"])
    assert await faults_of(fan) == []
    await button(host, "I'm ready").click()
    await at_table(host)
    await expect(fan.get_by_text("You are number 1 in the queue.")).to_be_visible()
    await button(fan, "Leave the queue").dblclick()
    await expect(fan.get_by_text("Nobody is waiting for a seat.")).to_be_visible()
    assert await faults_of(fan) == []
    await button(fan, "Join the queue").dblclick()
    await expect(fan.get_by_text("You are number 1 in the queue.")).to_be_visible()

    await champion.sync()
    await champion.play(*TO_FIRST_CARD)
    await champion.ask("stop", race=champion.room["race"])
    await stop(host)
    await expect(host.get_by_text(re.compile("Next: .?Fan"))).to_be_visible()
    clock.advance(6_001)
    await expect(host.get_by_text("Someone else has a turn now.")).to_be_visible()
    await expect(host.get_by_text("You are number 2 in the queue.")).to_be_visible()
    assert await faults_of(host) == []
    await fan.reload()
    turn = fan.get_by_role("dialog", name="It's your turn")
    await expect(turn).to_be_visible()
    assert await faults_of(fan) == []

    clock.advance(30_001)
    await expect(fan.get_by_text("You're no longer in the queue.")).to_be_visible()
    await button(fan, "Join the queue").tap()
    await button(host.get_by_role("dialog"), "Take a seat").dblclick()
    await expect(button(host, "I'm ready")).to_be_visible()
    await expect(queue(host)).to_have_text(["Fan"])
    await button(host, CONTROLS).click()
    await expect(named(host, "Take out of queue: .Fan")).to_be_visible()
    assert await faults_of(host) == []
    await host.keyboard.press("Escape")
    await host.get_by_role("link", name="Rainbow Race").click()
    await button(turn, "Take a seat").tap()
    await expect(seats(fan)).to_contain_text([re.compile("Grace.*Host"), "Fan"])
