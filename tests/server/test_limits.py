"""Each limit gives a quick, clear refusal, and sits above real use."""

import asyncio
import socket
from ipaddress import ip_network

import msgpack
import pytest
from websockets.datastructures import Headers
from websockets.exceptions import InvalidStatus

from rainbow_race.config import Config, Timings
from rainbow_race.store import keys
from rainbow_race.web.proxies import address_of, origin_is_allowed
from tests.support.stored_rooms import log_of
from tests.support.waiting import until
from tests.support.wire import Guest, start_race

BEHIND_PROXY = Config(trusted_proxies=(ip_network("10.0.0.0/8"),), origins=("https://b.example",))


async def test_forty_pupils_behind_one_address_all_play(serve, guest):
    server = await serve()
    pupils = await asyncio.gather(*(guest(server) for _ in range(40)))
    for pupil in pupils:
        assert (await pupil.refused("join", room="typo"))["code"] == "no_such_room"
    pairs = zip(pupils[::2], pupils[1::2], strict=True)
    await asyncio.gather(*(start_race(*pair, difficulty="random") for pair in pairs))
    assert all(await asyncio.gather(*(pupil.play("d") for pupil in pupils)))


async def test_a_frame_over_4_kib_closes_with_1009_but_fragments_under_it_join(ada):
    frame = msgpack.packb({"type": "ping", "sent": 7})
    await ada.socket.send([frame[:5], frame[5:]])
    await ada.expect("pong", sent=7)
    await ada.socket.send(bytes(4097))
    assert await ada.close_code() == 1009


async def test_moves_past_the_burst_are_too_fast_and_illegal_ones_never_close(serve, guest):
    ada = await guest(await serve(moves_per_second=0))
    await start_race(ada)
    for _ in range(61):
        await ada.send("move", race=ada.room["race"], n=1, move="t1>t1")
    codes = [(await ada.expect("error"))["code"] for _ in range(61)]
    assert codes == ["illegal_move"] * 60 + ["too_fast"]
    await ada.sync()


async def test_a_flood_is_closed_with_1008(ada):
    ping = msgpack.packb({"type": "ping"})
    for _ in range(5000):
        ada.socket.protocol.send_binary(ping)
    ada.socket.send_data()
    assert await ada.close_code() == 1008


async def test_a_connection_that_says_nothing_is_closed(serve):
    server = await serve(hello=2000)
    assert await (await Guest.connect(server)).close_code() == 1008
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    assert await reader.read() == b""
    writer.close()


async def test_a_silent_socket_lives_while_it_answers_pings(serve, guest):
    server = await serve(keepalive=2000, pulse=50)
    alive, dead = await guest(server), await guest(server)
    dead.socket.transport.pause_reading()
    await until(lambda: len(server.connections) == 1)
    await alive.sync()
    dead.socket.transport.abort()


async def test_a_silent_crowd_is_pinged_a_few_sockets_in_each_turn_of_the_loop(
    serve, guest, cleanup
):
    server = await serve(keepalive=2000)
    crowd = await asyncio.gather(*(guest(server) for _ in range(50)))
    await asyncio.gather(*(one.sync() for one in crowd))
    # The server runs in this loop, so what it writes in one turn becomes readable in the next.
    loop, per_turn = asyncio.get_running_loop(), [0]

    def pinged(copy):
        loop.remove_reader(copy)
        if not per_turn[-1]:
            loop.call_soon(per_turn.append, 0)
        per_turn[-1] += 1

    for one in crowd:
        transport = one.socket.transport
        transport.pause_reading()
        cleanup.callback(transport.abort)
        copy = cleanup.enter_context(transport.get_extra_info("socket").dup())
        loop.add_reader(copy, pinged, copy)
    await until(lambda: sum(per_turn) == len(crowd))
    assert len(server.connections) == len(crowd)
    assert max(per_turn) <= 16


