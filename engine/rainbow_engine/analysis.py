"""Where a game was lost."""

from collections.abc import Sequence

from .attempts import Line, Played, lines_of
from .game import Game
from .position import Position
from .proofs import Proofs

_FIRST_BUDGET = 125


def losing_move(game_at_deal: Game, moves: Sequence[str], *, states: int) -> int | None:
    """The number, from 1 in `moves`, of the move that turned a winnable game into a lost one.

    Only the final line of play counts: not what was undone, or played before a restart. None
    unless both halves are proven within `states` states in all. Raises MoveError for a bad move.
    """
    lines = lines_of(game_at_deal, moves)
    if not lines or lines[-1].last < len(moves):
        return None
    bisection = Bisection(game_at_deal.position, lines[-1])
    settle([bisection], Proofs(states))
    return bisection.mistake.number if bisection.mistake else None


class Bisection:
    """Along one line a game is winnable and then lost, so each verdict settles all to one side."""

    def __init__(self, deal: Position, line: Line) -> None:
        self.line, self._deal = line, deal
        self.winnable = -1
        """The game is proven winnable after this many of the line's moves."""
        self.lost = len(line.played) + 1
        """It is proven lost after this many. More than the line has, until that is so."""

    @property
    def settled(self) -> bool:
        return self.lost - self.winnable == 1

    @property
    def mistake(self) -> Played | None:
        played = self.line.played
        return played[self.winnable] if self.settled and 0 < self.lost <= len(played) else None

    def narrow(self, proofs: Proofs, states: int) -> None:
        """As far as searches of `states` states each can."""
        undecided: list[int] = []
        while proofs.states > 0 and (index := self._next_probe(undecided)) is not None:
            if not self.probe(index, proofs, states):
                undecided.append(index)

    def probe(self, index: int, proofs: Proofs, states: int) -> bool:
        """Whether a search decides the position after so many of the line's moves."""
        position = self.line.played[index - 1].after if index else self._deal
        verdict = proofs.decide(position, states).verdict
        if verdict == "winnable":
            self.winnable = max(self.winnable, index)
        elif verdict == "unwinnable":
            self.lost = min(self.lost, index)
        return verdict != "unknown"

    def _next_probe(self, undecided: list[int]) -> int | None:
        """Wins are cheap to find early and losses cheap to prove late: close in from both ends."""
        end = len(self.line.played)
        if self.winnable < end < self.lost and end not in undecided:
            return end
        inside = [index for index in undecided if self.winnable < index < self.lost]
        gaps = [(max(inside), self.lost), (self.winnable, min(inside))] if inside else []
        for low, high in gaps or [(self.winnable, self.lost)]:
            if high - low > 1:
                return (low + high) // 2
        return None


def settle(bisections: Sequence[Bisection], proofs: Proofs) -> None:
    """How each line ends, then rounds of ever longer searches, so that none starves the rest."""
    states = _FIRST_BUDGET
    for each in bisections:
        each.probe(len(each.line.played), proofs, states)
    while not all(each.settled for each in bisections):
        last_round = states >= proofs.states
        for each in bisections:
            each.narrow(proofs, states)
        if last_round:
            return
        states *= 4
