"""Finding and starting Chromium, for the tests and for the screenshots."""

import os
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import Error, async_playwright, expect

from scripts.needs import CHROMIUMS

CLIENT = Path(__file__).parents[2] / "client_js"
LAN_NAME = "cards.test"
"""Resolves to loopback in this browser, yet is no secure context: a server on a home network."""

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PHONE_SIDEWAYS = {**PHONE, "viewport": {"width": 640, "height": 360}}
TABLET = {**PHONE, "viewport": {"width": 820, "height": 1180}}
DESKTOP = {"viewport": {"width": 1920, "height": 1080}}

MOVING = {"reduced_motion": "no-preference"}

TAUGHT = "try { localStorage.setItem('rainbow.taught', 'yes') } catch {}"

PATIENCE_MS = 20_000
# Each window would otherwise start two more renderers, for an address bar that nobody sees. This
# flag replaces Playwright's own list, so the features that matter from that are named again.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"
    "HttpsUpgrades,PaintHolding,MediaRouter,OptimizationHints,Translate,"
    "SpareRendererForSitePerProcess,RenderDocument,AutofillServerCommunication,"
    "GlobalMediaControls,DialMediaRouteProvider,LensOverlay"
)
FLAGS = [
    f"--disable-features={UNWANTED}",
    # With no graphics card, a process for one only adds copying.
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    # A page lives too briefly to repay an optimising compiler, or frequent collections.
    "--js-flags=--max-opt=1 --single-threaded-gc --min-semi-space-size=16",
    "--disable-site-isolation-trials",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1",
]
NO_PIXELS = "--force-gpu-mem-available-mb=0"
"""With no memory for tiles, pages are laid out, animated and hit-tested, but never rasterised."""


def built_client():
    folder = Path(os.environ.get("RAINBOW_CLIENT_DIR") or CLIENT / "dist")
    if not (folder / "index.html").exists():
        cure = "run `make test`, or `npm ci && npm run build` in client_js"
        pytest.fail(f"No client is built in {folder}: {cure}.", pytrace=False)
    return folder


@asynccontextmanager
async def chromium(*flags):
    on_path = map(shutil.which, CHROMIUMS)
    program = os.environ.get("RAINBOW_CHROMIUM") or next(filter(None, on_path), None)
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        try:
            browser = await playwright.chromium.launch(
                executable_path=program, args=[*FLAGS, *flags]
            )
        except Error as error:
            pytest.fail(
                "Chromium did not start: install it, run `playwright install chromium`, "
                f"or set RAINBOW_CHROMIUM to its path.\n{error}",
                pytrace=False,
            )
        yield browser
        await browser.close()


class Visitors:
    """People with a browser profile each, and the errors that their pages have logged."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.errors = []

    async def arrive(self, url=None, *, first_timer=False, **options):
        """Only a `first_timer` has the lesson still to take."""
        # With no graphics card, drawing animations is most of what a test would cost.
        # A service worker would cost each visitor a thread, and hide requests from `page.route`.
        usual = {"reduced_motion": "reduce", "service_workers": "block"}
        context = await self.browser.new_context(**usual | options)
        self.contexts.append(context)
        if not first_timer:
            await context.add_init_script(TAUGHT)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self._note)
        context.on("weberror", lambda thrown: self.errors.append(str(thrown.error)))
        page = await context.new_page()
        if url:
            await page.goto(url)
        return page

    async def leave(self):
        while self.contexts:
            await self.contexts.pop().close()

    def _note(self, message):
        # Chromium itself logs each try to reach a server that is down; no page can stop it.
        probe = message.location["url"].endswith(("/healthz", "/api/identity/keep"))
        retry = probe or message.text.startswith("WebSocket connection to")
        if message.type == "error" and not retry:
            self.errors.append(message.text)
