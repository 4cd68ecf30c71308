"""From a search's steps to moves at the table, and as few of them as will do."""

from collections.abc import Callable, Sequence
from functools import cache

from . import rules
from .cards import RANK, Card, builds_on
from .moves import DRAW, PILES, IllegalMove, Move
from .position import Position
from .search_table import REDEAL, SPACE, UP, Step, packed_cards

_MOST_DRAWS = 36
"""Draws that bring round every card that drawing can reach."""


@cache
def _unpacked_cards(base_rank: int) -> dict[int, Card]:
    return {packed: card for card, packed in packed_cards(base_rank).items()}


def play_step(position: Position, step: Step) -> tuple[list[Move], Position]:
    """Play a step by the real rules. Raises IllegalMove if it cannot be played from here."""
    packed, onto, draws = step
    moves: list[Move] = []

    def play(move: Move) -> None:
        nonlocal position
        position = rules.play(position, move)
        moves.append(move)

    if onto == REDEAL:
        play(DRAW)
        return moves, position
    cards = _unpacked_cards(RANK[position.base])
    card = cards[packed]
    if card in position.stock or card in position.waste:
        while position.waste[-1:] != (card,) and len(moves) < _MOST_DRAWS:
            play(DRAW)
    else:
        for _ in range(draws):
            play(DRAW)
    source, count = _find(position, card)
    if onto == UP and count > 1:
        cover = position.tableau[PILES.index(source)][1 - count]
        play(Move(source, _place_for(position, cover, source), count - 1))
        count = 1
    play(Move(source, "f" if onto == UP else _pile_showing(position, onto, cards), count))
    return moves, position


def _find(position: Position, card: Card) -> tuple[str, int]:
    """The pile a card can be lifted from, and how many cards come with it."""
    for name, pile in (("w", position.waste[-1:]), ("r", position.reserve[-1:])):
        if card in pile:
            return name, 1
    for name, pile in zip(PILES, position.tableau, strict=True):
        if card in pile:
            return name, len(pile) - pile.index(card)
    raise IllegalMove("That card is out of reach.")


def _pile_showing(position: Position, onto: int, cards: dict[int, Card]) -> str:
    top = () if onto == SPACE else (cards[onto],)
    for name, pile in zip(PILES, position.tableau, strict=True):
        if pile[-1:] == top:
            return name
    raise IllegalMove("That place is not open.")


def _place_for(position: Position, card: Card, source: str) -> str:
    for name, pile in zip(PILES, position.tableau, strict=True):
        if name != source and pile and builds_on(card, pile[-1]):
            return name
    return _pile_showing(position, SPACE, {})


def moves_of(position: Position, steps: Sequence[Step]) -> list[str]:
    line: list[str] = []
    for step in steps:
        moves, position = play_step(position, step)
        line += map(str, moves)
    return line


def shorten(position: Position, steps: list[Step], give_up: Callable[[], bool]) -> list[Step]:
    """Drop each tableau move that the win can do without, unless the line then grows longer."""
    length = _length(position, steps, None)
    assert length is not None
    kept: list[Step] = []
    for index, step in enumerate(steps):
        if step[1] != UP and not give_up():
            without = _length(position, steps[index + 1 :], length)
            if without is not None:
                length = without
                continue
        moves, position = play_step(position, step)
        length -= len(moves)
        kept.append(step)
    return kept


def _length(position: Position, steps: Sequence[Step], most: int | None) -> int | None:
    """The moves in a line that wins in `most` or fewer; otherwise None."""
    length = 0
    try:
        for step in steps:
            moves, position = play_step(position, step)
            length += len(moves)
            if most is not None and length > most:
                return None
    except IllegalMove:
        return None
    return length if position.won else None
