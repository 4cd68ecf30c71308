"""The installed app: its service worker, and practice with no network."""

import re
import shutil
import socket
import struct

import pytest
from playwright.async_api import expect

from rainbow_engine import Game
from scripts.practice_deals import listed_seeds, winning_line
from tests.browser.audit import faults_of
from tests.browser.chromium import LAN_NAME, PHONE, Visitors, built_client
from tests.browser.steps import SEED, Rival, at_table, button, heading, race_a_rival
from tests.browser.table import expect_board, play_line, play_move, settled
from tests.support.reverse_proxy import BAD_GATEWAY, HALF_A_PAGE, SILENCE, ReverseProxy
from tests.support.servers import fetch, running_server
from tests.support.waiting import until

KEPT = """async (home) => {
  const cache = await caches.open(`rainbow-race ${home}`);
  return (await cache.keys()).map(({ url }) => url.slice(home.length));
}"""
STORED = "Object.fromEntries(['token', 'seats'].map((it) => [it, localStorage[`rainbow.${it}`]]))"
FRAME = "(src) => document.body.append(Object.assign(document.createElement(`iframe`), { src }))"


@pytest.fixture
async def installer(browser, cleanup):
    """A `visitor` whose browser allows service workers, and may log requests that failed."""
    visitors = Visitors(browser)
    yield lambda url=None, **options: visitors.arrive(url, service_workers="allow", **options)
    await visitors.leave()
    assert [it for it in visitors.errors if not re.search("Failed to load|Manifest", it)] == []


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


async def until_kept(page, home, lacking=None):
    """Returns the cache's files once it has the page, and no longer has that file."""

    async def whole():
        kept = await page.evaluate(KEPT, home)
        return "" in kept and lacking not in kept

    await until(whole)
    return set(await page.evaluate(KEPT, home)) - {""}


async def empty_the_http_cache(page):
    await (await page.context.new_cdp_session(page)).send("Network.clearBrowserCache")


def deal(variant, number=0):
    return Game.deal(variant, listed_seeds()[variant][number])


