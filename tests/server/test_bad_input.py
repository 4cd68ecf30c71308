import msgpack
import pytest

from tests.support.wire import Guest, start_race

BAD_FRAMES = [
    "text",
    b"",
    b"\xc1",
    b"\x91" * 4000,
    b"\xdd\xff\xff\xff\xff",
    b"\x81\x90\x01",
    b"\x81\xa4type\xa2\xff\xfe",
    msgpack.packb([1]),
    msgpack.packb({"type": 1}),
    msgpack.packb({"type": "dance"}),
    msgpack.packb({"type": "ready", "ready": "yes"}),
    msgpack.packb({"type": "join", "room": 7}),
    msgpack.packb({"type": "join", "room": "AAAAAA", "role": "king"}),
    msgpack.packb({"type": "move", "race": "x", "n": True, "move": "d"}),
    msgpack.packb({"type": "move", "race": "x", "n": 0, "move": "d"}),
    msgpack.packb({"type": "create", "settings": {"seats": 9}}),
    msgpack.packb({"type": "create", "settings": {"seconds": 60.5}}),
    msgpack.packb({"type": "create", "settings": {"undo": 1}}),
    msgpack.packb({"type": "create", "settings": {"seed": " "}}),
    msgpack.packb({"type": "rename", "name": "x" * 500}),
]


async def test_bad_input_gets_a_sentence_and_changes_nothing(ada):
    await start_race(ada)
    room = ada.room
    for frame in BAD_FRAMES:
        await ada.socket.send(frame)
        error = await ada.expect("error")
        assert (error["code"], error["message"][-1]) == ("bad_message", "."), frame
    assert ada.room == room
    await ada.send("move", race=room["race"], n=1, move="d", unknown_field=[1])
    await ada.expect("ack", n=1)


async def test_requests_out_of_place_are_refused(server, cleanup):
    stranger = await Guest.connect(server, subprotocols=None)
    cleanup.push_async_callback(stranger.close)
    assert (await stranger.refused("create"))["code"] == "bad_message"
    assert (await stranger.refused("hello", name="x" * 33))["code"] == "bad_message"
    await stranger.hello(token="one that was never issued")
    assert stranger.token != "one that was never issued"
    assert (await stranger.refused("ready", ready=True))["code"] == "not_allowed"
    assert (await stranger.refused("move", race="{x}", n=1, move="d"))["code"] == "not_racing"


@pytest.mark.parametrize(
    "name", ["🦊 Zoë", "שלום עולם", '<b onload="x">', "a b\\n{c}", "👩\u200d👧", "x" * 32]
)
async def test_a_name_stays_as_typed(guest, server, ben, name):
    host = await guest(server, name)
    room = await ben.ask("join", room=(await host.ask("create"))["code"])
    assert room["seats"][0]["name"] == name


@pytest.mark.parametrize("blank", ["", "   ", "\u200b\u202e", "\u3164", "\x00"])
async def test_a_blank_name_becomes_a_made_up_one(guest, server, blank):
    assert len((await guest(server, blank)).name.split()) == 2
