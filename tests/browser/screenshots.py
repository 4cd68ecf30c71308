"""Shoots every screen at every size, light and dark, from a real server.

python -m tests.browser.screenshots FOLDER [SCREEN ...] [--language CODE ...] [--size NAME ...]
python -m tests.browser.screenshots docs/images --docs
"""

import argparse
import asyncio
from contextlib import AsyncExitStack
from pathlib import Path

from rainbow_race.clock import Clock
from tests.browser import chromium
from tests.browser.audit import TWO_FRAMES
from tests.browser.dead_end import dead_end
from tests.browser.steps import SEED, WINNING_MOVES, at_table, change_language
from tests.browser.tour import tour
from tests.support.servers import running_server
from tests.support.stores import Store
from tests.support.wire import Guest, start_race

SIZES = {
    "phone": chromium.PHONE,
    "sideways": chromium.PHONE_SIDEWAYS,
    "tablet": chromium.TABLET,
    "desktop": chromium.DESKTOP,
}


async def shoot(page, stem, sizes):
    before = page.viewport_size
    for size in sizes:
        await page.set_viewport_size(SIZES[size]["viewport"])
        for scheme in ("light", "dark"):
            await page.emulate_media(color_scheme=scheme)
            await page.evaluate(TWO_FRAMES)
            await page.screenshot(path=f"{stem}-{size}-{scheme}.png", animations="disabled")
    await page.set_viewport_size(before)
    await page.evaluate(TWO_FRAMES)


async def shoot_docs(folder, serve, arrive, guest):
    """The docs' pictures, of one race that is played a move a second."""
    clock = Clock()
    server = await serve(clock=clock, move_burst=1_000)
    ada, grace = await guest(server, "Ada"), await guest(server, "Grace")
    code = await start_race(ada, grace, seed=SEED)
    doomed = dead_end()
    for second, move in enumerate(doomed):
        clock.advance(1_000)
        await grace.play(move)
        await ada.play(*WINNING_MOVES[ada.n : second * 80 // len(doomed)])
    page = await arrive(viewport={"width": 1280, "height": 720})
    for name, path in {"watch": f"watch/{code}", "overlay": f"overlay/{code}?boards"}.items():
        await page.goto(f"{server.url}/{path}")
        await page.get_by_text("but is stuck").wait_for()
        await page.screenshot(path=folder / f"{name}.png")
    await page.evaluate("token => localStorage.setItem('rainbow.token', token)", ada.token)
    await page.goto(f"{server.url}/r/{code}")
    await at_table(page)
    await page.locator('.card[data-pile="w"]').first.wait_for(state="attached")
    await page.screenshot(path=folder / "race.png")


async def shoot_all(folder, screens, languages, sizes, docs):
    chromium.built_client()
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        store = await enter(Store())
        visitors = chromium.Visitors(await enter(chromium.chromium()))

        async def serve(**settings):
            return await enter(running_server(redis_url=store.url, **settings))

        async def guest(server, name=None, **hello):
            client = await Guest.connect(server)
            stack.push_async_callback(client.close)
            await client.hello(name=name, **hello)
            return client

        if docs:
            await shoot_docs(folder, serve, visitors.arrive, guest)
            return
        async for screen, page in tour(serve, visitors.arrive, guest):
            if screens and screen not in screens:
                continue
            for code in languages:
                await change_language(page, code)
                stem = screen if code == "en" else f"{screen}-{code}"
                await shoot(page, folder / stem, sizes)
            await change_language(page, "en")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Shoot every screen, from a real server.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("screens", nargs="*", help="only these, such as home or race")
    parser.add_argument("--docs", action="store_true", help="only the pictures in the docs")
    parser.add_argument("--language", dest="languages", nargs="+", default=["en"])
    parser.add_argument("--size", dest="sizes", nargs="+", choices=SIZES, default=list(SIZES))
    asyncio.run(shoot_all(**vars(parser.parse_args())))
