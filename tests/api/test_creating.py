"""The POST routes, and the links that they give."""

from ipaddress import ip_network

import pytest

from rainbow_race.store import keys
from tests.api.steps import BEARER, TOKEN, create
from tests.events.steps import SEED
from tests.support.servers import fetch
from tests.support.waiting import until
from tests.support.wire import begin

both = pytest.mark.parametrize("path", ["/api/rooms", "/api/events"])


def as_host(made, role="racer"):
    return {"room": made["url"], "role": role, "host_key": made["host_url"].partition("#host=")[2]}


@both
async def test_only_the_token_creates(serve, store, path):
    open_, closed = await serve(), await serve(api_token=None)
    wrong = ["Bearer", "Bearer ", "Bearer None", f"Bearer {TOKEN}x", f"Basic {TOKEN}", "Bearer é"]
    tries = [(server, {"Authorization": it}) for it in wrong for server in (open_, closed)]
    for server, headers in [*tries, (open_, {}), (closed, BEARER)]:
        answer = await fetch(server, path, "POST", headers, b"not even JSON")
        assert (answer.status, answer.json()["reason"]) == (401, "needs_token")
        assert answer.headers["WWW-Authenticate"] == "Bearer"
    assert await store.redis.keys("*:head") == []
    for body in (None, b"{}", b'\xef\xbb\xbf{"settings": null}\r\n'):
        answer = await fetch(open_, f"{path}/", "POST", {"authorization": f"bearer  {TOKEN}"}, body)
        assert answer.status == 201
    assert (await fetch(open_, path, "PUT")).headers["Allow"] == "GET, HEAD, POST"


async def test_guesses_at_the_token_are_limited_and_its_holder_is_not(serve):
    server = await serve(per_address=4, create_password="only for visitors")
    for _ in range(12):
        await create(server)
    guesses = [
        await fetch(server, "/api/rooms", "POST", {"Authorization": "Bearer x"}) for _ in range(20)
    ]
    assert (guesses[0].status, guesses[-1].status) == (401, 429)


@both
async def test_a_bad_body_says_what_is_wrong(server, store, path):
    for body, reason, cause in [
        (b"seats=2", "unreadable", "JSON"),
        (b'{"settings": {"variant": "\xff"}}', "unreadable", "UTF-8"),
        (b'{"settings": {"variant": "\\ud800"}}', "unreadable", "UTF-8"),
        (b'{"settings": {"undo": ' + b"[" * 15_000, "unreadable", "JSON"),
        (b"[]", "bad_field", "object"),
        (b'{"settings": 3}', "bad_field", "settings"),
        (b'{"seconds": 60}', "bad_field", "seconds"),
        (b'{"settings": {"secs": 60}}', "bad_setting", "'secs'"),
        (b'{"settings": {"seconds": 1}}', "bad_setting", "10 to 3600"),
        (b'{"settings": {"seconds": 99999999999999999999999}}', "bad_setting", "10 to 3600"),
    ]:
        answer = await fetch(server, path, "POST", BEARER, body)
        error = answer.json()
        assert (answer.status, error["code"], error["reason"]) == (400, "bad_message", reason)
        assert cause in error["message"]
    assert await store.redis.keys("*:head") == []


async def test_links_follow_the_flag_or_a_trusted_proxy(serve):
    forwarded = BEARER | {"X-Forwarded-Host": "race.test", "X-Forwarded-Proto": "https"}
    for settings, home in [
        ({}, None),
        ({"trusted_proxies": (ip_network("127.0.0.1"),)}, "https://race.test"),
        ({"public_url": "https://club.test/race"}, "https://club.test/race"),
    ]:
        server = await serve(**settings)
        made = (await fetch(server, "/api/rooms", "POST", forwarded)).json()
        assert made["url"] == f"{home or server.url}/r/{made['code']}"
        assert made["host_url"].startswith(made["url"] + "#")


async def test_the_room_waits_for_its_host_whoever_comes_first(server, serve, store, guest):
    made = await create(server, seats=3, seed=SEED)
    assert await store.redis.ttl(keys.head(made["code"])) > 3600
    early, host = await guest(server), await guest(await serve())
    assert (await early.ask("join", room=made["url"]))["host"] is None
    assert (await early.refused("start"))["reason"] == "not_host"
    wrong = await early.refused("join", **as_host(made) | {"host_key": "guess"})
    assert wrong["reason"] == "wrong_host_key"
    room = await host.ask("join", **as_host(made))
    assert (room["host"], len(room["seats"]), room["custom"]) == (host.player, 2, True)
    await host.ask("start")
    await early.expect("room", phase="racing", host=host.player)
    public = (await fetch(server, f"/api/rooms/{made['code']}")).body.decode()
    for secret in (as_host(made)["host_key"], SEED):
        assert secret not in public + repr(early.received)


async def test_a_late_host_watches_and_outranks_whoever_stood_in(server, guest):
    made = await create(server)
    ada, ben, host = [await guest(server) for _ in range(3)]
    for racer in (ada, ben):
        await racer.ask("join", room=made["code"])
    await begin(ada, ben)
    room = await host.ask("join", **as_host(made))
    assert (room["host"], room["role"]) == (host.player, "spectator")
    await host.ask("leave")
    await until(lambda: ada.room["host"] == ada.player)
    renewed = await ada.ask("new_links")
    other_device = await guest(server)
    room = await other_device.ask("join", **as_host(made))
    assert (room["host"], room["code"]) == (other_device.player, renewed["code"])


async def test_new_links_end_the_hosts_link_and_a_plain_room_has_none(server, guest):
    made, host, other = await create(server), await guest(server), await guest(server)
    await host.ask("join", **as_host(made))
    await host.ask("new_links")
    assert (await other.refused("join", **as_host(made)))["reason"] == "wrong_host_key"
    plain = await host.ask("create")
    assert (await other.refused("join", room=plain["code"], host_key=""))[
        "reason"
    ] == "wrong_host_key"


async def test_an_events_link_makes_its_opener_the_organiser(server, guest):
    made = await create(server, "events", name="Friday cup", rounds=1)
    early, organiser = await guest(server), await guest(server)
    await early.send("join_event", event=made["url"])
    event = await early.expect("event")
    assert (event["organiser"], event["keys"], event["settings"]["name"]) == (
        None,
        None,
        "Friday cup",
    )
    await organiser.send("join_event", event=made["url"], key=made["host_url"].partition("#")[2])
    await organiser.expect("event", organiser=organiser.player)
    await organiser.send("start_event")
    await early.expect("board")
