"""The moments at which a room's mode has its say. These defaults are those of a plain room."""

import secrets
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeAlias, cast

from rainbow_engine.players import Bot

from ..protocol.values import BotLevel
from ..rooms.bot_rules import Plan
from ..rooms.room import STOP, Deal, RaceSetup, Room, Seat
from ..rooms.rules import Rules
from ..rooms.state import State
from ..solving.fair_queue import Visitor
from ..solving.process import SearchProcess
from ..store.transaction import Transaction

MOVES_PER_SEARCH = 12
"""Few, so that other visitors' bots soon get their turn."""

Strategy: TypeAlias = Callable[[State, int], Awaitable[tuple[int, str]]]
"""From the state and a seat to when its next step is due, since the start, and that step."""
NewDeal: TypeAlias = Callable[[], Awaitable[Deal | None]]


class Hooks(Rules):
    """Each may raise Refusal, and is then tried again."""

    bot_search: SearchProcess

    async def set_up(self, room: Room, starts_at: int, new_deal: NewDeal) -> RaceSetup | None:
        """Choose the deal. None while there is none to be had."""
        deal = await new_deal()
        return RaceSetup(new_race_id(), deal, starts_at) if deal else None

    async def on_start(self, room: Room, transaction: Transaction) -> Room:
        """The room to store as its cards come out. The transaction is committed with it."""
        return room

    async def on_cancel(self, countdown: Room, lobby: Room) -> None:
        """Called at most once, after someone has called a countdown off by leaving."""

    async def on_result(self, state: State) -> None:
        """Called at least once, before anyone is shown the end. A repeat must change nothing."""

    async def strategy(self, room: Room, seat: Seat, visitor: Visitor) -> Strategy:
        """How the server plays a seat. Every process must find the same steps."""
        bot, planned = _bot(room, seat), dict[int, str]()

        async def next_step(state: State, index: int) -> tuple[int, str]:
            assert state.race
            run = state.race.runs[index]
            if run.n not in planned:
                planned.clear()
                planned.update(enumerate(await self._search(state, index, visitor, []), run.n))
            return run.ms + bot.pause_ms(planned[run.n], run.n + 1), planned[run.n]

        return next_step

    async def rest_of_run(
        self, state: State, index: int, visitor: Visitor, until_ms: int | None
    ) -> Plan:
        """The steps that `strategy` would give a seat, up to that time or the race's end."""
        assert state.race
        bot, run = _bot(state.room, state.room.seats[index]), state.race.runs[index]
        ms, plan, limit = run.ms, list[tuple[int, str]](), state.race.limit_ms
        while ms < (limit if until_ms is None else min(until_ms, limit)):
            moves = await self._search(state, index, visitor, [move for _, move in plan])
            for move in moves:
                plan.append((ms := ms + bot.pause_ms(move, run.n + len(plan) + 1), move))
            if len(moves) < MOVES_PER_SEARCH or STOP in moves:
                break
        return plan

    async def _search(
        self, state: State, index: int, visitor: Visitor, then: list[str]
    ) -> list[str]:
        bot = _bot(state.room, state.room.seats[index])
        job = ("bot_moves", state, index, bot.level, bot.seed, MOVES_PER_SEARCH)
        moves: list[str] = await self.bot_search.ask_about(visitor, *job, then=then)
        return moves


def _bot(room: Room, seat: Seat) -> Bot:
    assert room.setup
    return Bot(cast(BotLevel, seat.strategy), room.setup.id + seat.player)


Modes: TypeAlias = Mapping[str, Hooks]


def new_race_id() -> str:
    return secrets.token_hex(8)
