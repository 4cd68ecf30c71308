import asyncio
import gc
import logging
import os
from contextlib import AsyncExitStack
from functools import cache
from itertools import cycle

import pytest

from rainbow_race.clock import Clock
from rainbow_race.solving.dealer import TRICKY
from rainbow_race.solving.process import SearchProcess
from rainbow_race.store import keys
from rainbow_race.web import assets
from tests.support.network import Network
from tests.support.servers import running_server
from tests.support.store_proxy import StoreProxy
from tests.support.stored_rooms import proven_deals
from tests.support.stores import Store
from tests.support.wire import Guest

SECONDS_TO_CLEAN_UP = 90

# One cycle for all tests, since they share a store, and two races in a row must differ.
TRICKY_DEALS = cycle(deal for deal in proven_deals() if deal["difficulty"] == "tricky")


@pytest.fixture(scope="session", autouse=True)
def _searches_are_not_starved():
    """Searches give way to other work, and the tests never stop. At the lowest, all are equal."""
    os.nice(19)


@pytest.fixture(scope="session", autouse=True)
def _work_is_not_repeated():
    """Else each of a thousand servers compresses the client, and each collection walks pytest."""
    gc.freeze()
    gc.set_threshold(20_000)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(assets, "_read", cache(assets._read))
        yield


@pytest.fixture(scope="session")
async def shared_store():
    async with Store() as store:
        yield store


@pytest.fixture
async def store(shared_store):
    """A real store for a test that does it no harm, emptied of all but its pools of deals.

    Any server takes up the rooms that it finds, such as an earlier test's race with a bot.
    """
    redis = shared_store.redis
    if left := set(await redis.keys()) - set(await redis.keys(keys.deals("*", "*"))):
        await redis.delete(*left)
    return shared_store


@pytest.fixture
def redis_url(store):
    return store.url


@pytest.fixture
async def proxy(store, cleanup):
    return await cleanup.enter_async_context(StoreProxy(store))


@pytest.fixture
async def network(server, cleanup):
    return await cleanup.enter_async_context(Network(server))


@pytest.fixture
async def cleanup():
    stack = AsyncExitStack()
    yield stack
    # pytest-timeout no longer watches a test once it has failed.
    async with asyncio.timeout(SECONDS_TO_CLEAN_UP):
        await stack.aclose()


@pytest.fixture
def clock():
    """Shared by the test's servers. Advance it to reach a deadline."""
    return Clock()


@pytest.fixture
def serve(redis_url, clock, cleanup):
    """Start a server in this process. Keywords set its timings, limits and other settings."""

    async def start(**settings):
        return await cleanup.enter_async_context(
            running_server(**{"redis_url": redis_url, "clock": clock} | settings)
        )

    return start


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
def guest(cleanup):
    """Connect to a server and say hello."""

    async def connect(server, name=None, **hello):
        client = await Guest.connect(server)
        cleanup.push_async_callback(client.close)
        await client.hello(name=name, **hello)
        return client

    return connect


@pytest.fixture(autouse=True)
def _tricky_deals_are_found_already(monkeypatch):
    """Every server on a new store would otherwise spend seconds on the search."""
    ask = SearchProcess.ask

    async def ask_unless_tricky(process, *job):
        if job != ("deal", *TRICKY):
            return await ask(process, *job)
        deal = next(TRICKY_DEALS)
        return deal["seed"], deal["solution"].split()

    monkeypatch.setattr(SearchProcess, "ask", ask_unless_tricky)


@pytest.fixture(autouse=True)
def _no_error_is_logged(caplog):
    yield
    faults = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not faults, "\n".join(map(logging.Formatter().format, faults))
