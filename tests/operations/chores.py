"""What an operator does: read the manual, the metrics and the logs."""

import json
import re
from pathlib import Path

import psutil
from prometheus_client.parser import text_string_to_metric_families

from tests.support.servers import fetch
from tests.support.vectors import winning_game
from tests.support.waiting import until

ROOT = Path(__file__).parents[2]
SEED, WIN = winning_game()
UNHURRIED = {"moves_per_second": 10_000, "move_burst": 10_000}


def snippet(holding):
    """The one block of code in the operations page that holds this text."""
    page = (ROOT / "docs/operations.md").read_text()
    [block] = [b for b in re.findall(r"^```\w*\n(.*?)^```", page, re.M | re.S) if holding in b]
    return block


async def metrics(server):
    """Each figure by name. Of those that differ only in their labels, the greatest."""
    families = text_string_to_metric_families((await fetch(server, "/metrics")).body.decode())
    return dict(sorted((one.name, one.value) for family in families for one in family.samples))


async def until_metrics(server, **wanted):
    async def reached():
        found = await metrics(server)
        return all(found.get(f"rainbow_{name}") == value for name, value in wanted.items())

    await until(reached)


def logged(server, message=None):
    lines = [json.loads(line) for line in server.errors.splitlines()]
    return [line for line in lines if message in (None, line["message"])]


def workers_of(server):
    """Every worker that has served, oldest first. It needs the `info` level."""
    return [psutil.Process(line["pid"]) for line in logged(server, "Serving.")]


async def rejoin(guest, server, before):
    """The same racer on a new socket, who must find every acknowledged move there."""
    after = await guest(server, token=before.token)
    await after.send("join", room=before.room["code"], role="racer")
    await after.expect("board", player=before.player, n=before.n)
    after.n = before.n
    return after
