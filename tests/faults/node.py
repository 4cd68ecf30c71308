"""A server process for the fault tests: `python -m tests.faults.node SETTINGS_AS_JSON`."""

import asyncio
import json
import sys
from contextlib import AsyncExitStack
from functools import partial

from websockets.asyncio.server import serve

from tests.faults.early_acks import relay
from tests.support.servers import running_server


async def main(settings):
    async with AsyncExitStack() as stack:
        front_port = settings.pop("early_acks", False) and settings.pop("port")
        server = await stack.enter_async_context(running_server(**settings))
        if front_port:
            await stack.enter_async_context(serve(partial(relay, server), "127.0.0.1", front_port))
        print("ready", flush=True)
        # Ends with the test that started it, whatever becomes of that.
        await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    asyncio.run(main(json.loads(sys.argv[1])))
