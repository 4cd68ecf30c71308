"""Races and events on three processes while things are killed, then a check of the whole history.

The seed fixes the lines played and the order of faults. How they fall in time is up to the machine.
For a long run: `python -m tests.faults.storm --races 1000 --events 50 --faults 100`. With
`--replicas`, the store has that many and three Sentinels, and failovers are among the faults. With
`--shards`, it is a cluster, whose slots also move.
"""

import argparse
import asyncio
import json
import random
import time
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

from rainbow_engine import VARIANTS
from rainbow_race.rooms.verify import BadRecord, read_record, verify
from rainbow_race.store import keys, packing
from tests.faults.nodes import Node
from tests.faults.stormy_client import StormyClient
from tests.faults.stormy_event import broken_claims, start_event
from tests.support.replicated import Replicated
from tests.support.sharded import Sharded
from tests.support.stores import Store
from tests.support.vectors import winning_game

SERVER_FAULTS = ("kill a server", "cut connections", "drop hints")
FAULTS = (*SERVER_FAULTS, "restart the store", "freeze the store")
SHARD_FAILOVERS = ("fail over", "kill the primary", "freeze the primary")
FAILOVERS = (*SHARD_FAILOVERS, "cut the primary off")
RESHARDINGS = ("move slots", "add a shard")
LONGEST_STILL_SECONDS = 120


@dataclass
class Report:
    races: int = 0
    events: int = 0
    acknowledged: int = 0
    reconnections: int = 0
    faults: Counter = field(default_factory=Counter)
    violations: list = field(default_factory=list)


