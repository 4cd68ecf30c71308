"""The load generator's process, which trades lines of JSON with the trial."""

import asyncio
import gc
import json
import sys

import uvloop

from .generator import Generator, say
from .site import SiteGenerator
from .wire import Message


async def main(order: Message) -> None:
    async with asyncio.TaskGroup() as tasks:
        generator = (SiteGenerator if order["load"]["site"] else Generator)(order, tasks)
        tasks.create_task(generator.watch(order["code"]) if "code" in order else generator.race())
        while not generator.tally.faults:
            await asyncio.sleep(0.1)
        say(fault=generator.tally.faults[0])


if __name__ == "__main__":
    # A collection here would be blamed on the server.
    gc.disable()
    uvloop.run(main(json.loads(sys.stdin.readline())))
