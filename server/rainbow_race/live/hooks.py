"""The moments at which a room's mode has its say. These defaults are those of a plain room."""

import secrets
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeAlias, cast

from rainbow_engine.players import Bot

from ..protocol.values import BotLevel
from ..rooms.lifecycle import Plan
from ..rooms.room import Deal, RaceSetup, Room, Seat
from ..rooms.rules import Rules
from ..rooms.state import Race, State
from ..solving.process import SearchProcess
from ..store.transaction import Transaction

Strategy: TypeAlias = Callable[[Race, int], tuple[int, str]]
"""From the race and a seat to when its next step is due, since the start, and that step."""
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

    async def strategy(self, room: Room, seat: Seat) -> Strategy:
        """How the server plays a seat. Every process must find the same steps."""
        assert room.setup
        bot = Bot(cast(BotLevel, seat.strategy), room.setup.id + seat.player)

        def next_step(race: Race, index: int) -> tuple[int, str]:
            run = race.runs[index]
            move = bot.choose(run.game, race.moves_of(index))
            return run.ms + bot.pause_ms(move, run.n + 1), move

        return next_step

    async def rest_of_run(self, state: State, index: int) -> Plan:
        """The steps that `strategy` would give a seat, up to the first that time rules out."""
        assert state.race
        assert state.room.setup
        seat, race = state.room.seats[index], state.race
        bot = (seat.strategy, state.room.setup.id + seat.player)
        times = (race.runs[index].ms, race.limit_ms)
        plan: Plan = await self.bot_search.ask_about("play_out", state, seat.player, *bot, *times)
        return plan


Modes: TypeAlias = Mapping[str, Hooks]


def new_race_id() -> str:
    return secrets.token_hex(8)