@pytest.mark.timeout(240)
async def test_a_phone_with_no_network_opens_the_app_and_wins(installer, store):
    async with running_server(redis_url=store.url) as server:
        page = await installer(server.url, **PHONE)
        await until_kept(page, f"{server.url}/")
        devtools = await page.context.new_cdp_session(page)
        assert (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"] == []
        found = await devtools.send("Page.getAppManifest")
        manifest = found["manifest"]
        assert (found["errors"], manifest["display"]) == ([], "kStandalone")
        icons = (await fetch(server, "/manifest.webmanifest")).json()["icons"]
        assert {it["sizes"] for it in icons} == {"192x192", "512x512"}
        for icon in icons:
            size = struct.unpack(">II", (await fetch(server, f"/{icon['src']}")).body[16:24])
            assert "{}x{}".format(*size) == icon["sizes"]
        await empty_the_http_cache(page)
        await page.close()
    await page.context.set_offline(True)

    page = await page.context.new_page()
    await page.goto(manifest["startUrl"])
    await expect(page.get_by_text("The server can't be reached")).to_be_visible()
    await expect(button(page, "Race now")).to_be_hidden()
    assert await faults_of(page) == []
    await button(page, "Practise offline").tap()
    await expect(page.get_by_text("Rainbow · 1 of 52 · not rated")).to_be_visible()
    await expect(button(page, "Hint")).to_have_count(0)
    for variant, name in (("canfield", "Canfield"), ("rainbow-fan", "Rainbow Fan")):
        await button(page, "New deal").tap()
        await button(page, name).tap()
        await play_move(page, "d", "tap")
        await expect_board(page, deal(variant).play("d"))
    await play_line(page, ["d", "undo", "restart"], "tap")
    await expect_board(page, deal("rainbow-fan"))

    line = winning_line("rainbow-fan", listed_seeds()["rainbow-fan"][0])
    await play_line(page, line[:12], "touch")
    await settled(page)
    other_tab = await page.context.new_page()
    await other_tab.goto(page.url)
    await expect_board(other_tab, deal("rainbow-fan").play_all(line[:12]))
    await button(other_tab, "New deal").tap()
    await button(other_tab, "Rainbow").tap()
    await expect_board(other_tab, deal("rainbow", 1))
    await other_tab.close()
    await page.reload()
    await expect_board(page, deal("rainbow-fan").play_all(line[:12]))
    await play_line(page, line[12:], "keyboard")
    await expect(page.get_by_role("alert")).to_have_text("You won Rainbow Fan · not rated")
    assert await faults_of(page) == []


async def test_offline_play_is_in_a_language_that_was_kept(installer, network):
    page, home = await installer(f"{network.url}/?lang=de"), f"{network.url}/"
    await until_kept(page, home)
    await empty_the_http_cache(page)
    network.cut()
    # This tab knows nothing of the link, and its browser asks for English, which was never fetched.
    page = await page.context.new_page()
    await page.goto(home)
    await button(page, "Offline üben").click()
    await expect(page.get_by_text("1 von 52 · ungewertet")).to_be_visible()

    network.restore()
    await page.goto(home)
    await page.get_by_role("combobox", name="Language").select_option("ar")

    async def has_arabic():
        return any("text-ar-" in it for it in await page.evaluate(KEPT, home))

    await until(has_arabic)
    await empty_the_http_cache(page)
    network.cut()
    await page.reload()
    await button(page, "تدرّب دون اتصال").click()
    await expect(page.locator("html")).to_have_attribute("dir", "rtl")
    await play_move(page, "d")
    await expect_board(page, deal("rainbow").play("d"))


async def test_on_plain_http_an_open_page_practises_through_an_outage_and_keeps_its_race(
    installer, server, network, guest
):
    home = network.url.replace("127.0.0.1", LAN_NAME)
    page = await installer()
    await race_a_rival(page, server, guest, home)
    assert await page.evaluate("navigator.serviceWorker") is None
    before = await page.evaluate(STORED)
    network.cut()
    await play_line(page, ["d", "d"])
    await expect(page.get_by_text("Reconnecting…")).to_be_visible()
    await page.evaluate("history.pushState(null, '', '/'); dispatchEvent(new Event('popstate'))")
    await page.get_by_role("button", name=re.compile("^Practise")).click()
    await play_move(page, "d")

    network.restore()
    await expect(button(page, "Back to your race")).to_be_visible()
    await play_move(page, "d")
    await expect_board(page, deal("rainbow").play_all(["d", "d"]))
    assert await page.evaluate(STORED) == before
    await button(page, "Back to your race").click()
    await at_table(page)
    await settled(page)
    await expect_board(page, Game.deal("rainbow", SEED).play_all(["d", "d"]))


async def test_what_was_asked_for_in_an_outage_does_not_take_over_an_offline_game(
    installer, network
):
    page = await installer(network.url, first_timer=True)
    await until_kept(page, f"{network.url}/")
    network.cut()
    await button(page, "Race a bot").click()
    await button(page, "Practise offline").click()
    await button(page, "Skip").click()
    await play_move(page, "d")

    network.restore()
    await button(page, "New deal").click()
    await expect(page.get_by_text("The server is back.")).to_be_visible()
    await page.keyboard.press("Escape")
    await play_move(page, "d")
    await expect_board(page, deal("rainbow").play_all(["d", "d"]))
    await page.go_back()
    await expect(button(page, "Race a bot")).to_have_attribute("aria-busy", "false")


async def test_a_link_opened_with_no_network_leads_to_its_room_once_that_is_back(
    installer, server, network, guest
):
    page = await installer(network.url)
    await until_kept(page, f"{network.url}/")
    rival = await Rival.hosting(await guest(server, "Grace"))
    network.cut()
    await page.goto(f"{network.url}/r/{rival.code}")
    await expect(heading(page)).to_have_text("The server can't be reached")
    network.restore()
    await button(page, "I'm ready").click()
    await at_table(page)

    network.cut()
    await play_move(page, "d")
    await page.reload()
    await expect(heading(page)).to_have_text("The server can't be reached")
    network.restore()
    await at_table(page)
    await settled(page)
    await expect_board(page, Game.deal("rainbow", SEED).play("d"))


def another_release(folder):
    """The built client with every file under another name, as if all of them had changed."""
    shutil.copytree(built_client(), folder, ignore=shutil.ignore_patterns("brotli"))
    names = [path.name for path in folder.glob("assets/*")]
    for path in filter(lambda it: it.is_file(), list(folder.rglob("*"))):
        content = path.read_bytes()
        for name in names:
            content = content.replace(name.encode(), f"new-{name}".encode())
        path.write_bytes(content + b"\n" * (path.name == "service-worker.js"))
        if path.name in names:
            path.rename(path.with_name(f"new-{path.name}"))
    return folder


async def test_a_new_release_replaces_the_kept_one_and_leaves_a_race_alone(
    installer, store, guest, port, tmp_path
):
    async with running_server(port.dup(), redis_url=store.url) as old:
        racer, home = await installer(), f"{old.url}/"
        await race_a_rival(racer, old, guest)
        old_files = await until_kept(racer, home)
        await racer.evaluate("window.neverReloaded = true")
        await play_move(racer, "d")
    newer = another_release(tmp_path / "newer")
    async with running_server(port.dup(), redis_url=store.url, client_dir=newer):
        visit = await racer.context.new_page()
        await visit.goto(home)
        await until(lambda: visit.evaluate("navigator.serviceWorker.controller !== null"))
        new_files = await until_kept(visit, home, lacking=max(old_files))
        # The racer's lobby drew a QR code, which the home page has no need of.
        assert {it.replace("/", "/new-") for it in old_files if "part-qr" not in it} <= new_files
        await expect(button(visit, "Reload")).to_be_hidden()

        await play_move(racer, "d")
        await settled(racer)
        await expect(button(racer, "Reload")).to_be_hidden()
        await racer.get_by_role("button", name="Leave").click()
        await button(racer, "Leave the race").click()
        await expect(button(racer, "Reload")).to_be_visible()
        async with racer.expect_response(re.compile(r"assets/part-.*\.js")) as part:
            await racer.get_by_role("link", name="Run an event").click()
        assert (await part.value).ok
        await expect(heading(racer)).to_have_text("Run an event")
        assert await racer.evaluate("window.neverReloaded")
        async with racer.expect_navigation():
            await button(racer, "Reload").click()
        await expect(racer.locator("script[src*='new-main']")).to_be_attached()
        await empty_the_http_cache(visit)
    port.close()
    await visit.reload()
    await expect(button(visit, "Practise offline")).to_be_visible()
    await expect(visit.locator("script[src*='new-main']")).to_be_attached()


async def test_sites_under_sub_paths_are_kept_apart_and_outlast_a_failing_proxy(
    installer, serve, cleanup, tmp_path
):
    sites = {"/a/": await serve(), "/a/b/": await serve(client_dir=another_release(tmp_path / "b"))}
    proxy = await cleanup.enter_async_context(ReverseProxy(sites))
    outer, inner = (proxy.url + path for path in sites)
    page = await installer(outer)
    files = await until_kept(page, outer)
    await page.goto(f"{inner}player/nobody")
    assert files.isdisjoint(await until_kept(page, inner))
    assert await until_kept(page, outer) == files
    await page.get_by_role("link", name="Rainbow Race").click()
    devtools = await page.context.new_cdp_session(page)
    manifest = (await devtools.send("Page.getAppManifest"))["manifest"]
    assert (manifest["scope"], manifest["startUrl"]) == (inner, inner)
    await empty_the_http_cache(page)

    proxy.answer = BAD_GATEWAY
    for path in ("api/rooms", "ws", "healthz", "readyz", "metrics", "another-site/"):
        answer = await page.evaluate("async (url) => (await fetch(url)).status", outer + path)
        async with page.expect_response(outer + path) as opened:
            await page.evaluate(FRAME, outer + path)
        assert (answer, (await opened.value).status) == (502, 502)
    for home, proxy.answer in ((outer, BAD_GATEWAY), (outer, SILENCE), (inner, HALF_A_PAGE)):
        answer = await page.goto(f"{home}r/ACD346")
        assert "default-src 'self'" in answer.headers["content-security-policy"]
        assert await page.evaluate("document.baseURI") == home
        await button(page, "Practise offline").click()
        await expect(page).to_have_url(f"{home}offline")
        await play_move(page, "d")


async def test_a_first_visit_is_small_with_all_that_is_kept_for_offline(installer, server, cleanup):
    proxy = await cleanup.enter_async_context(ReverseProxy({"/": server}))
    page = await installer(proxy.url)
    kept = await until_kept(page, f"{proxy.url}/")
    # A browser that can install the app fetches these two by itself.
    fetched = "async (path) => (await fetch(path)).text()"
    icon = re.search(r"assets/icon-192[^\"]+", await page.evaluate(fetched, "manifest.webmanifest"))
    await page.evaluate(fetched, icon[0])

    paths = [path for path, _ in proxy.carried]
    assert {paths.count(f"/{file}") for file in {"", *kept}} == {1}
    script = next(f"/{file}" for file in kept if file.endswith(".js"))
    for accepted, given in (("gzip, br", "br"), ("gzip, br;q=0", "gzip")):
        answer = await fetch(server, script, headers={"Accept-Encoding": accepted})
        assert answer.headers["Content-Encoding"] == given
    assert sum(size for _, size in proxy.carried) < 150_000, proxy.carried