async def test_a_socket_that_ignores_its_close_is_dropped_before_any_ping_is_due(serve, guest):
    server = await serve(keepalive=3_600_000, pulse=50)
    deaf = await guest(server)
    code = (await deaf.ask("create"))["code"]
    # The server's timers are in this loop, so by then it has found that no ping is due for long.
    await asyncio.sleep(0.15)
    deaf.socket.transport.pause_reading()
    second_tab = await guest(server, token=deaf.token)
    await second_tab.ask("join", room=code)
    await until(lambda: len(server.connections) == 1)
    await second_tab.sync()
    deaf.socket.transport.abort()


async def test_a_spectator_who_stops_reading_is_dropped_and_nobody_else_notices(serve, guest):
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    server = await serve(listener=listener, write_buffer=4096, moves_per_second=10_000)
    ada, stalled, cy = [await guest(server) for _ in range(3)]
    code = await start_race(ada)
    for spectator in (stalled, cy):
        await spectator.ask("join", room=code, role="spectator")
    stalled.socket.transport.pause_reading()
    its_socket = stalled.socket.transport.get_extra_info("socket")
    its_socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    while len(server.connections) == 3:
        await ada.play("d", "undo")
    await cy.expect("board", n=ada.n)
    await until(lambda: ada.room["spectators"] == 1)
    stalled.socket.transport.abort()


async def test_connections_per_address(serve, guest):
    server = await serve(per_address=2)
    first, _ = await guest(server), await guest(server)
    with pytest.raises(InvalidStatus, match="429"):
        await guest(server)
    await first.close()
    await until(lambda: len(server.connections) == 1)
    await guest(server)


@pytest.mark.parametrize(("kind", "fields"), [("create", {}), ("join", {"room": "AAAAAA"})])
@pytest.mark.parametrize("per_address", [4, 0])
async def test_new_rooms_and_guesses_per_address(serve, guest, kind, fields, per_address):
    ada = await guest(await serve(per_address=per_address))
    for _ in range(20):
        await ada.send(kind, **fields)
    await ada.send("ping")
    await until(lambda: ada.all("pong"))
    assert bool(ada.all("error", code="too_fast")) == bool(per_address)


async def test_spectators_per_room_and_moves_per_race(serve, guest):
    server = await serve(spectators=1, moves_per_race=2)
    ada, ben, cy = [await guest(server) for _ in range(3)]
    code = await start_race(ada)
    await ben.ask("join", room=code, role="spectator")
    assert (await cy.refused("join", room=code, role="spectator"))["code"] == "room_full"
    await ada.play("d", "d")
    assert (await ada.refused("move", race=ada.room["race"], n=3, move="d"))[
        "code"
    ] == "not_allowed"
    await ada.ask("stop", race=ada.room["race"])


async def test_rooms_in_all(serve, guest, ada):
    await ada.ask("create")
    refusal = await (await guest(await serve(rooms=1))).refused("create")
    assert (refusal["code"], "full" in refusal["message"]) == ("unavailable", True)


async def test_creating_a_room_can_need_a_password_and_joining_never_does(serve, guest):
    server = await serve(create_password="open sesame")
    ada, ben = await guest(server), await guest(server)
    for wrong in ({}, {"password": "öpen"}):
        assert (await ada.refused("create", **wrong))["code"] == "not_allowed"
    room = await ada.ask("create", password=" open sesame ")
    await ben.ask("join", room=room["code"])


async def test_the_store_holds_no_token(store, ada):
    assert ada.token not in str(await store.redis.hgetall(keys.player(ada.player)))
    assert await store.redis.hget(keys.player(ada.player), "name") == "Ada"


async def test_a_foreign_page_cannot_open_a_socket(server):
    with pytest.raises(InvalidStatus, match="403"):
        await Guest.connect(server, origin="https://elsewhere.example")
    await (await Guest.connect(server, origin=server.url)).close()


