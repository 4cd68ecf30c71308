"""Two servers with different builds of the page, as in the middle of an upgrade."""

import gzip
import re
import shutil
import socket

import pytest
from playwright.async_api import expect

from tests.browser.chromium import Visitors, built_client
from tests.browser.conftest import browser, visitor
from tests.browser.steps import at_table, button, open_room
from tests.operations.chores import until_metrics
from tests.support.servers import fetch, running_server
from tests.support.waiting import until

__all__ = ["browser", "visitor"]

NOT_TEXT = bytes(range(256))


@pytest.fixture
def build(tmp_path):
    def make(name):
        (tmp_path / name / "assets").mkdir(parents=True)
        (tmp_path / name / "index.html").write_text(
            f'<script src="assets/main-{name}.js"></script>'
        )
        (tmp_path / name / "assets" / f"main-{name}.js").write_bytes(name.encode() + NOT_TEXT)
        return tmp_path / name

    return make


async def test_each_server_gives_the_files_of_the_other_even_once_that_has_gone(
    serve, build, store
):
    new = await serve(client_dir=build("NEW"))
    async with running_server(redis_url=store.url, client_dir=build("OLD")) as old:
        assert (await fetch(old, "/assets/main-NEW.js")).body == b"NEW" + NOT_TEXT
    answer = await fetch(new, "/assets/main-OLD.js", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(answer.body) == b"OLD" + NOT_TEXT
    assert "javascript" in answer.headers["Content-Type"]
    assert "immutable" in answer.headers["Cache-Control"]
    assert (await fetch(new, "/assets/main-NONE.js")).status == 404
    [key] = await store.redis.keys("*main-OLD*")
    assert await store.redis.ttl(key) > 0


async def test_files_that_the_store_has_lost_are_put_back(serve, build, store):
    await serve(client_dir=build("NEW"), pulse=20)
    await store.redis.delete(*await store.redis.keys("*main-NEW*"))
    await until(lambda: store.redis.keys("*main-NEW*"))


async def test_a_page_of_the_first_release_which_stored_no_files_gets_todays(serve, build):
    answer = await fetch(await serve(client_dir=build("NEW")), "/assets/main-MCTYN7SR.js")
    assert (answer.body, answer.headers["Cache-Control"]) == (b"NEW" + NOT_TEXT, "no-store")


async def test_a_page_asks_again_for_a_file_that_one_server_lacks(browser, server):
    visitors, missed = Visitors(browser), []

    async def the_first_release_twice(route):
        if missed.count(kind := route.request.resource_type) < 2:
            missed.append(kind)
            await route.fulfill(status=404)
        else:
            await route.continue_()

    page = await visitors.arrive()
    await page.route(re.compile("assets/main-"), the_first_release_twice)
    await page.goto(server.url)
    await expect(button(page, "Challenge a friend")).to_be_visible()
    await expect(page.locator(".banners")).to_have_css("position", "fixed")
    await visitors.leave()
    assert sorted(missed) == ["script", "script", "stylesheet", "stylesheet"]


async def test_an_open_page_hears_of_a_new_release_but_not_in_a_race(
    visitor, serve, store, tmp_path
):
    newer = shutil.copytree(built_client(), tmp_path / "newer")
    with (newer / "index.html").open("a") as index:
        index.write("<!-- another build -->")
    with socket.create_server(("127.0.0.1", 0)) as port:
        async with running_server(port.dup(), redis_url=store.url) as old:
            idle, racer = await visitor(old.url), await visitor(old.url)
            await button(racer, "Practise alone").click()
            await at_table(racer)
            await expect(idle.get_by_role("button", name="Change your name")).to_be_visible()
            await expect(button(idle, "Reload")).to_be_hidden()
        new = await serve(listener=port.dup(), client_dir=newer)

    await expect(idle.get_by_text("Rainbow Race has been updated.")).to_be_visible()
    await until_metrics(new, connections=2)
    await expect(racer.get_by_text("Reconnecting")).to_be_hidden()
    await racer.get_by_role("button", name=re.compile("I.m done")).click()
    await expect(button(racer, "Reload")).to_be_hidden()
    await button(racer, "Yes, stop").click()
    await expect(button(racer, "Reload")).to_be_visible()
    async with idle.expect_navigation():
        await button(idle, "Reload").click()
    await open_room(idle)
    await expect(button(idle, "Reload")).to_be_hidden()
    await button(racer, "Not now").click()
    await expect(button(racer, "Reload")).to_be_hidden()
