"""The search behind a review. It runs in a search process."""

from typing import Any

from rainbow_engine import Game
from rainbow_engine.chances import over_time
from rainbow_engine.players import STOP
from rainbow_engine.review import Judged, Mistake, review
from rainbow_engine.solver import Verdict, solve

SOLUTION_STATES = 60_000


def analyse(record: dict[str, Any]) -> dict[str, Any]:
    """The analysis of a race's record, both as JSON."""
    settings, solution = record["settings"], record["solution"]
    game = Game.deal(record["variant"], record["seed"], undo=settings.get("undo", True))
    verdict: Verdict = "winnable"
    if solution is None:
        found = solve(game.position, states=SOLUTION_STATES)
        verdict, solution = found.verdict, found.moves or None
    runs = [racer["moves"] for racer in record["racers"]]
    played = [[move for _, move in run if move != STOP] for run in runs]
    judged = review(game, played, verdict)
    return {
        "verdict": verdict,
        "solution": solution,
        "losing_moves": list(map(_losing_move, judged, played)),
        "attempts": [[_line_as_json(line) for line in own] for own in judged],
        "chances": over_time(game, runs, settings["seconds"] * 1000, record["ended_ms"]),
    }


def _losing_move(judged: list[Judged], moves: list[str]) -> int | None:
    """In the final line of play alone, which after a last `restart` is empty."""
    if judged and judged[-1].last == len(moves) and judged[-1].mistake:
        return judged[-1].mistake.move
    return None


def _line_as_json(line: Judged) -> dict[str, Any]:
    return line._asdict() | {"mistake": line.mistake and _mistake_as_json(line.mistake)}


def _mistake_as_json(mistake: Mistake) -> dict[str, Any]:
    # As one string a line is half the size, and a search process's reply is limited to 64 KiB.
    return mistake._asdict() | {
        "line": mistake.line and " ".join(mistake.line),
        "foresight": mistake.foresight and mistake.foresight._asdict(),
    }
