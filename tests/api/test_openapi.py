"""The API's description names every route, and every real answer fits it exactly."""

import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator, ValidationError

import rainbow_race
from tests.api.steps import BEARER, create
from tests.events.steps import SEED, Crowd
from tests.social.steps import give_rating, quick_match, stop
from tests.support.servers import fetch
from tests.support.stored_rooms import fill_match_pool, solution_in
from tests.support.wire import begin, start_race

ROOT = Path(__file__).parents[2]


class Description:
    def __init__(self, server, document):
        self.server, self.document, self.seen = server, document, set()
        # Clients must allow for later fields. Here a field that is not described is a fault.
        for schema in document["components"]["schemas"].values():
            Draft202012Validator.check_schema(schema)
            schema["additionalProperties"] = False

    def check(self, value, described):
        schema = described["content"]["application/json"]["schema"]
        Draft202012Validator(schema | {"components": self.document["components"]}).validate(value)

    async def call(
        self, path, status=200, query="", method="GET", headers=None, body=None, **parts
    ):
        answer = await fetch(self.server, path.format(**parts) + query, method, headers, body)
        assert answer.status == status, answer.body
        described = self.document["paths"][path][method.lower()]["responses"][str(status)]
        kind = answer.headers["Content-Type"].partition(";")[0]
        assert kind in described["content"]
        if status < 300:
            self.seen.add((path, method.lower()))
        if kind != "application/json":
            return None
        self.check(answer.json(), described)
        return answer.json()


@pytest.fixture
async def api(serve, receiver):
    server = await serve(webhook=receiver.url, day=10**13, delay=0)
    return Description(server, (await fetch(server, "/api/openapi.json")).json())


async def test_every_route_in_the_source_and_the_manual_is_described(api):
    def shape(path):
        return re.sub(r"[<{]\w+[>}]", "*", path)

    described = {shape(path) for path in api.document["paths"]}
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    named = {shape(path) for path in re.findall(r"[` ](/api/\w[\w/<>.]*)[`?]", manual)}
    assert named == described
    source = (Path(rainbow_race.__file__).parent / "web/routes.py").read_text()
    routed = set(re.findall(r'case \["api", "([\w.]+)"', source))
    assert len(routed) > 4
    assert routed <= {path.split("/")[2] for path in described}


async def test_every_answer_fits_its_schema(api, store, guest, receiver):
    server = api.server
    ada, ben = await guest(server, "Ada"), await guest(server, "Ben")
    await fill_match_pool(store, 2)
    await give_rating(store, ada, 1600, races=20)
    await store.redis.zadd("rr1:leaders", {ada.player: 1600})
    await quick_match(ada, ben)
    await ben.play("d")
    await ada.play(*await solution_in(store, ada.room["code"]))
    await stop(ben)
    match = await ada.expect("room", phase="over")
    await ada.ask("daily")
    await begin(ada)
    await ada.play("d")
    await ada.ask("stop", race=ada.room["race"])
    sealed = (await ada.expect("room", phase="over"))["race"]
    crowd = Crowd(await guest(server), lambda *a, **k: guest(server, *a, **k))
    await crowd.create({"rounds": 1, "seeds": [SEED], "public": True})
    for _ in range(2):
        await crowd.enter()
    assert (await api.call("/api/events"))["events"]
    await crowd.race(2, 1)
    await start_race(ben, public=True)

    assert (await api.call("/api/rooms"))["rooms"]
    assert (await api.call("/api/tv"))["room"]
    assert (await api.call("/api/leaderboard"))["players"]
    assert (await api.call("/api/players/{player}", player=ada.player))["best_times"]
    assert (await api.call("/api/daily", query=f"?player={ada.player}"))["today"]["you"]
    await api.call("/api/daily/archive")
    await api.call("/api/openapi.json")
    room = await api.call("/api/rooms/{code}", code=ben.room["code"])
    for path in ("/api/races/{race}", "/api/races/{race}/analysis"):
        await api.call(path, race=match["race"])
        await api.call(path, 404, race=sealed)
    for path in ("/api/events/{code}", "/api/events/{code}.csv"):
        for query in ("", f"?key={crowd.keys['export']}"):
            await api.call(path, query=query, code=crowd.code)
        await api.call(path, 403, "?key=wrong", code=crowd.code)
        await api.call(path, 404, code="AAAAAA")
    await api.call("/api/rooms/{code}", 404, code=crowd.code)
    await api.call("/api/players/{player}", 404, player="nobody")
    for path in ("/api/identity/read", "/api/identity/keep", "/api/identity/clear"):
        await api.call(path, headers={"Rainbow-Home": server.url, "Rainbow-Token": ada.token})
        await api.call(path, 403)
    for path in ("/api/rooms", "/api/events"):
        for status, headers, body in [(201, BEARER, b"{}"), (400, BEARER, b"x"), (401, {}, b"")]:
            await api.call(path, status, method="POST", headers=headers, body=body)
    paths = api.document["paths"]
    assert api.seen == {(path, method) for path in paths for method in paths[path]}

    await receiver.result(code=crowd.code)
    posted = [post.json() for post in receiver.taken]
    for body in posted:
        api.check(body, api.document["webhooks"][body["type"]]["post"]["requestBody"])
    assert {body["type"] for body in posted} == api.document["webhooks"].keys()
    with pytest.raises(ValidationError):
        api.check(room | {"new": 1}, paths["/api/rooms/{code}"]["get"]["responses"]["200"])


@pytest.mark.parametrize(
    ("path", "name"), [("rooms", "NewRoomSettings"), ("events", "NewEventSettings")]
)
async def test_the_described_defaults_are_those_that_are_used(api, path, name):
    fields = api.document["components"]["schemas"][name]["properties"]
    defaults = {field: schema["default"] for field, schema in fields.items()}
    shown = []
    for settings in ({}, defaults):
        made = await create(api.server, path, **settings)
        found = (await fetch(api.server, f"/api/{path}/{made['code']}")).json()["settings"]
        shown.append(found | {"name": "made up"})
    assert shown[0] == shown[1]
