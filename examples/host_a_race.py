"""Opens a room for two, prints its link and announces the winner.

python examples/host_a_race.py http://127.0.0.1:8765
"""

import asyncio
import sys

from rainbow_race.client import Host


async def main(server_url: str) -> None:
    async with Host.create(server_url, {"seats": 2, "seconds": 300}) as host:
        print(f"Race at {host.url}", flush=True)
        room = await host.result()
        names = {seat["player"]: seat["name"] for seat in room["seats"]}
        print(f"{names[room['winner']]} wins!" if room["winner"] else "Nobody wins.")


asyncio.run(main(sys.argv[1]))
