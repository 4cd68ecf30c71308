"""How often the chances pick the winner of a simulated race, and whether they are calibrated."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from random import Random
from statistics import mean
from time import process_time
from typing import NamedTuple

from bench.simulated import SECONDS, TIMINGS, Line, Pace, race, timed
from rainbow_engine import Game
from rainbow_engine.chances import PLAYOUTS, chances
from rainbow_engine.form import TimedMoves, form_of
from rainbow_engine.grading import deal_for, playout
from rainbow_engine.players import LEVELS, Bot

QUARTERS = (0.25, 0.5, 0.75)
BANDS = ((0.5, 0.55), (0.55, 0.65), (0.65, 0.75), (0.75, 0.85), (0.85, 0.95), (0.95, 1.01))


class Raced(NamedTuple):
    field: str
    deal: Game
    runs: list[TimedMoves]
    ms: int
    """When it was decided."""
    winner: int


def races(variant: str, difficulty: str, deals: int, seeds: str) -> Iterator[Raced]:
    """On each deal, two races between steady racers, and two between any levels at any pace."""
    shuffles = (f"{seeds}-{difficulty}-{number}" for number in count())
    for _ in range(deals):
        found = deal_for(variant, difficulty, shuffles)
        assert found
        deal, rng = Game.deal(variant, found[0]), Random(found[0])
        for number, field in enumerate(("steady", "steady", "mixed", "mixed")):
            runs = []
            for seat in range(2):
                name, mixed = f"{found[0]}:{number}:{seat}", field == "mixed"
                level = rng.choice(LEVELS) if mixed else "steady"
                # Or a quick racer would always be a good one.
                pace = Pace(rng.choice(LEVELS[1:]), name, rng.uniform(0.8, 1.4))
                line = Line(Bot(level, name), deal)
                runs.append(timed(line, pace if mixed else Pace(level, name)))
            ended = race(deal, runs)
            outcome, winner = ended.result(over=True)
            if winner is not None:
                moves = [[(p.ms, p.move) for p in ended.history() if p.seat == s] for s in (0, 1)]
                ms = ended.latest_ms if outcome == "finished" else ended.ends_ms(TIMINGS)
                yield Raced(field, deal, moves, ms, winner)


def by_score(raced: Raced, ms: int) -> list[int]:
    return [form_of(raced.deal, moves, ms).game.score for moves in raced.runs]


def by_plain_playouts(raced: Raced, ms: int) -> list[tuple[int, float]]:
    """The yardstick: more wins in sixteen playouts, and then shorter ones."""
    ranks = []
    for seat, moves in enumerate(raced.runs):
        position, rng = form_of(raced.deal, moves, ms).game.position, Random(seat)
        wins = [len(line) for _ in range(16) if (line := playout(position, rng)) is not None]
        ranks.append((len(wins), -mean(wins or [0])))
    return ranks


def credit(ranks: list, winner: int) -> float:
    return 0.5 if ranks[0] == ranks[1] else float(ranks[winner] > ranks[1 - winner])


def report(title: str, all_races: list[Raced], playouts: int) -> list[tuple[float, float]]:
    """Returns each favourite's chance, and whether they won."""
    picks: dict[tuple[str, float], list[float]] = defaultdict(list)
    given, seconds = [], 0.0
    for raced in all_races:
        for quarter in QUARTERS:
            ms, began = round(raced.ms * quarter), process_time()
            wins = [c.win for c in chances(raced.deal, raced.runs, ms, SECONDS * 1000, playouts)]
            between = process_time()
            plain = by_plain_playouts(raced, ms)
            seconds += between - began
            for name, ranks in ("score", by_score(raced, ms)), ("plain", plain), ("chances", wins):
                picks[name, quarter].append(credit(ranks, raced.winner))
            given.append((max(wins), credit(wins, raced.winner)))
    cells = [
        f"{name} " + ", ".join(f"{mean(picks[name, quarter]):.0%}" for quarter in QUARTERS)
        for name in ("score", "plain", "chances")
    ]
    cost = f"{seconds / len(given) * 1000:.0f} ms each"
    print(f"{title}, {len(all_races)} races: {'; '.join(cells)}; {cost}", flush=True)
    return given


def calibration(title: str, given: list[tuple[float, float]]) -> None:
    cells = []
    for low, high in BANDS:
        if band := [each for each in given if low <= each[0] < high]:
            said, won = (mean(column) for column in zip(*band, strict=True))
            cells.append(f"{said:.0%} won {won:.0%} of {len(band)}")
    print(f"  {title}, given {'; '.join(cells)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", default="rainbow")
    parser.add_argument("--grades", nargs="+", default=["easy", "medium", "tricky"])
    parser.add_argument("--deals", type=int, default=150)
    parser.add_argument("--playouts", type=int, default=PLAYOUTS)
    parser.add_argument("--seeds", default="bench", help="the model was tuned on `tuning`")
    options = parser.parse_args()
    everything = []
    for grade in options.grades:
        raced = list(races(options.variant, grade, options.deals, options.seeds))
        for field in ("steady", "mixed"):
            title = f"{grade}, {field}"
            given = report(title, [each for each in raced if each.field == field], options.playouts)
            calibration(title, given)
            everything += given
    calibration("all", everything)


if __name__ == "__main__":
    main()
