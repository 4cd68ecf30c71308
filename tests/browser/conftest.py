"""A real Chromium, and pages in it that must keep their consoles clean."""

import pytest
from playwright.async_api import Locator, Page

from tests.browser.chromium import NO_PIXELS, Visitors, built_client, chromium
from tests.support.stored_rooms import stock_pools
from tests.support.stores import Store


@pytest.fixture(scope="session")
async def browser():
    built_client()
    async with chromium(NO_PIXELS) as launched:
        yield launched


@pytest.fixture
async def visitor(browser, cleanup, monkeypatch):
    """`await visitor(url, **PHONE)` opens a page as a new person; options are a context's.

    Asking for `cleanup` closes the pages before the servers in it, which they may still be calling.
    """

    def refuse(*_, **__):
        pytest.fail("A visitor's screenshots are blank: ask for `drawn_visitor` instead.")

    for kind in (Page, Locator):
        monkeypatch.setattr(kind, "screenshot", refuse)
    visitors = Visitors(browser)
    yield visitors.arrive
    await visitors.leave()
    assert visitors.errors == []


@pytest.fixture
async def drawn_visitor(cleanup):
    """A `visitor` whose pages have pixels, for a test that takes screenshots."""
    built_client()
    async with chromium() as browser:
        visitors = Visitors(browser)
        yield visitors.arrive
        await visitors.leave()
    assert visitors.errors == []


@pytest.fixture(scope="session")
async def browsers_store():
    async with Store() as store:
        yield store


@pytest.fixture
async def store(browsers_store):
    """Empty but for the same few proven deals, so that no server need search for any."""
    await browsers_store.redis.flushall()
    return await stock_pools(browsers_store)
