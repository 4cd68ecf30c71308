"""Playing a transcript's steps. Each step has one of the verbs that `Replay.take` matches."""

import re
import tempfile
from contextlib import asynccontextmanager, nullcontext
from copy import deepcopy
from pathlib import Path

from tests.compatibility.comparison import TIMES, assert_holds, differences, spans
from tests.compatibility.frozen import clear_of_midnight
from tests.compatibility.stage import staged
from tests.support.servers import fetch
from tests.support.stores import Store

# A server may send more of these than the transcript notes, on the way to the one that it does.
REPEATED = {"room", "progress"}


@asynccontextmanager
async def stage_for(deal, settings):
    """Its client is two small files, so that the routes answer whether or not one is built."""
    await clear_of_midnight()
    with tempfile.TemporaryDirectory() as folder:
        client = Path(folder)
        (client / "index.html").write_text('<base href="./"><title>Rainbow Race</title>')
        (client / "assets").mkdir()
        (client / "assets/page.css").write_text("p {}")
        async with Store() as store, staged(store, deal, client_dir=client, **settings) as stage:
            yield stage


async def answer_to(server, method, path):
    answer = await fetch(server, path, method)
    kind = {name.lower(): value for name, value in answer.headers.items()}["content-type"]
    body = answer.json() if "json" in kind and method == "GET" else None
    return {"status": answer.status, "content_type": kind, "body": body}


class Replay:
    def __init__(self, stage):
        self.stage = stage
        self.people = {}
        self._ids = {}
        self._earlier = {}
        self._delayed = set()
        self._names = {}
        self._racing = {}

    async def take(self, step):
        who = step.get("who")
        if who and who not in self.people:
            self.people[who] = await self.stage.connect()
        varies = TIMES | set(step.get("varies", ()))
        match step:
            case {"sends": request}:
                await self._send(who, request)
            case {"plays": moves, "race": race, "after": after}:
                for n, move in enumerate(moves.split(), after + 1):
                    await self._send(who, {"type": "move", "race": race, "n": n, "move": move})
            case {"awaits": fields, "gets": old}:
                if old.get("phase") == "racing":
                    self._racing[old["code"]] = {s["name"]: s["rating"] for s in old["seats"]}
                await self._hear(who, self._renamed(fields), self._with_present_names(old), varies)
            case {"closed_with": code}:
                assert await self.people[who].close_code() == code
            case {"fetches": [method, path], "gets": old}:
                with self.stage.after_the_delay() if self._is_delayed(old) else nullcontext():
                    new = await answer_to(self.stage.server, method, self._renamed(path))
                assert_holds(self._as_spectators_see_it(old), new, varies=varies, ids=self._ids)
            case {"stores": command}:
                await self.stage.store.redis.execute_command(*map(self._renamed, command))
            case _:
                raise ValueError(f"No such step: {step}")

    def _with_present_names(self, message):
        """Release 0.1 left the old name on the seat of someone renamed on a result."""
        if message["type"] == "welcome":
            self._names[message["player"]] = message["name"]
        seats = [
            s | {"name": self._names.get(s["player"], s["name"])} for s in message.get("seats", ())
        ]
        return message | {"seats": seats} if seats else message

    def _as_spectators_see_it(self, answer):
        """Release 0.1 listed a delayed race as over, with its new ratings, before they saw that."""
        answer = deepcopy(answer)
        for room in (answer["body"] or {}).get("rooms", ()):
            if (room["phase"], room["settings"]["boards"]) == ("over", "delayed"):
                room["phase"] = "racing"
                for seat in room["seats"]:
                    seat["rating"] = self._racing[room["code"]][seat["name"]]
        return answer

    def _is_delayed(self, answer):
        """Whether it holds the record of a race with delayed boards, or is TV's once one ended."""
        body = answer["body"] or {}
        if body.get("format") and body["settings"]["boards"] == "delayed":
            self._delayed.add(body["race"])
        return body.get("race") in self._delayed or bool(self._delayed and "replays" in body)

    async def _send(self, who, request):
        # What came before a request is no answer to it.
        self._earlier[who] = len(self.people[who].received)
        fields = self._renamed(request)
        await self.people[who].send(fields.pop("type"), **fields)

    async def _hear(self, who, fields, old, varies):
        person, kind, faults = self.people[who], old["type"], []
        earlier = set(map(id, person.received[: self._earlier.get(who, 0)]))

        def is_it(new):
            if id(new) in earlier:
                return False
            faults[:] = differences(old, new, varies=varies, ids=dict(self._ids))
            if kind == "room" and not faults:
                faults[:] = differences(spans(old), spans(new))
            return not (faults and kind in REPEATED)

        try:
            new = await person.expect(kind, where=is_it, **fields)
        except AssertionError as fault:
            raise AssertionError("\n".join([*faults, str(fault)])) from None
        assert_holds(old, new, varies=varies, ids=self._ids)

    def _renamed(self, value):
        """The value, with this run's ids in place of the transcript's."""
        if isinstance(value, dict):
            return {name: self._renamed(each) for name, each in value.items()}
        if isinstance(value, str):
            return re.sub(r"[\w-]+", lambda word: self._ids.get(word[0], word[0]), value)
        return value
