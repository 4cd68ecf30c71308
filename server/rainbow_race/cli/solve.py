"""`rainbow-race solve`."""

import json
import textwrap
import time
from contextlib import suppress

import click

from rainbow_engine import VARIANTS, Game, read_deck, shuffle
from rainbow_engine.solver import MOST_STATES, Solution, solve

from .flags import Command


@click.command("solve", Command)
@click.option("--variant", metavar="|".join(VARIANTS), default="rainbow", show_default=True)
@click.option("--seed", metavar="SEED", help="the deal's seed")
@click.option("--deck", metavar="CARDS", help='52 cards in dealing order, such as "AS 7D 10H ..."')
@click.option("--seconds", metavar="N", default="10", show_default=True, help="how long to search")
@click.option("--json", "as_json", is_flag=True, help="print the verdict and moves as JSON")
def command(variant: str, seed: str | None, deck: str | None, seconds: str, as_json: bool) -> None:
    """Find a winning line for a deal, or prove that there is none."""
    if seed is None and deck is None:
        raise click.UsageError("One of the arguments --seed --deck is required.")
    if seed is not None and deck is not None:
        raise click.UsageError("--deck is not allowed with --seed.")
    deadline = time.monotonic() + _read_seconds(seconds)
    try:
        game = Game.from_deck(variant, shuffle(seed or "") if deck is None else read_deck(deck))
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    solution = solve(game.position, give_up=lambda: time.monotonic() >= deadline)
    print(json.dumps(solution._asdict()) if as_json else _in_words(solution))


def _read_seconds(text: str) -> float:
    with suppress(ValueError):
        if (seconds := float(text)) >= 0:
            return seconds
    raise click.ClickException(f"--seconds cannot be {text!r}: give a number, 0 or more.")


def _in_words(solution: Solution) -> str:
    if solution.verdict == "winnable":
        line = textwrap.fill(" ".join(solution.moves), width=80)
        return f"Winnable in {len(solution.moves)} moves:\n{line}"
    if solution.verdict == "unwinnable":
        return "Unwinnable: no line of play wins, even with every card known."
    if solution.states >= MOST_STATES:
        return f"Unknown after {solution.states:,} positions, the most that one search keeps."
    return f"Unknown after {solution.states:,} positions. More --seconds may settle it."
