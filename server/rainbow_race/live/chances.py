"""Telling those who are shown the boards each racer's chance of winning."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from math import floor, sqrt

from rainbow_engine.chances import PLAYOUTS

from ..protocol.errors import Refusal
from ..protocol.messages import Chances, Outlook
from ..rooms.views import View
from ..solving.process import SearchProcess
from .audience import Audience
from .registry import Registry
from .spectators import SpectatorGroup

ROUND_SECONDS = 0.5
SOONEST_SECONDS = 1.0
LATEST_SECONDS = 2.0
"""The clock and a racer's silence change the chances too, so they are renewed with no move."""
LONGEST_COUNTED_SECONDS = 60.0
"""Of a group's wait. One that has had no chances yet counts as having waited this long."""
FEWEST_PLAYOUTS = 8


class ChanceUpdates:
    def __init__(
        self, registry: Registry, process: SearchProcess, now: Callable[[], int], share: float
    ) -> None:
        """`share` is the part of one core that the search may use."""
        self._registry, self._process, self._now, self._share = registry, process, now, share
        self._playouts = PLAYOUTS

    async def run(self) -> None:
        while self._share:
            began = time.monotonic()
            waiting = self._waiting(began)
            while waiting and time.monotonic() < began + SOONEST_SECONDS:
                with suppress(Refusal):
                    await self._update(*waiting.pop())
            # With more races than the share allows, a rough figure soon beats a fine one late.
            playouts = self._playouts // 2 if waiting else self._playouts + 1
            self._playouts = min(max(playouts, FEWEST_PLAYOUTS), PLAYOUTS)
            await asyncio.sleep(began + ROUND_SECONDS - time.monotonic())

    def _waiting(self, now: float) -> list[tuple[Audience, SpectatorGroup]]:
        """The groups whose chances are due. The last has waited longest, for its size.

        The groups of one address share its weight, so that watching many races gains nothing.
        """
        addresses = {
            (room.audience, group): room.attendance.visitor(room.state.room).address
            for room in self._registry.rooms.values()
            if room.audience
            for group in room.audience.shown_boards()
            if _is_due(group, now)
        }
        sharing = Counter(addresses.values())

        def weight(each: tuple[Audience, SpectatorGroup]) -> float:
            waited = min(now - each[1].chances_at, LONGEST_COUNTED_SECONDS)
            return waited * sqrt(1 + len(each[1].viewers)) / sharing[addresses[each]]

        return sorted(addresses, key=weight)

    async def _update(self, audience: Audience, group: SpectatorGroup) -> None:
        if group not in audience.shown_boards():
            return
        view = group.view
        group.chances_at, group.chances_of = time.monotonic(), view.state.race
        message, seconds = await self._work_out(view)
        if group in audience.shown_boards() and _stage(group.view) == _stage(view):
            audience.show_chances(group, message)
        await asyncio.sleep(seconds / self._share - (time.monotonic() - group.chances_at))

    async def _work_out(self, view: View) -> tuple[Chances, float]:
        """With the CPU seconds that it took."""
        room, race = view.state.room, view.state.race
        assert room.setup
        assert race
        players, over = [seat.player for seat in room.seats], room.phase == "over"
        ms = max(self._now() - view.delay - room.setup.starts_at, race.latest_ms)
        wins, outlooks, seconds = [0.0] * len(players), {}, 0.0
        if over:
            ms = race.ends_ms(view.state.rules.timings)
        else:
            runs: list[list[tuple[int, str]]] = [[] for _ in players]
            for played in race.history():
                runs[played.seat].append((played.ms, played.move))
            deal = (room.settings.variant, room.setup.deal.seed, room.settings.undo)
            found, seconds = await self._process.ask(
                "estimate", *deal, runs, ms, race.limit_ms, self._playouts
            )
            for seat, (win, n, stuck, this_try, moves_left) in enumerate(found):
                # Rounded down, so that the sum stays within 1.
                wins[seat] = floor(win * 1024) / 1024
                outlooks[players[seat]] = Outlook(n, stuck, round(this_try, 2), moves_left)
        if (winner := race.result(over=over)[1]) is not None:
            wins = [float(seat == winner) for seat in range(len(players))]
        return Chances(room.setup.id, ms, dict(zip(players, wins, strict=True)), outlooks), seconds


def _is_due(group: SpectatorGroup, now: float) -> bool:
    state, waited = group.view.state, now - group.chances_at
    if state.room.phase == "over":
        return group.chances is None or bool(group.chances.outlooks)
    return waited >= (LATEST_SECONDS if group.chances_of is state.race else SOONEST_SECONDS)


def _stage(view: View) -> object:
    """Chances from before a racer was done, or from another race, are not worth sending."""
    state = view.state
    return state.room.setup, state.room.phase, state.race and state.race.done
