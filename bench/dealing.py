"""Where the CPU goes in finding tricky deals, by stage. The results are in docs/performance.md."""

import argparse
import time
from collections import Counter
from unittest.mock import patch

from rainbow_engine import VARIANTS, Game, tricky
from rainbow_engine.playouts import Player

SHUFFLES, TRIES, CAREFUL = "shuffles", "careless tries", "careful games"
seconds: Counter[str] = Counter()
calls: Counter[str] = Counter()


def timed(stage, function):
    def call(*arguments):
        began = time.process_time()
        result = function(*arguments)
        seconds[stage] += time.process_time() - began
        calls[stage] += 1
        return result

    return call


class TimedPlayer:
    """A compiled class cannot be patched, so this stands in front of it."""

    def __init__(self, *arguments):
        self._player = Player(*arguments)
        self.play = timed(TRIES, self._player.play)

    def __getattr__(self, name):
        return getattr(self._player, name)


def search(deal, variant: str, seeds: range) -> tuple[int, float]:
    """The deals found, and the CPU seconds that they took."""
    began = time.process_time()
    found = sum(bool(tricky.tricky_solution(deal(variant, f"dealing-{n}"))) for n in seeds)
    return found, time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.dealing", description=__doc__)
    parser.add_argument("--variant", choices=VARIANTS, default="rainbow")
    parser.add_argument("--shuffles", type=int, default=200_000)
    flags = parser.parse_args()
    deals, total = 0, 0.0
    # Timing each stage adds cost, so the total comes from a plain search of the same seeds. The two
    # take turns, since the machine's speed drifts.
    for first in range(0, flags.shuffles, 200):
        seeds = range(first, min(first + 200, flags.shuffles))
        found, took = search(Game.deal, flags.variant, seeds)
        deals, total = deals + found, total + took
        careful = timed(CAREFUL, tricky._wins_with_care)
        with patch.multiple(tricky, Player=TimedPlayer, _wins_with_care=careful):
            search(timed(SHUFFLES, Game.deal), flags.variant, seeds)
    if not deals:
        parser.error("none of those shuffles is tricky: give more")
    print(f"{deals} deals, at {1e3 * total / deals:.0f} ms each. For one deal:")
    for stage, spent in seconds.items():
        print(f"{spent / total:4.0%} {calls[stage] / deals:7,.1f} {stage}")
    print(f"{1 - seconds.total() / total:4.0%} the rest")


if __name__ == "__main__":
    main()
