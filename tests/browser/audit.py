"""What every screen must pass: no serious fault by axe, no sideways scrolling, and legible text."""

from pathlib import Path

from tests.browser.chromium import CLIENT
from tests.browser.steps import OVERFLOW

AXE = CLIENT / "node_modules/axe-core/axe.min.js"
UNREADABLE = Path(__file__).with_name("unreadable.js").read_text()
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"

AUDIT = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""


async def faults_of(page):
    if not await page.evaluate("'axe' in window"):
        assert AXE.exists(), "axe-core is missing: run `npm ci` in client_js."
        await page.evaluate(AXE.read_text())
    faults = await page.evaluate(AUDIT)
    if excess := await page.evaluate(OVERFLOW):
        faults.append(f"{excess} pixels wider than the screen")
    return faults + await unreadable_in(page)


async def resize(page, width, height):
    """The table learns its new size during the next frame, so this waits for the one after."""
    await page.set_viewport_size({"width": width, "height": height})
    await page.evaluate(TWO_FRAMES)


async def unreadable_in(page):
    """Text that is too small, cut off or covered. A phone is also turned, and turned back."""
    faults = await _unreadable_as_drawn(page)
    width, height = page.viewport_size["width"], page.viewport_size["height"]
    if min(width, height) < 500:
        await resize(page, height, width)
        faults += [f"turned, {fault}" for fault in await _unreadable_as_drawn(page)]
        await resize(page, width, height)
    return faults


async def _unreadable_as_drawn(page):
    """A message can resize a table between frames, and it is laid out again before it is drawn."""
    found = await page.evaluate(UNREADABLE)
    if not found:
        return []
    await page.evaluate(TWO_FRAMES)
    return [fault for fault in await page.evaluate(UNREADABLE) if fault in found]
