"""The chart, the caster's link and the overlay. None of them may cost anyone a seat."""

from playwright.async_api import expect

from tests.browser.steps import (
    Rival,
    at_table,
    booth,
    button,
    choose,
    choose_seed,
    heading,
    open_room,
    seats,
    stop,
)

PAINT = """[document.documentElement, document.body, document.querySelector("main")]
    .map((element) => getComputedStyle(element).backgroundColor)"""


async def copied_link(page, name):
    await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await button(page, f"Copy {name}").click()
    await button(page, f"Copied {name}").wait_for()
    return await page.evaluate("navigator.clipboard.readText()")


async def new_tab(page, url):
    tab = await page.context.new_page()
    await tab.goto(url)
    return tab


async def test_the_casters_link_sees_hidden_boards_and_stays_off_the_screen(server, visitor, guest):
    host = await visitor(server.url)
    code = (await open_room(host)).rsplit("/", 1)[1]
    await choose(host, "Spectators see", "Scores only")
    await button(host, "Hide code").click()
    await button(host, "Links to watch and stream").click()
    link = await copied_link(host, "Caster's link")
    key = link.removeprefix(f"{server.url}/watch/{code}#")
    assert key != link
    assert key not in await host.content()
    await host.keyboard.press("Escape")

    caster = await new_tab(host, link)
    await Rival.joining(await guest(server, "Grace"), code)
    await expect(seats(caster).last).to_contain_text("Grace")
    await button(host, "I'm ready").click()
    await at_table(host)
    await caster.reload()
    await expect(booth(caster, "Grace").locator('.card[data-pile="t1"]')).to_be_attached()
    assert key not in caster.url + await caster.content()
    await host.reload()
    await at_table(host)

    await caster.goto(f"{server.url}/watch/{code}#wrong")
    await expect(caster.get_by_text("That caster's link is not this room's")).to_be_visible()


async def test_the_overlay_is_see_through_live_by_its_key_and_follows_a_rematch(
    server, visitor, guest
):
    host = await visitor(server.url, color_scheme="dark")
    code = (await open_room(host)).rsplit("/", 1)[1]
    await choose_seed(host)
    await choose(host, "Spectators see", "30 s behind")
    await button(host, "Links to watch and stream").click()
    link = await copied_link(host, "Caster's overlay")
    await host.keyboard.press("Escape")
    overlay = await new_tab(host, link)
    await expect(overlay.get_by_text("Up next")).to_be_visible()
    assert set(await overlay.evaluate(PAINT)) == {"rgba(0, 0, 0, 0)"}

    grace = await Rival.joining(await guest(server, "Grace"), code)
    await button(host, "I'm ready").click()
    score = await grace.play(45)
    await expect(seats(overlay).last).to_contain_text(f"{score}/52")
    await grace.stop()
    await stop(host)
    await expect(overlay.get_by_text("Grace\u2069 wins")).to_be_visible()
    await grace.guest.send("rematch")
    await button(host, "Rematch").click()
    await expect(seats(overlay).last).to_contain_text("Reserve 131/52")
    assert overlay.url == link
    assert code not in await overlay.locator("body").inner_text()


async def test_a_spectators_link_asks_before_it_gives_up_a_seat(server, visitor):
    host = await visitor(server.url)
    tab = await new_tab(host, (await open_room(host)).replace("/r/", "/watch/"))
    await expect(heading(tab)).to_have_text("You took a seat in this room")
    await expect(seats(host).first).to_contain_text("You")
    await button(tab, "Give it up and watch").click()
    await expect(tab.get_by_text("2 free seats")).to_be_visible()
    await tab.reload()
    await expect(button(tab, "Take a seat")).to_be_visible()


async def test_a_late_spectators_chart_has_the_whole_race_and_grows(server, visitor, guest):
    grace = await Rival.hosting(await guest(server, "Grace"), seats=1)
    early = await grace.play(40)
    page = await visitor(f"{server.url}/watch/{grace.code}")
    await button(page, "Chart").click()
    chart = page.get_by_role("img", name="Score over time")
    await expect(chart).to_have_accessible_name(f"Score over time: \u2068Grace\u2069 {early}")
    assert (await chart.locator(".score-line").get_attribute("d")).count("V") >= early > 2
    later = await grace.play(15)
    assert later > early
    await expect(chart).to_have_accessible_name(f"Score over time: \u2068Grace\u2069 {later}")
    await button(page, "Chart").click()
    await expect(chart).to_have_count(0)
