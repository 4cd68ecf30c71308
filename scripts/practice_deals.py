"""Finds the deals that the page gives with no server. It takes a minute or two.

python -m scripts.practice_deals

They are easy deals, as in practice on the server, and the solver has won each of them.
"""

import json
from collections.abc import Iterator
from hashlib import sha256
from itertools import accumulate, count, islice, pairwise
from random import Random

from rainbow_engine import VARIANTS, Game, shuffle
from rainbow_engine.grading import deal_for
from rainbow_engine.solver import solve
from rainbow_engine.stuck import is_stuck

from .client import CLIENT

DEALS = CLIENT / "src/practice/deals.json"
EXPECTED = CLIENT / "test/practice-expected.json"
"""What the engine makes of those deals, which the client's tests hold the page to."""
PER_GAME = 300
STATES = 20_000
WANDERS = 12


def seed_of(number: int) -> str:
    return f"practice-{number}"


def listed_seeds() -> dict[str, list[str]]:
    """The file has the step from each seed's number to the next, which is far shorter."""
    return {
        variant: [seed_of(number) for number in accumulate(map(int, steps.split()))]
        for variant, steps in json.loads(DEALS.read_text()).items()
    }


def winning_line(variant: str, seed: str) -> list[str]:
    """Empty if the solver finds none."""
    return solve(Game.deal(variant, seed).position, states=STATES).moves


def proven_numbers(variant: str) -> Iterator[int]:
    for number in count(1):
        seed = seed_of(number)
        if deal_for(variant, "easy", [seed]) and winning_line(variant, seed):
            yield number


def wander(variant: str, seed: str) -> dict[str, str]:
    """Careless play, and for each move whether the engine then finds the game stuck (1) or not."""
    game, rng, stuck = Game.deal(variant, seed), Random(seed), ""
    moves: list[str] = []
    while len(moves) < 200 and stuck.count("1") < 8 and (legal := game.legal_moves()):
        up = [move for move in legal if move.endswith(">f")]
        moves.append(rng.choice(up or (["d"] if "d" in legal and rng.random() < 0.9 else legal)))
        game = game.play(moves[-1])
        stuck += str(int(is_stuck(game)))
    return {"seed": seed, "moves": " ".join(moves), "stuck": stuck}


def expected(variant: str, seeds: list[str]) -> dict[str, object]:
    decks = " ".join(card for seed in seeds for card in shuffle(seed))
    return {
        "decks": sha256(decks.encode()).hexdigest(),
        "wins": {seed: " ".join(winning_line(variant, seed)) for seed in seeds[::100]},
        "wanders": [wander(variant, seed_of(number)) for number in range(WANDERS)],
    }


def main() -> None:
    steps = {}
    for variant in VARIANTS:
        numbers = [0, *islice(proven_numbers(variant), PER_GAME)]
        steps[variant] = " ".join(str(after - before) for before, after in pairwise(numbers))
    DEALS.write_text(json.dumps(steps, indent=2) + "\n")
    games = {variant: expected(variant, seeds) for variant, seeds in listed_seeds().items()}
    EXPECTED.write_text(json.dumps(games, indent=2) + "\n")


if __name__ == "__main__":
    main()
