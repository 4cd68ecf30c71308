"""Taking a scene's steps for the first time, and noting them with their answers."""

import asyncio

from tests.compatibility.transcript import Replay, answer_to

QUIET_SECONDS = 0.15


class Recorder:
    def __init__(self, stage):
        self.steps = []
        self.people = (replay := Replay(stage)).people
        self.players = {}
        self._replay = replay
        self._earlier = {}

    def room(self, who):
        return self.people[who].room

    async def do(self, **step):
        if who := step.get("who"):
            self._earlier[who] = len(self.people[who].received) if who in self.people else 0
        self.steps.append(step)
        await self._replay.take(step)

    async def say(self, who, kind, /, **fields):
        await self.do(who=who, sends={"type": kind, **fields})

    async def hear(self, who, kind, /, *, varies=(), **fields):
        """The next message with those fields; with none, the last `room` once all is quiet."""
        person, settled = self.people[who], kind == "room" and not fields
        if settled:
            await asyncio.sleep(QUIET_SECONDS)
        earlier = set(map(id, person.received[: self._earlier[who]]))

        def is_it(message):
            return message is person.room if settled else id(message) not in earlier

        message = await person.expect(kind, where=is_it, **fields)
        self._note({"who": who, "awaits": fields, "gets": message}, varies)
        return message

    async def ask(self, who, kind, answer="room", /, *, varies=(), **fields):
        await self.say(who, kind, **fields)
        return await self.hear(who, answer, varies=varies)

    async def refused(self, who, kind, /, **fields):
        await self.ask(who, kind, "error", **fields)

    async def hello(self, *names):
        for who in names:
            self.players[who] = await self.ask(who, "hello", "welcome", name=who.title())

    async def dealt(self, *racers, varies=()):
        """Follow a countdown to the cards. Returns the race's id."""
        for who in racers:
            await self.hear(who, "room", phase="countdown")
            room = await self.hear(who, "room", phase="racing", varies=varies)
            await self.hear(who, "board", player=self.id_of(who))
        return room["race"]

    async def play(self, who, moves, after=0):
        await self.do(who=who, plays=" ".join(moves), race=self.room(who)["race"], after=after)
        await self.hear(who, "ack", n=after + len(moves))

    async def end(self, who, varies=()):
        """The last racer stops."""
        await self.say(who, "stop", race=self.room(who)["race"])
        await self.hear(who, "room", phase="over", varies=varies)

    async def fetch(self, *paths, method="GET", varies=()):
        for path in paths:
            answer = await answer_to(self._replay.stage.server, method, path)
            self._note({"fetches": [method, path], "gets": answer}, varies)

    async def results(self, race, *racers, varies=()):
        """All that the HTTP API says of a race. Profiles go first: they are the last to settle."""
        players = [self.id_of(who) for who in racers]
        await self.fetch(
            *(f"/api/players/{player}" for player in players),
            f"/api/races/{race}",
            f"/api/daily?player={players[0]}",
            *("/api/leaderboard", "/api/tv", "/api/rooms"),
            varies=varies,
        )

    def id_of(self, who):
        return self.players[who]["player"]

    def _note(self, step, varies):
        self.steps.append(step | ({"varies": list(varies)} if varies else {}))
