"""Shoots every screen at every size, light and dark, from a real server.

python -m tests.browser.screenshots FOLDER [SCREEN ...]
"""

import argparse
import asyncio
from contextlib import AsyncExitStack
from pathlib import Path

from tests.browser import chromium
from tests.browser.audit import TWO_FRAMES
from tests.browser.tour import tour
from tests.support.servers import running_server
from tests.support.stores import Store
from tests.support.wire import Guest

SIZES = {
    "phone": chromium.PHONE,
    "sideways": chromium.PHONE_SIDEWAYS,
    "tablet": chromium.TABLET,
    "desktop": chromium.DESKTOP,
}


async def shoot(page, stem):
    before = page.viewport_size
    for size, device in SIZES.items():
        await page.set_viewport_size(device["viewport"])
        for scheme in ("light", "dark"):
            await page.emulate_media(color_scheme=scheme)
            await page.evaluate(TWO_FRAMES)
            await page.screenshot(path=f"{stem}-{size}-{scheme}.png", animations="disabled")
    await page.set_viewport_size(before)
    await page.evaluate(TWO_FRAMES)


async def shoot_all(folder, wanted):
    chromium.built_client()
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        store = await enter(Store())
        visitors = chromium.Visitors(await enter(chromium.chromium()))

        async def serve(**settings):
            return await enter(running_server(redis_url=store.url, **settings))

        async def guest(server, name):
            client = await Guest.connect(server)
            stack.push_async_callback(client.close)
            await client.hello(name=name)
            return client

        async for screen, page in tour(serve, visitors.arrive, guest):
            if screen in wanted or not wanted:
                await shoot(page, folder / screen)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Shoot every screen, from a real server.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("screens", nargs="*", help="only these, such as home or race")
    arguments = parser.parse_args()
    asyncio.run(shoot_all(arguments.folder, arguments.screens))
