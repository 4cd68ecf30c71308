"""Count a bot's touches with and without the page's automatic moves, and check that they are safe.

The page's own rules choose the automatic moves, in Node. The solver, which knows every card, then
looks for one that turned a position that could be won into one that could not.
"""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import mean
from typing import Any, TypeAlias

from rainbow_engine import VARIANTS, Game
from rainbow_engine.grading import deal_for
from rainbow_engine.players import STOP, Bot
from rainbow_engine.solver import solve
from scripts.client import NODE

HERE = Path(__file__).parent
ESBUILD = HERE.parents[1] / "client_js/node_modules/.bin/esbuild"
SOLVER_STATES = 5_000

Ask: TypeAlias = Callable[[Game, list[str]], dict[str, Any]]


@contextmanager
def page_rules() -> Iterator[Ask]:
    with tempfile.TemporaryDirectory() as folder:
        bundle = f"{folder}/automatic.mjs"
        flags = ["--bundle", "--format=esm", "--platform=node", "--log-level=warning"]
        subprocess.run([ESBUILD, HERE / "automatic.ts", *flags, f"--outfile={bundle}"], check=True)
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([NODE.find(), bundle], text=True, **pipes) as node:

            def ask(game: Game, moves: list[str]) -> dict[str, Any]:
                assert node.stdin is not None
                assert node.stdout is not None
                variant, known = game.position.variant.name, game.known_deal()
                question = json.dumps({"variant": variant, "known": known, "moves": moves})
                print(question, file=node.stdin, flush=True)
                return dict(json.loads(node.stdout.readline()))

            yield ask


def spoils(game: Game, move: str) -> bool | None:
    """None if the solver cannot tell."""
    after = solve(game.play(move).position, states=SOLVER_STATES).verdict
    if after == "winnable":
        return False
    before = solve(game.position, states=SOLVER_STATES).verdict
    if before == "unwinnable":
        return False
    return None if "unknown" in (before, after) else True


def touches(variant: str, seed: str, ask: Ask | None, checks: Counter[bool | None]) -> Counter[str]:
    """Those of the winning try, or none. The board finishes itself, with or without `ask`."""
    game, bot = Game.deal(variant, seed), Bot("steady", seed)
    moves: list[str] = []
    made: Counter[str] = Counter()
    sure = False
    while not game.can_finish():
        move = None
        if ask and game.previous:
            answer = ask(game, moves)
            sure = sure or answer["sure"]
            move = answer["onward"] if sure else answer["safe"]
        if move and not sure:
            checks[spoils(game, move)] += 1
        if not move:
            move = bot.choose(game, moves)
            made.update(["all", "up"] if move.endswith(">f") else ["all"])
        if move == STOP:
            return Counter()
        if move == "restart":
            made.clear()
        game = game.play(move)
        moves.append(move)
    return made


def report(variant: str, deals: int, ask: Ask) -> None:
    shuffles = (f"bench-touches-{number}" for number in count())
    seeds = [deal[0] for _ in range(deals) if (deal := deal_for(variant, "easy", shuffles))]
    checks: Counter[bool | None] = Counter()
    races = [[touches(variant, seed, way, checks) for way in (None, ask)] for seed in seeds]
    won = [both for both in races if all(both)]
    (off, on), (up_off, up_on) = (
        [mean(both[way][kind] for both in won) for way in (0, 1)] for kind in ("all", "up")
    )
    print(
        f"{variant}, {len(won)} deals won both ways: {off:.0f} touches, then {on:.0f} "
        f"({1 - on / off:.0%} fewer); to send a card up, {up_off:.0f}, then {up_on:.0f}. Of "
        f"{checks.total()} safe moves, {checks[True]} spoilt a win ({checks[None]} undecided)."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=60, help="easy ones, of each variant")
    parser.add_argument("--variant", choices=VARIANTS)
    arguments = parser.parse_args()
    with page_rules() as ask:
        for variant in [arguments.variant] if arguments.variant else VARIANTS:
            report(variant, arguments.deals, ask)


if __name__ == "__main__":
    main()
