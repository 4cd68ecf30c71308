"""What decides a race on each kind of deal: the connection, the pace, or the play."""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, count
from math import sqrt
from random import Random
from statistics import mean, stdev
from time import process_time

from rainbow_engine import VARIANTS, Game
from rainbow_engine.grading import KINDS, deal_for
from rainbow_engine.lookahead import planned_move
from rainbow_engine.moves import Move
from rainbow_engine.players import Bot
from rainbow_race.rooms.state import Race

from .simulated import Line, Link, Pace, Run, race, timed

STEADY_RACERS = 8
ROUND_TRIPS_MS = (200, 300)
FASTER = 0.8
"""What a racer who taps 20% faster multiplies their pauses by."""


class OtherExpert(Bot):
    """A careful player that takes no part in choosing deals: the expert, with another search."""

    def __init__(self, seed: str, states: int, *, noisy: bool) -> None:
        super().__init__("expert", seed)
        self._states, self._noisy = states, noisy

    def plan(self, game: Game, restarts: int) -> Move | None:
        noise = Random(f"{self.seed}:{restarts}") if restarts or self._noisy else None
        return planned_move(game, self._states, noise)


def careful_players(name: str) -> dict[str, Bot]:
    return {
        "an expert": Bot("expert", name),
        "one who searches 60 positions": OtherExpert(name, 60, noisy=False),
        "one who searches 400": OtherExpert(name, 400, noisy=False),
        "one who misjudges from the first try": OtherExpert(name, 150, noisy=True),
    }


def points(deal: Game, run: Run, against: Run) -> float:
    """1 for a win, and a half for a draw."""
    _, winner = race(deal, [run, against]).result(over=True)
    return 0.5 if winner is None else 1 - winner


def half_time_leader(decided: Race) -> int | None:
    """Who has more cards up half-way to the deciding moment. None if they are level."""
    scores = [1, 1]
    for step in decided.history():
        if step.ms <= decided.latest_ms / 2:
            scores[step.seat] = step.score
    return None if scores[0] == scores[1] else scores.index(max(scores))


def races_on(deal: Game, seed: str) -> Iterator[tuple[str, float]]:
    """A row of the table and a result, for each race on this deal."""
    names = [f"{seed}:{number}" for number in range(STEADY_RACERS)]
    lines = {name: Line(Bot("steady", name), deal) for name in names}

    def steady(name: str, round_trip_ms: int = 0, ahead: bool = False) -> Run:
        return timed(lines[name], Pace("steady", name), Link(round_trip_ms, ahead))

    for ahead in (False, True):
        for ms in ROUND_TRIPS_MS:
            row = f"wins against an equal, {ms} ms behind{', cards ahead' if ahead else ''}"
            # Each has the slow connection in turn, so with no delay the mean is exactly a half.
            for pair in zip(names[::2], names[1::2], strict=True):
                for slow, prompt in (pair, pair[::-1]):
                    yield row, points(deal, steady(slow, ms, ahead), steady(prompt))
    for who, bot in careful_players(seed).items():
        careful = Line(bot, deal)
        for name in names:
            hasty = timed(lines[name], Pace("expert", name, FASTER))
            won = points(deal, timed(careful, Pace("expert", f"{name}:expert")), hasty)
            yield f"{who} beats a steady racer who taps 20% faster", won
    for pair in combinations(names, 2):
        decided = race(deal, [steady(name) for name in pair])
        outcome, winner = decided.result(over=True)
        yield "a race between steady racers has a finisher", outcome == "finished"
        if (leader := half_time_leader(decided)) is not None:
            yield "the leader on score at half time wins", leader == winner


def with_interval(by_deal: Sequence[Sequence[float]]) -> str:
    """The mean of all results and its 95% interval. Only the deals are independent."""
    share = mean(result for results in by_deal for result in results)
    off = [sum(results) - share * len(results) for results in by_deal]
    error = stdev(off) / sqrt(len(by_deal)) / mean(map(len, by_deal))
    return f"{share:6.1%} ± {1.96 * 100 * error:.1f}"


def report(variant: str, kind: str, deals: int) -> None:
    shuffles = (f"races-{kind}-{number}" for number in count())
    rows: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    began = process_time()
    seeds = [found[0] for _ in range(deals) if (found := deal_for(variant, kind, shuffles))]
    each_ms = (process_time() - began) * 1000 / deals
    print(f"{variant} {kind}: {deals} deals, found in {each_ms:.0f} ms each", flush=True)
    for seed in seeds:
        for row, result in races_on(Game.deal(variant, seed), seed):
            rows[row][seed].append(result)
    for row, by_deal in rows.items():
        print(f"  {with_interval(list(by_deal.values())):14}  {row}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=60, help="of each kind")
    parser.add_argument("--variant", choices=VARIANTS, default="rainbow")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=["easy", "medium", "tricky"])
    arguments = parser.parse_args()
    for kind in arguments.kinds:
        report(arguments.variant, kind, arguments.deals)


if __name__ == "__main__":
    main()
