"""A child process that does one job at a time. It starts when needed, and again if it dies."""

import asyncio
import json
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..protocol.errors import Refusal
from ..rooms.state import State
from .fair_queue import FairQueue, Visitor

log = logging.getLogger(__name__)

LONGEST_JOB_SECONDS = 120
LONGEST_REPLY = 1 << 20
"""In bytes. The analysis of eight long runs is past asyncio's own limit on a line."""
WAITING_PER_ADDRESS, WAITING_PER_PLAYER = 2_000, 32


class SearchProcess:
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self.queue = FairQueue(WAITING_PER_ADDRESS, WAITING_PER_PLAYER)
        self._turn = asyncio.Lock()
        self._child: asyncio.subprocess.Process | None = None

    async def ask(self, job: str, *arguments: object) -> Any:
        """The result of a function in jobs.py. Raises Refusal if there is none."""
        async with self._turn:
            reply = await self._exchange(json.dumps([job, *arguments]).encode() + b"\n")
        if "fault" in reply:
            log.error("A search failed.", extra={"job": job, "cause": reply["fault"]})
            raise Refusal("unavailable", "solver_failed", "The solver did not answer. Try again.")
        return reply["result"]

    async def ask_about(
        self,
        visitor: Visitor,
        job: str,
        state: State,
        seat: int,
        *more: object,
        then: Sequence[str] = (),
    ) -> Any:
        """`ask`, in the visitor's turn, for a job that takes a seat's game, after `then`."""
        room = state.room
        assert room.setup
        assert state.race
        game = (room.settings.variant, room.setup.deal.seed, room.settings.undo)
        async with self.queue.turn(visitor):
            return await self.ask(job, *game, [*state.race.moves_of(seat), *then], *more)

    async def stop(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            with suppress(ProcessLookupError):
                child.kill()
            await child.communicate()

    async def _exchange(self, line: bytes) -> dict[str, Any]:
        answered = False
        try:
            async with asyncio.timeout(LONGEST_JOB_SECONDS):
                child = await self._running_child()
                assert child.stdin
                assert child.stdout
                child.stdin.write(line)
                reply: dict[str, Any] = json.loads(await child.stdout.readline())
            answered = True
        except (OSError, ValueError, TimeoutError) as fault:
            return {"fault": type(fault).__name__}
        finally:
            if not answered:
                # Or the answer to this job would be taken for the next one's.
                await self.stop()
        return reply

    async def _running_child(self) -> asyncio.subprocess.Process:
        if self._child is None or self._child.returncode is not None:
            self._child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", __package__ or "", str(self._niceness)),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                limit=LONGEST_REPLY,
                # Out of the terminal's reach: on Ctrl-C the server ends it, in good order.
                # Not in a new session, to which Linux gives a full share whatever its niceness.
                preexec_fn=os.setpgrp,
            )
        return self._child
