"""One player's game: a position, the way back to the deal, and the cards seen on the way."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias, TypedDict

from . import rules
from .ahead import Ahead
from .cards import DECK, Card
from .deal import RESERVE_SIZE, STOCK_SIZE, lay_out, shuffle
from .moves import RESTART, UNDO, IllegalMove, Move, read_move
from .position import Board, Position
from .variants import Variant, variant_named


class KnownDeal(TypedDict):
    """The deal as far as a player has seen it, with None for each card they have not."""

    base: Card
    reserve: list[Card | None]
    tableau: list[Card]
    stock: list[Card | None]


_History: TypeAlias = "tuple[Position, _History | None]"
"""Earlier positions, newest first. Games share their tails, so a move copies nothing."""


class Game:
    """An immutable game. `play` returns a new one and leaves this one as it was."""

    __slots__ = (
        "_history",
        "allows_undo",
        "position",
        "score",
        "start",
        "unseen_reserve",
        "unseen_stock",
        "won",
    )

    def __init__(self, start: Position, *, undo: bool = True) -> None:
        """Begin at a fresh deal. With `undo` false there is neither `undo` nor `restart`."""
        self.start = start
        self.position = start
        self.score = start.score
        self.won = start.won
        self.allows_undo = undo
        # Cards turn up from the top of the reserve and the front of the stock, so two counts
        # say exactly which have been seen.
        self.unseen_reserve = RESERVE_SIZE - 1
        self.unseen_stock = STOCK_SIZE
        self._history: _History | None = None

    @classmethod
    def deal(cls, variant: str | Variant, seed: str, *, undo: bool = True) -> Game:
        """Raises ValueError for an unknown variant, or a seed that is not 1 to 64 characters."""
        return cls.from_deck(variant, shuffle(seed), undo=undo)

    @classmethod
    def from_deck(cls, variant: str | Variant, deck: Sequence[Card], *, undo: bool = True) -> Game:
        return cls(lay_out(variant_named(variant), deck), undo=undo)

    @classmethod
    def from_known(
        cls,
        variant: str | Variant,
        known: KnownDeal,
        moves: Iterable[str] = (),
        *,
        undo: bool = True,
    ) -> Game:
        """A racer's own copy of their game, from the `deal` and `moves` that the server sends.

        The unseen cards fill the unseen places in a fixed order, so a card that a later move turns
        is a guess until `learn` is shown the real board. Raises ValueError for an impossible deal.
        """
        variant = variant_named(variant)
        places = [*known["reserve"], *known["tableau"], *known["stock"]]
        places.insert(variant.base_index, known["base"])
        spare = (card for card in DECK if card not in places)
        game = cls.from_deck(variant, [card or next(spare, "") for card in places], undo=undo)
        game.unseen_reserve = min(known["reserve"].count(None), game.unseen_reserve)
        game.unseen_stock = known["stock"].count(None)
        return game.play_all(moves)

    def learn(self, board: Board, ahead: Ahead | None = None) -> Game:
        """This game with its guesses put right by `board`, the server's view of the same position.

        Call it after each move. The cards `ahead` go in their places, and still count as unseen.
        Raises ValueError if the board is of some other position.
        """
        cards = {card: card for card in DECK}
        before = (self.previous or self.start).view()
        certain = {before["base"], *_face_up(before)}
        pairs = list(zip(_face_up(self.view()), _face_up(board), strict=False))
        if ahead:
            pairs += zip(self.position.stock, ahead["stock"], strict=False)
        if ahead and ahead["reserve"]:
            pairs += [(guess, ahead["reserve"]) for guess in self.position.reserve[-2:-1]]
        for guess, real in pairs:
            if cards[guess] != real and real in cards and not {guess, real} & certain:
                holder = next(card for card in DECK if cards[card] == real)
                cards[holder], cards[guess] = cards[guess], real
        game = self if list(cards) == list(cards.values()) else self._with_cards(cards)
        if game.view() != board:
            raise ValueError("That board is not this game's position.")
        return game

    @property
    def previous(self) -> Position | None:
        """The position that `undo` would return to."""
        return self._history[0] if self._history else None

    @property
    def lost(self) -> bool:
        """Whether the game is over unwon: no undo, and no legal move left."""
        if self.allows_undo or self.won:
            return False
        return next(rules.legal_moves(self.position), None) is None

    def legal_moves(self) -> list[str]:
        """The legal card moves and draws, sorted. `undo`, `restart` and `finish` are left out."""
        return sorted(map(str, rules.legal_moves(self.position)))

    def can_finish(self) -> bool:
        return rules.can_finish(self.position)

    def play(self, text: str | Move) -> Game:
        """Raises UnreadableMove or IllegalMove, whose text says why."""
        move = read_move(text)
        if self.won:
            raise IllegalMove("This game is already won.")
        if move.target or move not in (UNDO, RESTART):
            return self._at(rules.play(self.position, move), (self.position, self._history))
        if not self.allows_undo:
            raise IllegalMove("This game is played without undo or restart.")
        if move == RESTART:
            return self._at(self.start, None)
        if self._history is None:
            raise IllegalMove("There is no move to take back.")
        return self._at(*self._history)

    def play_all(self, moves: Iterable[str | Move]) -> Game:
        game = self
        for move in moves:
            game = game.play(move)
        return game

    def view(self) -> Board:
        return self.position.view()

    def known_deal(self) -> KnownDeal:
        start, seen_stock = self.start, STOCK_SIZE - self.unseen_stock
        return {
            "base": start.base,
            "reserve": [*[None] * self.unseen_reserve, *start.reserve[self.unseen_reserve :]],
            "tableau": [pile[0] for pile in start.tableau],
            "stock": [*start.stock[:seen_stock], *[None] * self.unseen_stock],
        }

    def seen(self) -> list[Card]:
        """Every card that has been face up in this game, through undo and restart, sorted."""
        known = self.known_deal()
        cards = [known["base"], *known["reserve"], *known["tableau"], *known["stock"]]
        return sorted(card for card in cards if card)

    def _with_cards(self, cards: dict[Card, Card]) -> Game:
        def swapped(position: Position) -> Position:
            reserve, stock, waste, *tableau = (
                tuple(cards[card] for card in pile)
                for pile in (position.reserve, position.stock, position.waste, *position.tableau)
            )
            return position._replace(
                reserve=reserve, stock=stock, waste=waste, tableau=tuple(tableau)
            )

        earlier, history = [], self._history
        while history:
            position, history = history
            earlier.append(position)
        for position in reversed(earlier):
            history = (swapped(position), history)
        game = self._at(swapped(self.position), history)
        game.start = swapped(self.start)
        return game

    def _at(self, position: Position, history: _History | None) -> Game:
        game = Game.__new__(Game)
        game.start, game.allows_undo = self.start, self.allows_undo
        game.position, game._history = position, history
        game.score = score = sum(position.foundations)
        game.won = score == 52
        hidden, stock = (len(position.reserve) or 1) - 1, len(position.stock)
        # Every move comes through here, and `min` costs several times as much.
        game.unseen_reserve = hidden if hidden < self.unseen_reserve else self.unseen_reserve
        game.unseen_stock = stock if stock < self.unseen_stock else self.unseen_stock
        return game


def _face_up(board: Board) -> list[Card]:
    top = [board["reserve_top"]] if board["reserve_top"] else []
    return [*top, *board["waste"], *(card for pile in board["tableau"] for card in pile)]
