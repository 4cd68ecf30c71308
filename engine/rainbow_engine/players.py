"""Bots and hints. Both go by the cards a racer has seen, and by nothing else."""

from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from .game import Game
from .lookahead import planned_move
from .moves import Move
from .plain_player import Lapses, plain_move
from .stuck import is_stuck

Level: TypeAlias = Literal["casual", "steady", "expert"]

STOP = "stop"
MOST_TRIES = 12
_HINT_STATES = 600
_PLAN_STATES = 150
_THINKING_MS = 2900
_LONGEST_PAUSE_MS = 3900
_STUCK_STATES = 150


class _Skill(NamedTuple):
    lapses: Lapses | None
    """None for a player who remembers the cards and plans."""
    draw_ms: int
    move_ms: int


_SKILLS: dict[Level, _Skill] = {
    "casual": _Skill(Lapses(any_move=0.12, waste_build=0.3), draw_ms=2600, move_ms=3300),
    "steady": _Skill(Lapses(any_move=0.01, waste_build=0.1), draw_ms=1100, move_ms=1800),
    "expert": _Skill(None, draw_ms=600, move_ms=1100),
}
LEVELS: tuple[Level, ...] = tuple(_SKILLS)


class Bot:
    """Keeps nothing between moves, so that any process can take over its race."""

    def __init__(self, level: Level, seed: str) -> None:
        """Raises ValueError for an unknown level."""
        if level not in _SKILLS:
            raise ValueError(f"There is no level {level[:32]!r}. Choose {', '.join(LEVELS)}.")
        self.level = level
        self.seed = seed
        self._skill = _SKILLS[level]

    def choose(self, game: Game, moves: Sequence[str]) -> str:
        """A legal move, or STOP. `moves` is all that this bot has played in the race."""
        if game.won:
            return STOP
        if game.can_finish():
            return "finish"
        restarts = moves.count("restart")
        idle = next((n for n, move in enumerate(reversed(moves)) if move != "d"), len(moves))
        if is_stuck(game, states=_STUCK_STATES):
            move = None
        elif self._skill.lapses is None:
            move = self.plan(game, restarts)
        else:
            chance = Random(f"{self.seed}:{len(moves)}").random
            move = plain_move(game.position, idle, self._skill.lapses, chance)
        if move:
            return str(move)
        only_drew = idle == len(moves) or moves[-idle - 1] == "restart"
        return (
            "restart" if game.allows_undo and not only_drew and restarts + 1 < MOST_TRIES else STOP
        )

    def plan(self, game: Game, restarts: int) -> Move | None:
        """The expert's choice. Its first try at a deal is always the same, and later ones vary."""
        noise = Random(f"{self.seed}:{restarts}") if restarts else None
        return planned_move(game, _PLAN_STATES, noise)

    def pause_ms(self, move: str, n: int) -> int:
        """How long to wait before playing `move` as the race's `n`th. Always under 4000."""
        if move == "finish":
            return self._skill.draw_ms
        usual = self._skill.draw_ms if move == "d" else self._skill.move_ms
        if n <= 1 or move in ("restart", STOP):
            usual = _THINKING_MS
        pause = usual * Random(f"{self.seed}:pause:{n}").triangular(0.65, 1.35)
        return min(round(pause), _LONGEST_PAUSE_MS)


def hint(game: Game) -> str | None:
    """A move worth playing; None if the game is won or no way forward is in sight."""
    if game.won or is_stuck(game):
        return None
    if game.can_finish():
        return "finish"
    move = planned_move(game, _HINT_STATES)
    return str(move) if move else None
