"""The work that a search process does. Arguments and results travel as JSON."""

import secrets
import time
from collections.abc import Callable, Iterator
from typing import Any

from rainbow_engine import Game
from rainbow_engine.chances import Chance, chances
from rainbow_engine.form import TimedMoves
from rainbow_engine.grading import deal_for
from rainbow_engine.players import STOP, Bot, Level, hint
from rainbow_engine.stuck import is_stuck

from .analysis_job import analyse

SECONDS_PER_TRY = 0.1
"""Short, so that a room that is waiting for another kind of deal soon gets its turn."""


def deal(variant: str, difficulty: Any) -> tuple[str, list[str]] | None:
    return deal_for(variant, difficulty, _new_seeds())


def _new_seeds() -> Iterator[str]:
    end = time.monotonic() + SECONDS_PER_TRY
    yield secrets.token_hex(16)
    while time.monotonic() < end:
        yield secrets.token_hex(16)


def stuck(variant: str, seed: str, undo: bool, moves: list[str]) -> bool:
    return is_stuck(Game.deal(variant, seed, undo=undo).play_all(moves))


def advise(variant: str, seed: str, undo: bool, moves: list[str]) -> str | None:
    return hint(Game.deal(variant, seed, undo=undo).play_all(moves))


def bot_moves(
    variant: str, seed: str, undo: bool, moves: list[str], level: Level, name: str, most: int
) -> list[str]:
    """A bot's next moves: `most` of them, unless its run ends first."""
    game, bot, made = (
        Game.deal(variant, seed, undo=undo).play_all(moves),
        Bot(level, name),
        moves[:],
    )
    while len(made) < len(moves) + most and not (game.won or game.lost):
        made.append(move := bot.choose(game, made))
        if move == STOP:
            break
        game = game.play(move)
    return made[len(moves) :]


def estimate(
    variant: str, seed: str, undo: bool, runs: list[TimedMoves], ms: int, end: int, playouts: int
) -> tuple[list[Chance], float]:
    """With the CPU seconds that it took."""
    began = time.process_time()
    found = chances(Game.deal(variant, seed, undo=undo), runs, ms, end, playouts)
    return found, time.process_time() - began


JOBS: dict[str, Callable[..., object]] = {
    job.__name__: job for job in (deal, stuck, advise, bot_moves, estimate, analyse)
}
