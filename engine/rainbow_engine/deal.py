"""From a seed to a deal. This mapping is the same in every release."""

import unicodedata
from collections.abc import Sequence
from hashlib import sha256

from .cards import DECK, SUIT, Card, read_card
from .position import Position
from .variants import Variant

RESERVE_SIZE = 13
STOCK_SIZE = 34
MAX_SEED_LENGTH = 64
_ENCODED = [(card.encode(), card) for card in DECK]
_WHOLE_DECK = frozenset(DECK)
_FIRST_FOUNDATIONS = ((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1))


def read_seed(text: str) -> str:
    """Trim a seed and put it in Unicode NFC. Raises ValueError unless 1 to 64 characters remain."""
    seed = unicodedata.normalize("NFC", text.strip())
    if not 1 <= len(seed) <= MAX_SEED_LENGTH:
        raise ValueError(f"A seed is 1 to {MAX_SEED_LENGTH} characters long.")
    if not seed.isascii() and any(unicodedata.category(each) == "Cs" for each in seed):
        raise ValueError("A seed must be valid Unicode text.")
    return seed


def read_deck(text: str) -> list[Card]:
    """Read 52 typed cards, apart by spaces or commas. Raises ValueError naming what is wrong."""
    deck = [read_card(word) for word in text.replace(",", " ").split()]
    _check_deck(deck)
    return deck


def commitment(seed: str) -> str:
    """The digest that is published before a race, to show later that its deal was fixed."""
    return sha256(read_seed(seed).encode()).hexdigest()


def shuffle(seed: str) -> list[Card]:
    prefix = f"{read_seed(seed)}:".encode()
    by_digest = {sha256(prefix + text).digest(): card for text, card in _ENCODED}
    return [by_digest[digest] for digest in sorted(by_digest)]


def lay_out(variant: Variant, deck: Sequence[Card]) -> Position:
    """Deal a deck that is in dealing order. Raises ValueError unless it holds each card once."""
    _check_deck(deck)
    rest = list(deck)
    base = rest.pop(variant.base_index)
    return Position(
        variant=variant,
        base=base,
        foundations=_FIRST_FOUNDATIONS[SUIT[base]],
        tableau=tuple(zip(rest[RESERVE_SIZE:-STOCK_SIZE])),
        reserve=tuple(rest[:RESERVE_SIZE]),
        stock=tuple(rest[-STOCK_SIZE:]),
        waste=(),
        redeals=variant.redeals,
    )


def _check_deck(deck: Sequence[Card]) -> None:
    if len(deck) != len(DECK):
        raise ValueError(f"A deck has 52 cards, and this one has {len(deck)}.")
    if set(deck) != _WHOLE_DECK:
        missing = [card for card in DECK if card not in deck]
        raise ValueError(f"A deck has each card once, and this one lacks {' '.join(missing)}.")
