"""The search behind a review. It runs in a search process."""

from typing import Any

from rainbow_engine import Game
from rainbow_engine.analysis import losing_move
from rainbow_engine.solver import solve

SOLUTION_STATES = 60_000
ANALYSIS_STATES = 100_000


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
