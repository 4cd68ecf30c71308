"""Lua scripts, each read from a file and given what lua/common.lua defines."""

from hashlib import sha1
from importlib.resources import files

from . import keys

_FOR_ONE = f"local PUBLISH, NOTICES = 'PUBLISH', '{keys.NOTICES}'"
# The last key is there only to name the slot. See `Command.of_script`.
_FOR_CLUSTER = (
    "local PUBLISH, NOTICES = 'SPUBLISH', string.match(table.remove(KEYS), '.-}:')"
    f" .. '{keys.NOTICES.removeprefix(keys.PREFIX)}'"
)


class Script:
    def __init__(
        self,
        name: str,
        package: str = __package__ or "",
        *,
        when_full: bool = True,
        raw: bool = False,
    ):
        """With `when_full`, the script runs even at the store's memory limit.

        That lets races under way finish while a full store takes on nothing new.
        With `raw`, its reply is left as bytes.
        """
        flags = "#!lua flags=allow-oom" if when_full else "#!lua"
        body = (
            (files(__package__) / "lua/common.lua").read_text(),
            (files(package) / name).read_text(),
        )
        self.raw = raw
        self.for_one = _with_hash(flags, _FOR_ONE, *body)
        self.for_cluster = _with_hash(flags, _FOR_CLUSTER, *body)


def _with_hash(*parts: str) -> tuple[str, str]:
    source = "\n".join(parts)
    return source, sha1(source.encode(), usedforsecurity=False).hexdigest()


FIELDS = Script("lua/fields.lua")
