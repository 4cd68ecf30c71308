"""The page's files, shared so that any server can give those of a release that it does not run."""

from base64 import b64decode, b64encode

from . import keys
from .client import Store

KEPT = 24 * 3_600_000


async def keep(store: Store, name: str, zipped: bytes) -> None:
    """A file's name holds a hash of its content, so one that is there needs only more time."""
    if not await store.call("PEXPIRE", keys.asset(name), KEPT):
        await store.call("SET", keys.asset(name), b64encode(zipped), "PX", KEPT)


async def read(store: Store, name: str) -> bytes | None:
    """The file, compressed with gzip."""
    text = await store.call("GET", keys.asset(name))
    return None if text is None else b64decode(text)
