"""A racer's own copy of their game, which may run ahead of what the server has stored."""

from collections.abc import Sequence

from .ahead import Ahead
from .game import Game
from .moves import read_move
from .position import Board


class Prediction:
    def __init__(self, stored: Game, moves: Sequence[str], ahead: Ahead | None) -> None:
        """`stored` is the game after `moves`, from a `board` message."""
        self.stored = self.game = stored
        self.moves = list(moves)
        """Those that the server has stored."""
        self.unstored: list[str] = []
        """Those played since, which lead from `stored` to `game`."""
        self._guessed_reserve, self._guessed_stock = stored.unseen_reserve, stored.unseen_stock
        self._learn(stored.view(), ahead)

    @property
    def certain(self) -> bool:
        """Whether the server has sent every card that `game` has turned."""
        game = self.game
        return (
            game.unseen_reserve >= self._guessed_reserve
            and game.unseen_stock >= self._guessed_stock
        )

    def play(self, move: str) -> None:
        """Raises MoveError."""
        self.game = self.game.play(move)
        self.unstored.append(str(read_move(move)))

    def acknowledge(self, n: int, board: Board, ahead: Ahead | None) -> None:
        """Take in an `ack`. Raises ValueError if its board does not follow from the moves."""
        count = n - len(self.moves)
        if 0 < count <= len(self.unstored):
            newly, self.unstored = self.unstored[:count], self.unstored[count:]
            self.stored = self.stored.play_all(newly)
            self.moves += newly
            self._learn(board, ahead)

    def leads_through(self, stored: list[str]) -> bool:
        """Whether a `board` with these moves agrees with this copy, and so serves as an ack."""
        played = self.moves + self.unstored
        return len(stored) >= len(self.moves) and played[: len(stored)] == stored

    def _learn(self, board: Board, ahead: Ahead | None) -> None:
        self.stored = stored = self.stored.learn(board, ahead)
        self.game = stored.play_all(self.unstored)
        reserve, stock = stored.unseen_reserve, stored.unseen_stock
        if ahead:
            stock = min(stock, board["stock"] - len(ahead["stock"]))
            reserve = min(reserve, board["reserve"] - 2) if ahead["reserve"] else reserve
        self._guessed_reserve = min(self._guessed_reserve, reserve)
        self._guessed_stock = min(self._guessed_stock, stock)
