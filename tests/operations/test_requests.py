"""Requests at the edges of what the manual promises."""

import re
from unittest.mock import Mock

import pytest

from rainbow_race.config import Limits
from rainbow_race.connection.address_limits import AddressLimits
from rainbow_race.protocol.errors import Refusal
from tests.operations.chores import ROOT
from tests.support.servers import fetch
from tests.support.wire import Guest


@pytest.mark.parametrize("size", [9_000, 31_000])
async def test_a_large_cookie_or_address_is_served(server, size):
    cookie = {"Cookie": "sibling=" + "x" * size}
    assert (await fetch(server, "/healthz", headers=cookie)).status == 200
    assert (await fetch(server, "/healthz?from=" + "x" * size)).status == 200
    await (await Guest.connect(server, additional_headers=cookie)).close()


async def test_many_small_cookies_are_served(server):
    cookies = [("Cookie", f"sibling{number}=x") for number in range(180)]
    await (await Guest.connect(server, additional_headers=cookies)).close()


async def test_a_request_that_meets_a_fault_is_answered(server, monkeypatch, caplog):
    monkeypatch.setattr(server.app.metrics, "text", Mock(side_effect=OSError))
    assert (await fetch(server, "/metrics")).status == 500
    assert [record.message for record in caplog.records] == ["A request failed."]
    caplog.clear()


@pytest.mark.parametrize(
    ("row", "action"),
    [("New players", "new_players"), ("New rooms", "new_rooms"), ("Wrong room", "wrong_codes")],
)
def test_the_manual_gives_each_burst_and_rate_for_an_address(monkeypatch, row, action):
    manual = (ROOT / "docs/operations.md").read_text()
    stated = re.search(rf"\| {row} .*\| (\d+) at once, then (\d+) a minute", manual)
    assert stated
    limits = AddressLimits(Limits().per_address)

    def allowed_at(second):
        monkeypatch.setattr("time.monotonic", lambda: second)
        for count in range(10_000):
            try:
                limits.spend(action, "192.0.2.1")
            except Refusal:
                return count
        return None

    assert allowed_at(1000) == int(stated[1])
    assert allowed_at(1030) + allowed_at(1060) == int(stated[2])
