"""Lua scripts, each read from a file and given what lua/common.lua defines."""

from hashlib import sha1
from importlib.resources import files

from . import keys


class Script:
    def __init__(self, name: str, package: str = __package__ or "", *, when_full: bool = True):
        """With `when_full`, the script runs even at the store's memory limit.

        That lets races under way finish while a full store takes on nothing new.
        """
        self.source = "\n".join(
            [
                "#!lua flags=allow-oom" if when_full else "#!lua",
                f"local NOTICES = '{keys.NOTICES}'",
                (files(__package__) / "lua/common.lua").read_text(),
                (files(package) / name).read_text(),
            ]
        )
        self.sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()


FIELDS = Script("lua/fields.lua")
