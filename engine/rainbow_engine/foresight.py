"""Whether a racer could have known that a move was a mistake, from the cards they had seen.

The unseen cards are dealt again in other orders, and the moves are compared over those deals.
Nothing here looks at the order in which they really lay.
"""

from collections.abc import Sequence
from itertools import permutations
from math import comb, factorial
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from . import rules
from .cards import Card
from .game import Game
from .moves import Move
from .position import Position
from .proofs import Proofs
from .solver import Verdict

Blame: TypeAlias = Literal["knowable", "unlucky", "unclear", "undecided"]

DEALS = 24
AS_GOOD = 0.9
"""A move that wins this share of what another wins is about as good."""
FAIR_CHANCE = 0.25
"""A move that wins in fewer of the deals than this had little luck to lose."""
SIGNIFICANCE = 0.05


class Foresight(NamedTuple):
    verdict: Blame
    unseen: int
    """The cards that the racer had not seen."""
    deals: int
    """The orders of those cards that were tried: all of them, if there are at most DEALS."""
    played: int
    better: int
    """The deals that are proven winnable after each of the two moves."""
    undecided: int
    """The deals in which either search ran out."""


def foresight(
    game: Game, played: Move, better: Sequence[Move], proofs: Proofs, states: int
) -> Foresight:
    """Compare a move with a better line, in searches of `states` states each.

    A search that runs out is counted against the verdict, whichever that is.
    """
    unseen, deals = _other_deals(game)

    def verdict_after(deal: Position, moves: Sequence[Move]) -> Verdict:
        for move in moves:
            deal = rules.play(deal, move)
        return proofs.decide(deal, states).verdict

    def about_as_good_as(other: Move) -> bool:
        at_most = len(deals)
        # Where the move played wins, the other most likely does too, so those deals come last.
        for _, deal in sorted(zip(own, deals, strict=True), key=lambda pair: pair[0] == "winnable"):
            if wins >= AS_GOOD * at_most:
                break
            at_most -= verdict_after(deal, [other]) == "unwinnable"
        return wins >= AS_GOOD * at_most

    plan = _until_a_card_turns(game, better) if len(deals) > 1 else better
    own = [verdict_after(deal, [played]) for deal in deals]
    theirs = [verdict_after(deal, plan) for deal in deals]
    pairs, wins = list(zip(own, theirs, strict=True)), own.count("winnable")
    undecided = sum("unknown" in pair for pair in pairs)
    others = (move for move in rules.legal_moves(game.position) if move != played)
    verdict: Blame
    if _clearly_worse(pairs, sampled=len(deals) < factorial(unseen)):
        verdict = "knowable"
    elif wins >= FAIR_CHANCE * len(deals) and all(map(about_as_good_as, others)):
        verdict = "unlucky"
    else:
        verdict = "undecided" if undecided else "unclear"
    return Foresight(verdict, unseen, len(deals), wins, theirs.count("winnable"), undecided)


def _other_deals(game: Game) -> tuple[int, list[Position]]:
    """The number of unseen cards, and this position with them in other orders."""
    position, in_reserve = game.position, game.unseen_reserve
    seen_stock = position.stock[: len(position.stock) - game.unseen_stock]
    cards = sorted(position.reserve[:in_reserve] + position.stock[len(seen_stock) :])
    orders: list[tuple[Card, ...]]
    if factorial(len(cards)) <= DEALS:
        orders = list(permutations(cards))
    else:
        rng = Random("".join(cards))
        orders = [tuple(rng.sample(cards, len(cards))) for _ in range(DEALS)]
    return len(cards), [
        position._replace(
            reserve=order[:in_reserve] + position.reserve[in_reserve:],
            stock=seen_stock + order[in_reserve:],
        )
        for order in orders
    ]


def _until_a_card_turns(game: Game, line: Sequence[Move]) -> Sequence[Move]:
    """The part of a line that the racer would have had to choose with nothing more to go on.

    Its first move alone might only put the choice off, and leave it to a search that sees all.
    """
    unseen = (game.unseen_reserve, game.unseen_stock)
    for count, move in enumerate(line, start=1):
        game = game.play(move)
        if (game.unseen_reserve, game.unseen_stock) != unseen:
            return line[:count]
    return line


def _clearly_worse(pairs: list[tuple[Verdict, Verdict]], *, sampled: bool) -> bool:
    """Whether the first of each pair wins less often, and by more than chance (a sign test)."""
    may_win = sum(own != "unwinnable" for own, _ in pairs)
    if may_win >= AS_GOOD * sum(other == "winnable" for _, other in pairs):
        return False
    worse = pairs.count(("unwinnable", "winnable"))
    apart = worse + sum(own != "unwinnable" and other != "winnable" for own, other in pairs)
    by_chance = sum(comb(apart, count) for count in range(worse, apart + 1)) / (1 << apart)
    return not sampled or by_chance <= SIGNIFICANCE
