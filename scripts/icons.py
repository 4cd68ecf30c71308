"""Draws the installed app's icons from icon.svg, with Chromium. Run it after changing that file.

python -m scripts.icons
"""

import struct
import zlib
from collections import Counter
from math import dist

from playwright.sync_api import sync_playwright

from .client import CLIENT
from .needs import program

FELT = "#14503f"
SAME_COLOUR = 24
ICONS = {
    "192": (192, 1.0, "transparent"),
    "512": (512, 1.0, "transparent"),
    # These two fill their square, since the system cuts its own shape out of it. Android's may be
    # as small as a circle of 80% of the width.
    "maskable": (512, 0.8, FELT),
    "apple": (180, 1.0, FELT),
}
"""Each icon's width in pixels, how much of that the drawing takes, and what lies behind it."""

PIXELS = """async ([drawing, width, scale, behind]) => {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(width, width).getContext("2d");
  canvas.fillStyle = behind;
  canvas.fillRect(0, 0, width, width);
  const margin = (width * (1 - scale)) / 2;
  canvas.drawImage(image, margin, margin, width * scale, width * scale);
  return canvas.getImageData(0, 0, width, width).data.join(" ");
}"""


def png(width: int, channels: list[int]) -> bytes:
    """With a small palette, since a browser fetches an icon on a first visit to offer the app."""
    pixels = list(zip(*(channels[at::4] for at in range(4)), strict=True))
    palette: list[tuple[int, ...]] = []
    index = {}
    for colour, _ in Counter(pixels).most_common():
        if all(dist(colour, known) > SAME_COLOUR for known in palette):
            palette.append(colour)
        index[colour] = min(range(len(palette)), key=lambda at: dist(colour, palette[at]))
    rows = (pixels[start : start + width] for start in range(0, len(pixels), width))
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", width, width, 8, 3, 0, 0, 0),
        b"PLTE" + bytes(channel for colour in palette for channel in colour[:3]),
        b"tRNS" + bytes(colour[3] for colour in palette),
        b"IDAT"
        + zlib.compress(b"".join(bytes([0, *map(index.__getitem__, it)]) for it in rows), 9),
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(it) - 4) + it + struct.pack(">I", zlib.crc32(it)) for it in chunks
    )


def draw() -> None:
    drawing = (CLIENT / "src/icon.svg").read_text()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
        for name, (width, scale, behind) in ICONS.items():
            channels = page.evaluate(PIXELS, [drawing, width, scale, behind]).split()
            (CLIENT / f"src/icons/icon-{name}.png").write_bytes(png(width, [*map(int, channels)]))


if __name__ == "__main__":
    draw()
