"""Simulated racers: what a bot plays on a deal, when the store has each move, and who wins.

A bot's moves do not depend on the clock, so a `Line` is worked out once and timed many ways:

    deal = Game.deal("rainbow", "hello")
    one, other = (Line(Bot("steady", name), deal) for name in ("one", "other"))
    slow = timed(one, Pace("steady", "one"), Link(round_trip_ms=300, ahead=True))
    outcome, winner = race(deal, [slow, timed(other, Pace("steady", "other"))]).result(over=True)
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import merge
from itertools import count
from typing import NamedTuple, TypeAlias

from rainbow_engine import Game
from rainbow_engine.ahead import cards_ahead
from rainbow_engine.cards import Card
from rainbow_engine.players import STOP, Bot, Level
from rainbow_race.config import Timings
from rainbow_race.protocol.values import Settings
from rainbow_race.rooms.state import Race

SECONDS = Settings().seconds
TIMINGS = Timings()

Run: TypeAlias = Iterable[tuple[int, str]]
"""Each move, or `stop`, after the time since the start at which the store has it."""


class Pace(NamedTuple):
    """The pauses of a bot of this level and name, each multiplied by `factor`."""

    level: Level
    name: str
    factor: float = 1


class Link(NamedTuple):
    round_trip_ms: int = 0
    ahead: bool = False
    """Whether the client asks for cards ahead."""


NO_DELAY = Link()


class Turn(NamedTuple):
    move: str
    turns_a_card: bool
    """Whether it turns a card that the racer has not seen."""
    sent_with: int
    """With cards ahead, the number of the move whose `ack` brings the last card that this one
    turns. The first `board` is number 0."""


class Line:
    """All that a bot plays on a deal, worked out only as far as it is read."""

    def __init__(self, bot: Bot, deal: Game) -> None:
        self._known: list[Turn] = []
        self._rest = _turns(bot, deal)

    def __iter__(self) -> Iterator[Turn]:
        for index in count():
            if index == len(self._known):
                if (turn := next(self._rest, None)) is None:
                    return
                self._known.append(turn)
            yield self._known[index]


def _turns(bot: Bot, game: Game) -> Iterator[Turn]:
    moves: list[str] = []
    sent: dict[Card | None, int] = {}
    while not (game.won or game.lost):
        if game.allows_undo:
            early = cards_ahead(game.position)
            for card in (*early["stock"], early["reserve"]):
                sent.setdefault(card, len(moves))
        moves.append(move := bot.choose(game, moves))
        if move == STOP:
            yield Turn(move, False, 0)
            return
        before, game = game, game.play(move)
        turned = _turned(before, game)
        sent_with = max((sent.get(card, len(moves)) for card in turned), default=0)
        yield Turn(move, bool(turned), sent_with)


def _turned(before: Game, after: Game) -> tuple[Card, ...]:
    reserve, stock = before.start.reserve, before.start.stock
    return (
        reserve[after.unseen_reserve : before.unseen_reserve]
        + stock[len(stock) - before.unseen_stock : len(stock) - after.unseen_stock]
    )


def timed(line: Line, pace: Pace, link: Link = NO_DELAY) -> Iterator[tuple[int, str]]:
    """A line as a run. The pause before a move begins once every card turned so far has arrived.

    The deal takes half a round trip to reach the racer, and a move takes half to reach the store.
    """
    now = one_way = link.round_trip_ms / 2
    answered = [now]
    for n, turn in enumerate(line, 1):
        now += _pause_ms(pace.level, pace.name, turn.move, n) * pace.factor
        answered.append(now + link.round_trip_ms)
        yield round(now + one_way), turn.move
        if turn.turns_a_card:
            now = max(now, answered[turn.sent_with if link.ahead else n])


@lru_cache(maxsize=1 << 14)
def _pause_ms(level: Level, name: str, move: str, n: int) -> int:
    return Bot(level, name).pause_ms(move, n)


def moments(deal: Game, runs: Sequence[Run], seconds: int = SECONDS) -> Iterator[Race]:
    """The race at its start and after each step, until it is over by the server's own rules."""
    moment = Race.begin(deal, len(runs), seconds)
    yield moment
    for ms, seat, move in merge(*map(_seated, runs, count())):
        if ms >= moment.ends_ms(TIMINGS):
            return
        yield (moment := moment.step(seat, ms, move, TIMINGS))


def _seated(run: Run, seat: int) -> Iterator[tuple[int, int, str]]:
    return ((ms, seat, move) for ms, move in run)


def race(deal: Game, runs: Sequence[Run], seconds: int = SECONDS) -> Race:
    """The race once it is decided: at the first finish, or else when it is over."""
    for moment in moments(deal, runs, seconds):
        if moment.done and any(run.game.won for run in moment.runs):
            break
    return moment
