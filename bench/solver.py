"""Measure the solver, the stuck check and the review of a race, in CPU time."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from itertools import chain, count, islice
from math import sqrt
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import process_time
from typing import get_args

from rainbow_engine import VARIANTS, Game
from rainbow_engine.analysis import losing_move
from rainbow_engine.foresight import Blame
from rainbow_engine.grading import LAPSES
from rainbow_engine.moves import DRAW, RESTART
from rainbow_engine.plain_player import Lapses, plain_move
from rainbow_engine.review import Outcome, review
from rainbow_engine.solver import solve
from rainbow_engine.stuck import is_stuck
from tests.engine import plain

SOLVITAIRE = Path(__file__).parent.parent / "tests/vectors/canfield-solvitaire.jsonl"
PUBLISHED = 0.71245
"""The share of canfield deals that can be won (Blake and Gent, JAIR 85, article 21)."""
BUDGETS = {"rainbow": 40_000, "rainbow-fan": 40_000, "canfield": 100_000}
CARELESS = Lapses(any_move=0.3, waste_build=0.9)
"""Leaves many builds unmade, which gives the stuck check the most to search."""


def solvitaire(_: int | None) -> bool:
    tally: Counter[str] = Counter()
    for vector in map(json.loads, SOLVITAIRE.read_text().splitlines()):
        verdict = _verdict_within(3, Game.from_deck("canfield", vector["deck"].split()))
        size = "small" if vector["states"] <= 20_000 else "large"
        tally[size] += 1
        tally[f"{size} decided"] += verdict != "unknown"
        tally["contradicted"] += verdict not in ("unknown", vector["verdict"])
    print(
        f"Solvitaire's deals, 3 s each: decided {tally['small decided']} of the {tally['small']} "
        f"that took it 20,000 states or fewer, and {tally['large decided']} of the other "
        f"{tally['large']}; contradicted {tally['contradicted']}"
    )
    return not tally["contradicted"] and tally["small decided"] >= 0.95 * tally["small"]


def _verdict_within(seconds: float, game: Game) -> str:
    deadline = process_time() + seconds
    return solve(game.position, give_up=lambda: process_time() > deadline).verdict


def winnability(deals: int | None) -> bool:
    deals, met = deals or 1000, True
    for variant, states in BUDGETS.items():
        tally: Counter[str] = Counter()
        lengths, times = [], []
        for number in range(deals):
            game = Game.deal(variant, f"bench-{number}")
            began = process_time()
            verdict, moves, _ = solve(game.position, states=states)
            times.append(process_time() - began)
            tally[verdict] += 1
            if verdict == "winnable":
                met &= game.play_all(moves).won
                lengths.append(len(moves))
        low = _wilson(tally["winnable"], deals)[0]
        high = _wilson(deals - tally["unwinnable"], deals)[1]
        print(
            f"{variant}, {states:,} states: won {tally['winnable']}, lost {tally['unwinnable']}, "
            f"unknown {tally['unknown']}; winnable {low:.1%} to {high:.1%}; "
            f"line median {median(lengths):.0f}, longest {max(lengths)}; "
            f"median {median(times) * 1000:.0f} ms, all {sum(times):.0f} s"
        )
        if variant == "canfield":
            met &= tally["unknown"] < 0.15 * deals and low <= PUBLISHED <= high
    return met


def _wilson(hits: int, total: int, z: float = 1.96) -> tuple[float, float]:
    middle = hits + z * z / 2
    spread = z * sqrt(hits * (total - hits) / total + z * z / 4)
    return (middle - spread) / (total + z * z), (middle + spread) / (total + z * z)


def _plain_game(variant: str, number: int, lapses: Lapses = LAPSES) -> Iterator[tuple[str, Game]]:
    game, chance, idle = Game.deal(variant, f"bench-{number}"), Random(number).random, 0
    while move := plain_move(game.position, idle, lapses, chance):
        game = game.play(move)
        idle = 0 if move.target else idle + 1
        yield str(move), game


def stuck(deals: int | None) -> bool:
    met = True
    for variant in VARIANTS:
        tally: Counter[tuple[bool | None, bool]] = Counter()
        times = []
        for number in range(deals or 200):
            for _, game in _plain_game(variant, number, CARELESS if number % 2 else LAPSES):
                began = process_time()
                verdict = is_stuck(game)
                times.append((process_time() - began) * 1000)
                if not game.unseen_stock and not game.won:
                    tally[plain.stuck(game, limit=20_000), verdict] += 1
        found, known = tally[True, True], tally[True, True] + tally[True, False]
        print(
            f"{variant}: found {found} of {known} stuck positions, wrongly {tally[False, True]}; "
            f"plain search undecided on {tally[None, True] + tally[None, False]}; "
            f"over {len(times)} moves, mean {sum(times) / len(times):.3f} ms, "
            f"p99 {quantiles(times, n=100)[-1]:.2f} ms, worst {max(times):.1f} ms"
        )
        met &= not tally[False, True] and found >= 0.99 * known
    return met


def losing(deals: int | None) -> bool:
    for variant in VARIANTS:
        marked, times = 0, []
        for number in range(deals or 60):
            start, played = Game.deal(variant, f"bench-{number}"), [*_plain_game(variant, number)]
            if not played[-1][1].won and solve(start.position, states=4000).verdict == "winnable":
                began = process_time()
                marked += bool(losing_move(start, [move for move, _ in played], states=100_000))
                times.append(process_time() - began)
        print(
            f"{variant}, 100,000 states: marked the losing move in {marked} of {len(times)} lost "
            f"games; median {median(times):.2f} s, worst {max(times):.1f} s"
        )
    return True


def _attempts(start: Game, name: str, lapses: Lapses, most_moves: int) -> list[str]:
    """The plain player, who restarts until the game is won or the moves run out."""
    game, chance, idle = start, Random(name).random, 0
    moves: list[str] = []
    while len(moves) < most_moves and not game.won:
        move = plain_move(game.position, idle, lapses, chance) or RESTART
        game = game.play(move)
        idle = idle + 1 if move == DRAW else 0
        moves.append(str(move))
    return moves


def _winnable_deals(variant: str) -> Iterator[Game]:
    deals = (Game.deal(variant, f"bench-{number}") for number in count())
    return (game for game in deals if solve(game.position, states=4000).verdict == "winnable")


def reviews(deals: int | None) -> bool:
    """Races of two with 300 moves each, and then the longest records that a server allows."""
    for variant in VARIANTS:
        tally: Counter[str] = Counter()
        times = []
        for start in islice(_winnable_deals(variant), deals or 20):
            runs = [_attempts(start, name, LAPSES, 300) for name in "ab"]
            times.append(_tally_review(start, runs, tally))
        print(f"{variant}: {_said(tally)}; median {median(times):.1f} s, worst {max(times):.1f} s")
    for start in islice(_winnable_deals("rainbow"), 3):
        tally = Counter()
        tries = (_attempts(start, str(number), CARELESS, 200) for number in count())
        lost = (moves[: moves.index("restart") + 1] for moves in tries if "restart" in moves)
        runs = [list(islice(chain.from_iterable(lost), 5000)) for _ in range(8)]
        seconds, restarts = _tally_review(start, runs, tally), sum(r.count("restart") for r in runs)
        print(f"8 racers, 5,000 moves each, {restarts} restarts: {_said(tally)}; {seconds:.1f} s")
    return True


def _tally_review(start: Game, runs: list[list[str]], tally: Counter[str]) -> float:
    began = process_time()
    for line in chain(*review(start, runs, "winnable")):
        tally[line.outcome] += 1
        if line.mistake:
            tally["pinned"] += 1
            tally[f"as {line.mistake.foresight.verdict}" if line.mistake.foresight else ""] += 1
    return process_time() - began


def _said(tally: Counter[str]) -> str:
    outcomes = ", ".join(f"{tally[outcome]} {outcome}" for outcome in get_args(Outcome))
    blames = ", ".join(f"{tally[f'as {blame}']} {blame}" for blame in get_args(Blame))
    return f"attempts {outcomes}; the mistake found in {tally['pinned']}: {blames}"


def main() -> int:
    parts = {part.__name__: part for part in (solvitaire, winnability, stuck, losing, reviews)}
    parser = argparse.ArgumentParser(description=f"{__doc__} Exits 1 if a target is missed.")
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--deals", type=int, help="deals of each variant")
    arguments = parser.parse_args()
    met = [part(arguments.deals) for name, part in parts.items() if arguments.only in (None, name)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    raise SystemExit(main())
