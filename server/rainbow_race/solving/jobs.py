"""The work that a search process does. Arguments and results travel as JSON."""

import secrets
from collections.abc import Callable
from typing import Any

from rainbow_engine import Game
from rainbow_engine.analysis import losing_move
from rainbow_engine.grading import deal_for
from rainbow_engine.players import STOP, Bot, Level, hint
from rainbow_engine.solver import solve
from rainbow_engine.stuck import is_stuck

SEEDS_PER_TRY = 8
"""Few, so that a room that is waiting for another kind of deal soon gets its turn."""
SOLUTION_STATES = 60_000
ANALYSIS_STATES = 100_000


def deal(variant: str, difficulty: Any) -> tuple[str, list[str]] | None:
    return deal_for(variant, difficulty, (secrets.token_hex(16) for _ in range(SEEDS_PER_TRY)))


def stuck(variant: str, seed: str, undo: bool, moves: list[str]) -> bool:
    return is_stuck(Game.deal(variant, seed, undo=undo).play_all(moves))


def advise(variant: str, seed: str, undo: bool, moves: list[str]) -> str | None:
    return hint(Game.deal(variant, seed, undo=undo).play_all(moves))


def play_out(
    variant: str,
    seed: str,
    undo: bool,
    moves: list[str],
    level: Level,
    name: str,
    ms: int,
    end: int,
) -> list[tuple[int, str]]:
    game, bot, steps = Game.deal(variant, seed, undo=undo).play_all(moves), Bot(level, name), []
    while ms < end and not (game.won or game.lost):
        moves.append(move := bot.choose(game, moves))
        steps.append((ms := ms + bot.pause_ms(move, len(moves)), move))
        if move == STOP:
            break
        game = game.play(move)
    return steps


def analyse(
    variant: str, seed: str, solution: list[str] | None, lines: list[list[str]]
) -> dict[str, Any]:
    game, verdict = Game.deal(variant, seed), "winnable"
    if solution is None:
        found = solve(game.position, states=SOLUTION_STATES)
        verdict, solution = found.verdict, found.moves or None
    return {
        "verdict": verdict,
        "solution": solution,
        "losing_moves": [
            losing_move(game, line, states=ANALYSIS_STATES) if verdict == "winnable" else None
            for line in lines
        ],
    }


JOBS: dict[str, Callable[..., object]] = {
    job.__name__: job for job in (deal, stuck, advise, play_out, analyse)
}
