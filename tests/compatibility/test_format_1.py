"""What the first release stored and said, in fixtures/format-1, still holds."""

import json
from pathlib import Path

from rainbow_race.rooms.verify import read_record, verify
from tests.compatibility import comparison
from tests.compatibility.dumps import load
from tests.support.servers import fetch
from tests.support.stores import Store
from tests.support.waiting import until
from tests.support.wire import Guest

RELEASE = Path(__file__).parents[1] / "fixtures/format-1"
IDS = {"player", "host", "winner", "race", "last_race", "room", "code"}
VARYING = {
    "now",
    "token",
    "starts_at",
    "ends_at",
    "clock_ends_at",
    "time_ms",
    "spectators",
    "message",
}


def assert_holds(old, new, ids, field=""):
    """`new` may add fields. Times may differ, and ids may too, so long as they keep in step."""
    if isinstance(old, dict):
        assert old.keys() <= new.keys()
        for name in old:
            assert_holds(old[name], new[name], ids, name)
    elif isinstance(old, list):
        for one, other in zip(old, new, strict=True):
            assert_holds(one, other, ids)
    elif field in VARYING:
        assert type(old) is type(new), field
    elif field in IDS and old and not (field == "code" and old.islower()):
        assert ids.setdefault(old, new) == new, field
    else:
        assert old == new, field


def test_its_record_verifies():
    assert verify(read_record((RELEASE / "record.json").read_bytes())).runs[0].n


async def test_its_clients_get_the_same_answers(serve, cleanup):
    server, ids, people = await serve(move_burst=1000), {}, {}
    for step in json.loads((RELEASE / "transcript.json").read_text()):
        if step["who"] not in people:
            people[step["who"]] = await Guest.connect(server)
            cleanup.push_async_callback(people[step["who"]].close)
        person = people[step["who"]]
        if sends := step.get("sends"):
            fields = {name: ids[v] if name in IDS else v for name, v in sends.items()}
            await person.send(fields.pop("type"), **fields)
        else:
            got = await person.expect(step["gets"]["type"], **step["awaits"])
            assert_holds(step["gets"], got, ids)


async def test_its_stored_data_opens_whole(serve, guest, cleanup):
    stored = json.loads((RELEASE / "store.json").read_text())
    store = await cleanup.enter_async_context(Store())
    await load(store.redis, stored["keys"])
    server = await serve(redis_url=store.url, record_kept=10**13, pulse=3_600_000)
    record = json.loads((RELEASE / "record.json").read_text())
    assert (await fetch(server, f"/api/races/{record['race']}")).json() == record
    for seat in stored["seats"]:
        profile = (await fetch(server, f"/api/players/{seat['profile']['player']}")).json()
        comparison.assert_holds(seat["profile"], profile)
    for seat in stored["seats"]:
        person, was = await guest(server, token=seat["token"]), seat["room"]
        room = await person.ask("join", room=was["code"])
        assert (room["race"], room["kind"]) == (was["race"], was["kind"])
        assert was["settings"].items() <= room["settings"].items()
        assert [(s["player"], s["name"], s["best"]) for s in room["seats"]] == [
            (s["player"], s["name"], s["best"]) for s in was["seats"]
        ]
        assert [b["moves"] for b in person.all("board", player=person.player)] == seat["moves"]
        if was["phase"] == "racing":
            await person.send("stop", race=was["race"])
            await until(lambda person=person: person.seat()["status"] == "stopped")
