from ipaddress import ip_network

import pytest

from tests.moderation.steps import SECRET, act, connect
from tests.support.stored_rooms import stock_pools

SETTINGS = {
    "operator_secret": SECRET,
    "trusted_proxies": (ip_network("127.0.0.1"),),
    "deal_pool": 1,
    "pulse": 100,
}


@pytest.fixture
async def store(store):
    return await stock_pools(store)


@pytest.fixture
async def server(serve):
    """The players' server."""
    return await serve(**SETTINGS)


@pytest.fixture
async def other_server(serve):
    return await serve(**SETTINGS)


@pytest.fixture
async def operator(other_server, cleanup):
    """Always on another process than the players."""
    operator = await connect(other_server, cleanup, "203.0.113.9")
    await act(operator, "sign_in", secret=SECRET)
    return operator


@pytest.fixture
def arrive(server, cleanup):
    """Say hello from an address. Returns the guest, or the error."""

    async def say_hello(name=None, address="192.0.2.1", token=None):
        guest = await connect(server, cleanup, address)
        await guest.send("hello", name=name, token=token)
        answer = await guest._next()
        if answer["type"] == "error":
            return answer
        guest.player, guest.name, guest.token = answer["player"], answer["name"], answer["token"]
        return guest

    return say_hello
