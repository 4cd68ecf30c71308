"""A child process that does one job at a time. It starts when needed, and again if it dies."""

import asyncio
import json
import logging
import sys
from contextlib import suppress
from typing import Any

from ..protocol.errors import Refusal
from ..rooms.state import State

log = logging.getLogger(__name__)

LONGEST_JOB_SECONDS = 120
LONGEST_REPLY = 1 << 20
"""In bytes. The analysis of eight long runs is past asyncio's own limit on a line."""


class SearchProcess:
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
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

    async def ask_about(self, job: str, state: State, player: str, *more: object) -> Any:
        """`ask`, for a job that takes a racer's game."""
        room, seat = state.room, state.index(player)
        assert room.setup
        assert state.race
        assert seat is not None
        game = (room.settings.variant, room.setup.deal.seed, room.settings.undo)
        return await self.ask(job, *game, state.race.moves_of(seat), *more)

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
                start_new_session=True,
            )
        return self._child
