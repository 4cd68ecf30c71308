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
from rainbow_race.modes.quick_match.pairing import FALLBACK, SETTINGS
from rainbow_race.solving.dealer import FULL_SIZE
from rainbow_race.store import keys, packing, pools

from .deals import Line
from .programs import OUR_OWN, RESULTS, cores, free_port, listening, running
from .wire import HOST

POOLS = [keys.deals(*pool) for pool in (*FULL_SIZE, (FALLBACK.variant, FALLBACK.difficulty))]
MATCH_POOL = keys.deals(SETTINGS.variant, SETTINGS.difficulty)


class Store:
    def __init__(self, pid: int, url: str) -> None:
        self.pids = [pid]
        self.url = url
        self.redis = Redis.from_url(self.url, decode_responses=True, socket_timeout=60)
        self.nodes = [self.redis]

    def place(self, key: str) -> tuple[Redis, str]:
        """The node that has the key, and its name there."""
        return self.redis, key

    def reset(self, lines: list[Line], matches: int) -> None:
        """Empty but for full pools of deals. Quick match's holds enough for that many `matches`."""
        for node in self.nodes:
            node.flushall()
        for key in POOLS:
            node, pool = self.place(key)
            size = matches if key == MATCH_POOL else Limits().deal_pool
            with node.pipeline() as together:
                for index in range(size):
                    seed, moves = lines[index % len(lines)]
                    arguments = ("add", 3_600_000, size, " ".join([seed, *moves]))
                    together.eval(pools.SCRIPT.for_one[0], 1, pool, *arguments, Clock.ahead_ms)
                together.execute()
        # Or an earlier trial's writes could set off a rewrite in the middle of this one.
        for node in self.nodes:
            if not _rewriting(node):
                node.bgrewriteaof()
            while _rewriting(node):
                time.sleep(0.02)

    def deals_ready(self) -> int:
        return sum(Redis.llen(*self.place(pool)) for pool in POOLS)

    def used_bytes(self) -> int:
        each = [node.info("memory") for node in self.nodes]
        return sum(m["used_memory"] - m["mem_clients_normal"] - m["mem_aof_buffer"] for m in each)

    def moves_in(self, server: str, code: str, race: str) -> int:
        if server not in OUR_OWN:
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
