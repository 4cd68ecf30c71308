"""The plain player: one move at a time, from the face-up cards, with no memory and no plan."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from .cards import DECK, RANK, RANKS, SUITS, Card, builds_on
from .moves import DRAW, PILES, Move
from .position import Position
from .rules import can_draw
from .variants import Variant

_MOVES = {
    source: {target: Move(source, target) for target in ("f", *PILES)}
    for source in ("r", "w", *PILES)
}


class Lapses(NamedTuple):
    """How often a player passes over a move."""

    any_move: float
    waste_build: float
    """For the waste's top card onto the tableau, the move that is most a matter of taste."""


@cache
def _fitting(base_rank: int, builds_on_base_rank: bool) -> dict[Card, tuple[Card, ...]]:
    return {
        under: tuple(card for card in DECK if builds_on(card, under))
        if builds_on_base_rank or RANK[under] != base_rank
        else ()
        for under in DECK
    }


@cache
def _foundations(base_rank: int) -> list[list[Card]]:
    return [[RANKS[(base_rank + n) % 13] + suit for n in range(13)] + [""] for suit in SUITS]


def plain_move(
    position: Position, idle: int, lapses: Lapses, chance: Callable[[], float]
) -> Move | None:
    """The next move, after `idle` draws in a row; None when there is nothing left to try.

    Every card move here uses something up, or frees a card that goes up at the next look
    without a lapse, so every try comes to an end.
    """
    variant = position.variant
    one_pass = _draws_per_pass(variant, len(position.stock) + len(position.waste))
    may_draw = can_draw(position) and (variant.redeals is not None or idle <= 2 * one_pass)
    # Whoever is about to give up takes a last good look.
    careful = not may_draw or (variant.redeals is None and idle >= one_pass)
    for move in _candidate_moves(position, chance):
        lapse = lapses.waste_build if move.source == "w" and move.target != "f" else lapses.any_move
        if careful or chance() >= lapse:
            return move
    return DRAW if may_draw else None


def _draws_per_pass(variant: Variant, cards: int) -> int:
    """The draws in one pass, with the one that turns the waste over."""
    return -(-cards // variant.draw) + 1


def _candidate_moves(position: Position, chance: Callable[[], float]) -> Iterator[Move]:
    """The moves worth making, best first: up, out of the reserve, together, out of the waste."""
    variant, base, (clubs, diamonds, hearts, spades), tableau, reserve, _, waste, _ = position
    suits = _foundations(RANK[base])
    wanted = (suits[0][clubs], suits[1][diamonds], suits[2][hearts], suits[3][spades])
    fitting = _fitting(RANK[base], variant.builds_on_base_rank)
    piles = [(name, pile) for name, pile in zip(PILES, tableau, strict=True) if pile]
    if chance() < 0.5:
        piles.reverse()
    places = {card: name for name, pile in piles for card in fitting[pile[-1]]}
    space = PILES[tableau.index(())] if len(piles) < 4 else None

    if reserve and reserve[-1] in wanted:
        yield _MOVES["r"]["f"]
    ready = [name for name, pile in piles if pile[-1] in wanted]
    for name in ready:
        yield _MOVES[name]["f"]
    if waste and waste[-1] in wanted:
        yield _MOVES["w"]["f"]
    if reserve and reserve[-1] in places:
        yield _MOVES["r"][places[reserve[-1]]]
    for name, pile in piles:
        if places.get(pile[0], name) != name:
            yield Move(name, places[pile[0]], len(pile))
    if variant.splits_piles and not ready:
        for name, pile in piles:
            for cut in range(1, len(pile)):
                if pile[cut - 1] in wanted:
                    target = places.get(pile[cut], space)
                    if target and target != name:
                        yield Move(name, target, len(pile) - cut)
    if waste and (target := places.get(waste[-1], space)):
        yield _MOVES["w"][target]
