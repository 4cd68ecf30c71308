import asyncio
from ipaddress import ip_network

import pytest

from rainbow_race.solving.process import SearchProcess
from tests.support.wire import Guest


@pytest.fixture
def serve(serve):
    """These servers believe `X-Forwarded-For`, so that a test's visitors can have addresses."""
    return lambda **settings: serve(trusted_proxies=(ip_network("127.0.0.1"),), **settings)


@pytest.fixture
def guest_at(cleanup):
    async def connect(server, address, **hello):
        client = await Guest.connect(server, additional_headers={"X-Forwarded-For": address})
        cleanup.push_async_callback(client.close)
        await client.hello(**hello)
        return client

    return connect


class Searches:
    """The jobs that search processes have been given. Those that are `held` wait to be let go."""

    def __init__(self):
        self.jobs, self.held, self.queues = [], set(), {}
        self._released = asyncio.Event()

    def release(self):
        self._released.set()

    def seeds(self, name):
        return [job[2] for job in self.jobs if job[0] == name]

    async def begin(self, process, job):
        self.jobs.append(job)
        self.queues[job[0]] = process.queue
        if job[0] in self.held:
            await self._released.wait()


@pytest.fixture
def searches(monkeypatch, _tricky_deals_are_found_already):
    ask, seen = SearchProcess.ask, Searches()

    async def watched(process, *job):
        await seen.begin(process, job)
        return await ask(process, *job)

    monkeypatch.setattr(SearchProcess, "ask", watched)
    return seen
