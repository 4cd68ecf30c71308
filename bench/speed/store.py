"""The one Redis that all servers use in turn, and the count of the moves that reached it."""

import json
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from redis import Redis

from rainbow_race.clock import Clock
from rainbow_race.config import Limits
from rainbow_race.embedded import store_program
from rainbow_race.modes.quick_match.pairing import FALLBACK
from rainbow_race.solving.dealer import FULL_SIZE
from rainbow_race.store import keys, packing, pools

from .deals import Line
from .programs import RESULTS, cores, free_port, listening, running
from .wire import HOST

POOLS = [keys.deals(*pool) for pool in (*FULL_SIZE, (FALLBACK.variant, FALLBACK.difficulty))]


class Store:
    def __init__(self, pid: int, url: str) -> None:
        self.pids = [pid]
        self.url = url
        self.redis = Redis.from_url(self.url, decode_responses=True, socket_timeout=60)
        self.nodes = [self.redis]

    def place(self, key: str) -> tuple[Redis, str]:
        """The node that has the key, and its name there."""
        return self.redis, key

    def reset(self, lines: list[Line]) -> None:
        """Empty but for full pools of deals, so that no server deals while it is measured."""
        for node in self.nodes:
            node.flushall()
        for node, pool in map(self.place, POOLS):
            with node.pipeline() as together:
                for index in range(Limits().deal_pool):
                    seed, moves = lines[index % len(lines)]
                    arguments = ("add", 3_600_000, Limits().deal_pool, " ".join([seed, *moves]))
                    together.eval(pools.SCRIPT.for_one[0], 1, pool, *arguments, Clock.ahead_ms)
                together.execute()
        # Or an earlier trial's writes could set off a rewrite in the middle of this one.
        for node in self.nodes:
            if not _rewriting(node):
                node.bgrewriteaof()
            while _rewriting(node):
                time.sleep(0.02)

    def used_bytes(self) -> int:
        each = [node.info("memory") for node in self.nodes]
        return sum(m["used_memory"] - m["mem_clients_normal"] - m["mem_aof_buffer"] for m in each)

    def moves_in(self, server: str, code: str, race: str) -> int:
        if server != "rainbow":
            return self.redis.xlen(f"race:{race}")
        # The log of a room that has been left soon expires, but by then there is a record.
        if record := Redis.get(*self.place(keys.record(race))):
            racers = json.loads(packing.unpack(record))["racers"]
            moves = [move for racer in racers for _, move in racer["moves"]]
        else:
            entries = Redis.xrange(*self.place(keys.log(code)))
            moves = [json.loads(fields["entry"]).get("move") for _, fields in entries]
        return sum(move not in (None, "stop") for move in moves)


def _rewriting(node: Redis) -> bool:
    return bool(node.info("persistence")["aof_rewrite_in_progress"])


@asynccontextmanager
async def new_store(*options: object) -> AsyncIterator[Store]:
    port = free_port()
    # Not in the system's temporary folder, which may be memory, where fsync is free.
    with tempfile.TemporaryDirectory(dir=RESULTS) as folder:
        where = ("--bind", HOST, "--port", port, "--dir", folder)
        durably = ("--appendonly", "yes", "--appendfsync", "always", "--save", "")
        words = (store_program(), *where, *durably, *options)
        async with running(*words, on=cores()[1], stdout=subprocess.DEVNULL) as process:
            await listening(process, port)
            yield Store(process.pid, f"redis://{HOST}:{port}")
