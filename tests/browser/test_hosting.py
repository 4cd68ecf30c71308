"""A host's controls, and what they do to everyone else's page."""

import re

from playwright.async_api import expect

from tests.browser.steps import (
    Rival,
    at_table,
    button,
    heading,
    open_room,
    race_a_rival,
    rename,
    seats,
    stop,
)
from tests.browser.test_streaming import copied_link, new_tab

CONTROLS = "Host's controls"


def named(page, pattern):
    return page.get_by_role("button", name=re.compile(pattern))


async def test_a_host_without_a_seat_casts_renews_the_key_and_hands_over(server, visitor, guest):
    host = await visitor(server.url)
    code = (await open_room(host)).rsplit("/", 1)[1]
    await button(host, "Just watch").click()
    grace = await guest(server, "Grace")
    owner = (await grace.ask("join", room=code))["host"]
    await expect(host).to_have_url(f"{server.url}/watch/{code}")
    tab = await new_tab(host, host.url)
    await button(tab, CONTROLS).click()
    first = await copied_link(tab, "Caster's link")

    await host.goto(first)
    await expect(host.get_by_text("1 live view open")).to_be_visible()
    await button(host, CONTROLS).click()
    await button(host, "New caster's key").click()
    await button(host, "Make a new key").click()
    await expect(host.get_by_role("dialog")).to_contain_text("There is a new caster's key")
    second = await copied_link(host, "Caster's link")
    assert first != second == await copied_link(tab, "Caster's link")
    await tab.close()
    await host.reload()
    await expect(host.get_by_text("1 live view open")).to_be_visible()
    assert (await grace.ask("ready", ready=False))["host"] == owner

    await button(host, CONTROLS).click()
    await named(host, "Make host: .Grace").click()
    await button(host, "Hand over").click()
    await grace.expect("room", host=grace.player)
    await expect(button(host, CONTROLS)).to_have_count(0)
    await grace.send("hand_over", player=owner)
    await expect(host.get_by_text("You are now the host.")).to_be_visible()
    await expect(button(host, CONTROLS)).to_be_visible()


async def test_a_racing_host_removes_a_spectator_and_changes_hidden_links(server, visitor, guest):
    host = await visitor(server.url)
    old = (await open_room(host)).rsplit("/", 1)[1]
    await button(host, "Hide code").click()
    await Rival.joining(await guest(server, "Grace"), old)
    await button(host, "I'm ready").click()
    pest = await guest(server, "Pest")
    await pest.ask("join", room=old, role="spectator")
    overlay = await visitor(f"{server.url}/overlay/{old}?boards")
    await expect(overlay.locator(".board-tile")).to_have_count(2)
    await overlay.reload()
    await expect(overlay.locator(".board-tile")).to_have_count(2)
    assert old not in overlay.url + await overlay.content()

    await at_table(host)
    await button(host, CONTROLS).click()
    await named(host, "Make host: .Overlay").click()
    await button(host, "Hand over").click()
    await expect(host.get_by_text("You are now the host.").first).to_be_attached()
    await host.keyboard.press("Escape")
    await button(host, CONTROLS).click()
    await named(host, "Remove .Pest").click()
    await button(host, "Remove for good").click()
    await pest.expect("left", reason="removed")
    await button(host, "Change links").click()
    await expect(overlay.get_by_text("The host changed the room's links")).to_be_visible()
    await expect(overlay.locator(".board-tile")).to_have_count(0)
    await expect(host.get_by_role("dialog")).to_contain_text("The room has new links")
    link = await copied_link(host, "Invitation")
    assert link.rsplit("/", 1)[1] not in old + host.url + await host.content()
    await button(host, "Show code").click()
    await expect(host).to_have_url(link)
    await host.reload()
    await at_table(host)


async def test_a_second_sam_keeps_their_seat_and_their_series_score(server, visitor, guest):
    sam = await Rival.hosting(await guest(server, "Sam"), series=2)
    page = await visitor(f"{server.url}/r/{sam.code}")
    await rename(page, "Sam")
    await expect(seats(page).last).to_contain_text("Sam (2)You")
    await button(page, "I'm ready").click()
    await sam.play(45)
    await sam.stop()
    await stop(page)
    await button(page, "Lobby").click()
    score = seats(page).first.get_by_role("img")
    won = await score.get_attribute("aria-label")
    assert won.startswith("1 ")
    await button(page, "Just watch").click()
    await button(page, "Take a seat").click()
    await expect(seats(page).last).to_contain_text("Sam (2)You")
    await expect(score).to_have_accessible_name(won)
    await rename(page, "Samira")
    await expect(seats(page).last).to_contain_text("SamiraYou")
    await expect(heading(page)).to_have_text("Lobby")


async def race_before_a_queue(page, server, guest):
    """Returns the page's rival, who sat down first, and the one person who is waiting."""
    rival = await race_a_rival(page, server, guest)
    await rival.play(0)
    await rival.guest.send("run_queue", on=True)
    await rival.guest.expect("room", queue=[])
    fan = await guest(server, "Fan")
    await fan.ask("join", room=rival.code, role="spectator")
    await fan.send("queue")
    await fan.expect("room", lambda room: room["queue"])
    return rival, fan


async def test_whoever_stays_on_is_not_told_that_a_queue_has_left(server, visitor, guest, clock):
    page = await visitor()
    rival, fan = await race_before_a_queue(page, server, guest)
    await rival.stop()
    await stop(page)
    await expect(heading(page)).to_have_text("It's a draw")
    clock.advance(6_001)
    await fan.expect("room", lambda room: len(room["queue"]) == 2)
    await rival.guest.send("queue", waiting=False)
    await fan.expect("room", lambda room: len(room["queue"]) == 1)
    await rival.guest.send("hand_over", player=fan.room["seats"][0]["player"])
    await expect(button(page, CONTROLS)).to_be_visible()
    await expect(page.locator(".result-news")).to_be_empty()

    await fan.send("queue", waiting=False)
    await expect(page.locator(".result-news")).to_have_text("Everyone else has left.")


async def test_whoever_has_a_seat_kept_is_not_told_to_watch(server, visitor, guest, clock):
    page = await visitor()
    rival, fan = await race_before_a_queue(page, server, guest)
    await rival.play(45)
    await rival.stop()
    await stop(page)
    await expect(button(page, "Rematch")).to_be_visible()
    clock.advance(6_001)
    await expect(page.locator(".result-news")).to_have_text("Stay here to watch the next race.")
    await fan.send("queue", waiting=False)
    await expect(page.locator(".result-news")).to_be_empty()
