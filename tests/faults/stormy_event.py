"""One event in the storm: its organiser, its entrants, and a check of all that they were told."""

import asyncio
from collections import defaultdict

from rainbow_race.modes.events import storage
from rainbow_race.rooms.verify import read_record, verify
from rainbow_race.store import keys, packing
from tests.faults.stormy_client import StormyClient
from tests.support.vectors import winning_game

SEED, WIN = winning_game()
ROUNDS = 3


class StormyOrganiser(StormyClient):
    def __init__(self, nodes, rng, settings, entrants, line=None):
        super().__init__(nodes, rng, {"variant": "rainbow", "seed": SEED}, line)
        self.event_settings, self.entrants, self.event = settings, entrants, {}

    @property
    def done(self):
        return bool(self.broken_promises) or self.event.get("phase") == "over"

    async def _come_in(self):
        if self.code:
            role = "racer" if self.line else "spectator"
            await self._send("join_event", event=self.code, role=role)
        else:
            await self._send("create_event", settings=self.event_settings)

    async def _take(self, message):
        if message["type"] == "event":
            if message["round"] < self.event.get("round", 0):
                self.broken_promises.append("An event went back a round.")
            self.event, self.code = message, message["code"]
            self.has_room.set()
        elif message["type"] == "error" and message["about"] in ("create_event", "join_event"):
            return False
        return await super()._take(message)

    async def _act(self):
        while True:
            await asyncio.sleep(0.2)
            if self.event.get("entrants") == self.entrants and self.event["phase"] != "round":
                await self._send("start_event", round=self.event["round"] + 1)


class StormyEntrant(StormyOrganiser):
    """Plays the same line in every round."""

    _act = StormyClient._act

    def __init__(self, nodes, rng, code):
        line = rng.choice((WIN, *(WIN[: rng.randint(1, 60)] for _ in range(5))))
        super().__init__(nodes, rng, None, None, line)
        self.code, self.heats, self.acknowledged_in = code, defaultdict(set), {}

    async def _take(self, message):
        code = self.code
        if message["type"] == "room":
            if message["race"] != (self.room or {}).get("race"):
                self.acknowledged, self.sent = self.acknowledged_in.get(message["race"], 0), None
            self.heats[message["starts_at"]].add((message["code"], message["race"]))
        goes_on = await super()._take(message)
        self.code = code
        if self.room:
            self.acknowledged_in[self.room["race"]] = self.acknowledged
        return goes_on


async def start_event(nodes, rng):
    """Returns its clients, the organiser first, and their tasks."""
    settings = {"format": rng.choice(("league", "knockout")), "rounds": ROUNDS, "seconds": 3600}
    settings |= {"break_seconds": None, "seeds": [SEED] * ROUNDS}
    organiser = StormyOrganiser(nodes, rng, settings, rng.randint(9, 18))
    runs = [asyncio.create_task(organiser.run())]
    await organiser.has_room.wait()
    entrants = [StormyEntrant(nodes, rng, organiser.code) for _ in range(organiser.entrants)]
    return [organiser, *entrants], runs + [asyncio.create_task(each.run()) for each in entrants]


async def broken_claims(redis, organiser, *entrants):
    """The standings are worked out again here, from the records alone."""
    rows = {entrant.player: entrant.event["you"] for entrant in entrants}
    opened = await redis.hgetall(storage.key(organiser.code, "heats"))
    claims = {"each is entered once": organiser.event["entrants"] == len(entrants)}
    racers, points = len(entrants), dict.fromkeys(rows, 0)
    starts = sorted({start for each in entrants for start in each.heats})
    claims["each round had one start"] = len(starts) == ROUNDS
    for number, start in enumerate(starts[:ROUNDS], 1):
        heats = {each.player: each.heats[start] for each in entrants if start in each.heats}
        codes = {code for field, code in opened.items() if field.startswith(f"{number}:")}
        seen = set().union(*heats.values())
        ranks = []
        for _, race_id in seen:
            stored = await redis.get(keys.record(race_id))
            record = read_record(packing.unpack(stored).encode())
            for racer, run in zip(record.racers, verify(record).runs, strict=True):
                ranks.append((racer.player, (-run.best, run.best_ms)))
                [client] = [each for each in entrants if each.player == racer.player]
                whole = run.n == len(client.line) >= client.acknowledged_in[race_id]
                claims[f"{racer.player}'s run in round {number} is whole"] = whole
        places = {player: 1 + sum(other < own for _, other in ranks) for player, own in ranks}
        shown = {p: run["place"] for p, row in rows.items() if (run := row["rounds"][number - 1])}
        for player, own in ranks:
            points[player] += 1 + sum(other > own for _, other in ranks)
        claims |= {
            f"each had one heat in round {number}": all(len(own) == 1 for own in heats.values()),
            f"round {number} had no other heats": codes == {code for code, _ in seen},
            f"round {number} seated everyone once": len(ranks) == len(heats) == racers,
            f"round {number}'s places follow from its records": shown == places,
        }
        if organiser.event_settings["format"] == "knockout":
            racers = round((2 * racers) ** 0.5) if number == 1 else 2
    claims["each is counted once"] = points == {p: row["points"] for p, row in rows.items()}
    claims["all saw one table"] = all(
        e.event["table"] == organiser.event["table"] for e in entrants
    )
    return [f"Event {organiser.code}: not so that {c}." for c, holds in claims.items() if not holds]
