"""Writes that are made together, and only if what they were worked out from still stands.

On a cluster, that holds for each slot's part. The part with the first check is made last, and only
if the others were. So what is written in another slot must do no harm if the rest is never made.
"""

from dataclasses import dataclass, field
from typing import TypeAlias

import msgspec

from . import keys
from .client import Store
from .scripts import Script

Command: TypeAlias = tuple[str, str, *tuple[str | int, ...]]
"""Its name, its key and its arguments."""

_SCRIPT = Script("lua/transaction.lua")


@dataclass(slots=True)
class Transaction:
    checks: list[tuple[str, Command]] = field(default_factory=list)
    writes: list[Command] = field(default_factory=list)
    not_before: int = 0
    """A time on the store's clock."""

    def require(self, reply: str | None, command: str, key: str, *arguments: str) -> None:
        self.checks.append((reply or "", (command, key, *arguments)))

    def write(self, command: str, key: str, *arguments: str | int) -> None:
        self.writes.append((command, key, *arguments))

    def keep_at_least(self, key: str, ms: int) -> None:
        """Give a key an expiry, unless it has a later one."""
        self.write("PEXPIRE", key, ms, "NX")
        self.write("PEXPIRE", key, ms, "GT")

    def encode(self, declared: list[str]) -> bytes:
        """As lua/common.lua reads it. Its keys are added to `declared`."""

        def spelled(name: str, key: str, *arguments: str | int) -> list[str | int]:
            if key not in declared:
                declared.append(key)
            return [name, declared.index(key) + 1, *map(str, arguments)]

        checks = [[reply, *spelled(*command)] for reply, command in self.checks]
        writes = [spelled(*command) for command in self.writes]
        return msgspec.json.encode([self.not_before, checks, writes])

    async def commit(self, store: Store) -> bool:
        """False, with nothing written, if a check fails."""
        commands = [*(command for _, command in self.checks), *self.writes]
        key = next((each[1] for each in commands if not keys.is_index(each[1])), keys.SERVERS)
        if (own := await self.commit_all_but(store, key)) is None:
            return False
        declared: list[str] = []
        text = own.encode(declared)
        return bool(await store.run(_SCRIPT, declared, text))

    async def commit_all_but(self, store: Store, key: str) -> "Transaction | None":
        """What is left to be made in the slot of `key`; None if a check elsewhere has failed."""
        if not store.is_cluster:
            return self
        own, others = Transaction(not_before=self.not_before), Transaction()
        here = ("", store.layout.tag_of(key))
        for check in self.checks:
            (own if store.layout.tag_of(check[1][1]) in here else others).checks.append(check)
        for write in self.writes:
            (own if store.layout.tag_of(write[1]) in here else others).writes.append(write)
        return own if others == Transaction() or await others.commit(store) else None