class Storm:
    """`wins` is the percentage of lines that are whole games. The rest stop within 20 moves."""

    def __init__(
        self, seed, races, faults, at_once=12, events=0, kinds=FAULTS, wins=67, shards=0, **settings
    ):
        self.seed, self.races, self.faults, self.at_once = seed, races, faults, at_once
        self.events, self.kinds, self.wins, self.settings = events, kinds, wins, settings
        self.shards, self.report = shards, Report()
        self.clients = set()
        self.finished, self.held = [], []
        self.begun = 0

    async def run(self):
        async with AsyncExitStack() as stack:
            self.store = await stack.enter_async_context(self._new_store())
            settings = {
                "redis_url": self.store.url,
                "store_timeout": 1000,
                "lease": 3000,
                "deal_pool": 0,
                "moves_per_second": 1000,
            }
            nodes = [Node(**settings | self.settings) for _ in range(3)]
            self.nodes = await asyncio.gather(*map(stack.enter_async_context, nodes))
            self.weather = asyncio.create_task(self._rage())
            async with asyncio.TaskGroup() as group:
                for _ in range(self.at_once):
                    group.create_task(self._keep_racing())
                if self.events:
                    group.create_task(self._keep_holding_events())
            await self.weather
            for viewers in self.finished:
                await self._audit(viewers)
            for clients in self.held:
                self.report.violations += await broken_claims(self.store.redis, *clients)
        return self.report

    def _new_store(self):
        if self.shards:
            return Sharded(self.shards, self.settings.get("replicas", 0), durable=True)
        if set(self.kinds) & set(FAILOVERS):
            return Replicated(replicas=self.settings.get("replicas") or 1)
        return Store(durable=True)

    async def _keep_racing(self):
        """Races go on until the last fault has struck, so that none strikes an idle system."""
        while not self.report.violations and (self.begun < self.races or not self.weather.done()):
            self.begun += 1
            await self._race(random.Random(f"{self.seed}:{self.begun}"))

    async def _keep_holding_events(self):
        report = self.report
        while not report.violations and (report.events < self.events or not self.weather.done()):
            rng = random.Random(f"{self.seed}:event:{report.events}")
            clients, runs = await start_event(self.nodes, rng)
            if await self._see_through(clients, runs):
                self.held.append(clients)
                report.acknowledged += sum(sum(e.acknowledged_in.values()) for e in clients[1:])
                report.events += 1

    async def _race(self, rng):
        variant = rng.choice(list(VARIANTS))
        seed, win = winning_game(variant)
        settings = {"variant": variant, "seed": seed}
        whole = [rng.randrange(100) < self.wins for _ in range(2)]
        lines = [win if each else win[: rng.randint(1, 20)] for each in whole]
        lines = [rng.choice(([], ["d", "undo"], ["d", "restart"])) + line for line in lines]
        viewers = [StormyClient(self.nodes, rng, settings, line) for line in (*lines, None)]
        runs = [asyncio.create_task(viewers[0].run())]
        await viewers[0].has_room.wait()
        for viewer in viewers[1:]:
            viewer.code = viewers[0].code
            runs.append(asyncio.create_task(viewer.run()))
        if await self._see_through(viewers, runs):
            self.finished.append(viewers)

    async def _see_through(self, viewers, runs):
        """Whether they all came to the end with no promise broken."""
        self.clients.update(viewers)
        progress, deadline = None, 0
        while not all(run.done() for run in runs) and not self.report.violations:
            await asyncio.wait(runs, timeout=0.2)
            self.report.violations += [said for v in viewers for said in v.broken_promises]
            if progress != (progress := [viewer.acknowledged for viewer in viewers]):
                deadline = time.monotonic() + LONGEST_STILL_SECONDS
            elif time.monotonic() > deadline:
                seen = [(v.acknowledged, v.room, v.last_error) for v in viewers]
                self.report.violations.append(f"{viewers[0].code} never ended: {seen}")
        self.clients.difference_update(viewers)
        ended = all(run.done() for run in runs) and not self.report.violations
        for run in runs:
            run.cancel()
        for outcome in await asyncio.gather(*runs, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome
        return ended

    async def _rage(self):
        rng, kinds = random.Random(self.seed), []
        for number in range(self.faults):
            # Spread over the whole run, and only while moves are being made.
            while not self.report.violations and (
                self.begun < self.races * number / self.faults
                or not any(client.acknowledged and not client.done for client in self.clients)
            ):
                await asyncio.sleep(0.05)
            if self.report.violations:
                return
            kinds = kinds or rng.sample(self.kinds, len(self.kinds))
            kind = kinds.pop()
            await self._strike(kind, rng.choice(self.nodes), rng.uniform(0.2, 1.5))
            self.report.faults[kind] += 1
            await asyncio.sleep(rng.uniform(0.3, 1.0))

    async def _strike(self, kind, node, seconds):
        match kind:
            case "kill a server":
                await node.kill()
                await node.start()
            case "restart the store":
                await self.store.kill()
                await asyncio.sleep(seconds)
                await self.store.start()
            case "cut connections":
                for client in list(self.clients)[::2]:
                    client.cut()
            case "freeze the store":
                self.store.freeze()
                await asyncio.sleep(seconds + 0.5)
                self.store.thaw()
            case "drop hints":
                await self.store.redis.client_kill_filter(_type="pubsub")
            case "fail over":
                await self.store.fail_over()
            case "kill the primary":
                await self.store.kill_primary()
            case "freeze the primary":
                await self.store.freeze_primary()
            case "cut the primary off":
                await self.store.cut_primary_off()
            case "move slots":
                await self.store.move_slots()
            case "add a shard":
                grown = len(await self.store.primaries()) > self.shards
                await (self.store.move_slots() if grown else self.store.add_shard())
        if isinstance(self.store, Replicated | Sharded):
            await self.store.settle()

    async def _audit(self, viewers):
        room, report = viewers[0].room, self.report

        def require(holds, claim):
            if not holds:
                report.violations.append(f"Room {room['code']}: not so that {claim}.")

        stored = await self.store.redis.get(keys.record(room["race"]))
        if stored is None:
            return require(False, "it has a record")
        try:
            record = read_record(packing.unpack(stored).encode())
            race = verify(record)
        except BadRecord as fault:
            return require(False, f"its record verifies ({fault})")
        log = await self.store.redis.xrange(keys.log(room["code"]))
        entries = [json.loads(fields["entry"]) for _, fields in log]
        for seat, racer in enumerate(record.racers):
            client = next(viewer for viewer in viewers if viewer.player == racer.player)
            logged = [e["move"] for e in entries if e.get("seat") == seat and e["move"] != "stop"]
            require(logged == client.line[: len(logged)], "each move is logged once, in order")
            require(len(logged) >= client.acknowledged, "every acknowledged move is logged")
            require(logged == race.moves_of(seat), "the record holds what the log does")
            board = race.runs[seat].game.view()
            require(viewers[2].boards.get(racer.player) == board, "the spectator saw the end")
            profile = await self.store.redis.hget(keys.player(racer.player), "profile")
            counted = [past["race"] for past in json.loads(profile or '{"recent": []}')["recent"]]
            require(counted == [record.race], "each profile counts it once")
            report.acknowledged += client.acknowledged
        for viewer in viewers:
            places = [seat["place"] for seat in viewer.room["seats"]]
            require(places == [r.place for r in record.racers], "everyone saw the same places")
            require(viewer.winners == {record.winner} - {None}, "everyone saw one winner")
            report.reconnections += viewer.reconnections
        report.races += 1
        return None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, default in {
        "seed": 1,
        "races": 100,
        "events": 5,
        "faults": 10,
        "at-once": 24,
        "wins": 67,
        "replicas": 0,
        "shards": 0,
    }.items():
        parser.add_argument(f"--{flag}", type=int, default=default)
    given = parser.parse_args()
    kinds = FAULTS + FAILOVERS if given.replicas else FAULTS
    if given.shards:
        kinds = RESHARDINGS + SERVER_FAULTS + (SHARD_FAILOVERS if given.replicas else ())
    report = asyncio.run(Storm(**vars(given), kinds=kinds).run())
    print(report)
    raise SystemExit(bool(report.violations))
