"""A backup's file: in gzip, one line that names the format, and then values in MessagePack.

They are a `Header`, any number of `Item`, and nil. gzip's checksum shows any damage.
"""

import gzip
import os
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Literal, TypeAlias

import msgpack
import msgspec

from ..errors import StartupError
from ..store import keys

NAME, FORMAT = b"Rainbow Race backup ", b"1\n"
LARGEST_ITEM = 1 << 30

Kind: TypeAlias = Literal["string", "list", "set", "hash", "zset", "stream"]


class Header(msgspec.Struct):
    taken_at: int
    serving: bool
    """Whether a server was running on the store."""


class Item(msgspec.Struct, array_like=True):
    """One key. It takes the place of any earlier item for that key."""

    key: str
    kind: Kind
    expires_at: int | None
    rows: list[list[bytes]]
    """For each element, the arguments that add it: a score and a member, say."""


@contextmanager
def writing(path: Path, header: Header) -> Iterator[Callable[[Item], object]]:
    """The file appears whole, on disk and private, or not at all. Raises OSError."""
    handle, partial = tempfile.mkstemp(".partial", f".{path.name}.", path.parent)
    try:
        with os.fdopen(handle, "wb") as raw:
            with gzip.GzipFile("", "wb", 6, raw) as zipped:
                zipped.write(NAME + FORMAT + msgspec.msgpack.encode(header))
                yield lambda item: zipped.write(msgspec.msgpack.encode(item))
                zipped.write(msgspec.msgpack.encode(None))
            raw.flush()
            os.fsync(handle)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


class Backup:
    """An open file that has been read to its end, and found whole. Raises StartupError."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        for _ in self.items():
            pass

    def items(self) -> Iterator[Item]:
        try:
            self._file.seek(0)
            with gzip.GzipFile(fileobj=self._file, mode="rb") as zipped:
                self._check_format(zipped)
                values = msgpack.Unpacker(zipped, max_buffer_size=LARGEST_ITEM)
                self.header = msgspec.convert(values.unpack(), Header)
                while (value := values.unpack()) is not None:
                    yield _item(value)
                # The checksum is compared only at the end of the file.
                if values.read_bytes(1):
                    raise ValueError("Something follows the end.")
        except (EOFError, ValueError, zlib.error, gzip.BadGzipFile, msgpack.UnpackException):
            raise self._refusal("is cut short or damaged: use another backup") from None
        except OSError as error:
            raise self._refusal(f"cannot be read ({error.strerror or error})") from None

    def _check_format(self, zipped: gzip.GzipFile) -> None:
        try:
            line = zipped.readline(2 * len(NAME))
        except gzip.BadGzipFile:
            line = b""
        if not line.startswith(NAME):
            raise self._refusal("is not a backup: give a file that `rainbow-race backup` wrote")
        if line != NAME + FORMAT:
            raise self._refusal("is from a newer release: restore it with that one")

    def _refusal(self, words: str) -> StartupError:
        return StartupError(f"{self._file.name} {words}.")


def _item(value: object) -> Item:
    item = msgspec.convert(value, Item)
    if not item.key.startswith(keys.PREFIX):
        raise ValueError("A key is not this program's.")
    return item