@pytest.mark.parametrize(
    ("peer", "origin", "host", "forwarded", "welcome"),
    [
        ("192.0.2.1", "https://a.example", "A.example", None, True),
        ("192.0.2.1", "https://a.example:8443", "a.example", None, False),
        ("192.0.2.1", "http://a.example:443", "a.example", None, False),
        ("192.0.2.1", "http://[::1]:81", "[::1]", None, False),
        ("192.0.2.1", "ftp://a.example", "a.example", None, False),
        ("192.0.2.1", "https://a.example", "a.example:443", None, True),
        ("192.0.2.1", "http://a.example:81", "a.example:81", None, True),
        ("10.0.0.1", "https://c.example:8443", "inside:8765", "c.example", False),
        ("192.0.2.1", "http://a.example:81", "a.example:8765", None, False),
        ("192.0.2.1", "https://b.example", "a.example", None, True),
        ("192.0.2.1", "null", "a.example", None, False),
        ("192.0.2.1", "http://[", "a.example", None, False),
        ("192.0.2.1", "https://c.example", "a.example", "c.example", False),
        ("10.0.0.1", "https://c.example", "inside:8765", "c.example", True),
    ],
)
def test_origins(peer, origin, host, forwarded, welcome):
    headers = Headers(Origin=origin, Host=host)
    headers.update({"X-Forwarded-Host": forwarded} if forwarded else {})
    assert origin_is_allowed(peer, headers, BEHIND_PROXY) == welcome


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("192.0.2.1", "198.51.100.9", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.9, 192.0.2.7, 10.0.0.2", "192.0.2.7"),
        ("::ffff:10.0.0.1", "2001:db8::1:2", "2001:db8::/64"),
        ("10.0.0.1", "nonsense", "10.0.0.1"),
    ],
)
def test_forwarding_headers_are_believed_only_from_trusted_proxies(peer, forwarded, address):
    assert address_of(peer, Headers({"X-Forwarded-For": forwarded}), BEHIND_PROXY) == address


@pytest.mark.parametrize("over", [False, True])
async def test_coming_and_going_cannot_grow_a_log_without_end(store, server, guest, ada, ben, over):
    code = await start_race(ada, ben)
    for racer in (ada, ben) if over else (ada,):
        await racer.ask("stop", race=racer.room["race"])
    await until(lambda: (ada.room["phase"] == "over") == over)
    # One connection may not send so many requests at once.
    for _ in range(3):
        ada = await guest(server, token=ada.token)
        for role in ("spectator", "racer") * 40:
            await ada.send("join", room=code, role=role)
        await ada.send("ping")
        await until(lambda ada=ada: ada.all("pong"))
    phases = [entry.get("phase") for entry in await log_of(store, code)]
    assert phases.count("racing") + phases.count("over") <= 202
    if over:
        assert ada.room["phase"] == "lobby"
    else:
        assert "changed too often" in ada.all("error", code="too_fast")[-1]["message"]


async def test_calling_countdowns_off_does_not_drain_the_pool(serve, guest):
    ada = await guest(await serve(countdown=60_000))
    code = (await ada.ask("create", settings={"seats": 1, "difficulty": "random"}))["code"]
    for _ in range(6):
        await ada.ask("ready")
        await ada.ask("join", room=code, role="spectator")
        await ada.ask("join", room=code, role="racer")
    assert len({room["race"] for room in ada.all("room", phase="countdown")}) == 3


async def test_a_refused_join_leaves_nothing_in_the_room(store, ada, cy):
    code = (await ada.ask("create", settings={"seats": 1}))["code"]
    await cy.refused("join", room=code)
    assert cy.player not in str(await store.redis.hkeys(keys.head(code)))


async def test_a_refused_hello_does_not_count(serve):
    client = await Guest.connect(await serve(hello=3000))
    await client.refused("hello", name="x" * 99)
    assert await client.close_code() == 1008


async def test_only_a_player_who_has_raced_is_kept_long(store, ada):
    await start_race(ada)
    assert await store.redis.pttl(keys.player(ada.player)) <= Timings().stranger_kept
    await ada.send("stop", race=ada.room["race"])
    await ada.expect("room", phase="over")
    await ada.ask("create")
    assert await store.redis.pttl(keys.player(ada.player)) > Timings().stranger_kept
