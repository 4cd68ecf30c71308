"""The page's scripts, styles and pictures, under hashed names.

During an upgrade, a page from one server asks another for its files. So each server keeps its own
in the store, and looks there for those that it lacks.
"""

import asyncio
import gzip
import mimetypes
from contextlib import suppress
from fnmatch import filter as matching
from pathlib import Path

from ..protocol.errors import Refusal
from ..store import assets
from ..store.client import Store
from .responses import FOR_EVER, Reply

PULSES_PER_RENEWAL = 60
FIRST_RELEASE = {
    "main-MCTYN7SR.js": "main-*.js",
    "main-7QO4J2GX.css": "main-*.css",
    "icon-2XZ6CT2K.svg": "icon-*.svg",
}
"""0.1.0 kept no files in the store, so its page is given the ones that took their places."""


class Assets:
    def __init__(self, folder: Path, store: Store) -> None:
        """Files are read into memory once, so no request ever names a path on disk."""
        self._store = store
        self._own = {path.name: _read(path) for path in folder.glob("assets/*") if path.is_file()}

    async def get(self, name: str) -> Reply | None:
        """Raises Refusal if the store is needed and does not answer."""
        if name in self._own:
            return self._own[name]
        if name in FIRST_RELEASE and (successors := matching(self._own, FIRST_RELEASE[name])):
            return self._own[successors[0]]._replace(cache="no-store")
        zipped = await assets.read(self._store, name) if name.isascii() else None
        return _reply(name, gzip.decompress(zipped))._replace(zipped=zipped) if zipped else None

    async def share(self) -> None:
        # A full store must not stop a server, whose own pages still load from it.
        with suppress(Refusal):
            for name, reply in self._own.items():
                if name.isascii() and reply.zipped:
                    await assets.keep(self._store, name, reply.zipped)

    async def keep_sharing(self) -> None:
        while True:
            await asyncio.sleep(PULSES_PER_RENEWAL * self._store.timings.pulse / 1000)
            await self.share()


def _read(path: Path) -> Reply:
    """Brotli is too slow to do at each start, so the client's build leaves those copies."""
    reply = _reply(path.name, path.read_bytes()).with_gzip()
    copy = path.parent.with_name("brotli") / path.name
    return reply._replace(brotli=copy.read_bytes()) if copy.is_file() else reply


def _reply(name: str, body: bytes) -> Reply:
    return Reply(body, mimetypes.guess_type(name)[0] or "application/octet-stream", cache=FOR_EVER)
