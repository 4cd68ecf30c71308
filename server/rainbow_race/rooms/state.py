"""A room's state, and the race in it: the pure fold of its log.

All of it is immutable, so any earlier moment can be kept for nothing.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rainbow_engine import Game

from ..config import Timings
from ..protocol.values import Ending, Milestone, Outcome, Status
from .milestones import Milestones
from .room import STOP, Room, Step
from .rules import Rules


class Played(NamedTuple):
    seat: int
    ms: int
    move: str
    score: int


_Steps: TypeAlias = "tuple[int, int, str, int, _Steps | None]"
"""A step's fields, then the steps before it. The collector does not keep track of plain tuples."""


class Run(Struct, frozen=True, gc=False):
    """One racer's part in a race."""

    game: Game
    n: int = 0
    move: str | None = None
    ms: int = 0
    """When the latest step was made, since the start."""
    best: int = 1
    best_step: int = 0
    """Which step of the whole race first reached `best`."""
    status: Status = "racing"
    entry: str = ""
    """The log entry of the latest step. The store takes the next one only on top of it."""
    moved_ms: int = 0
    best_ms: int = 0
    milestones: Milestones = Milestones()


class Race(Struct, frozen=True, gc=False):
    runs: tuple[Run, ...]
    limit_ms: int
    """When time is up, since the start: the clock, or sooner once someone has finished."""
    steps: int = 0
    latest_ms: int = 0
    log: _Steps | None = None
    needs_first_move: bool = False
    """Whether it is called off if a racer makes no move."""
    done: int = 0
    """How many racers have finished or stopped."""
    several_may_idle: bool = False
    """Release 0.1's rule, for checking its records: only the last racer left could idle out."""
    full_time: bool = False
    """Whether nobody's result, or silence, shortens the time of those still racing."""
    walkover: bool = False

    @classmethod
    def begin(
        cls,
        game: Game,
        racers: int,
        seconds: int,
        needs_first_move: bool = False,
        full_time: bool = False,
        walkover: bool = False,
    ) -> Race:
        race = cls((Run(game),) * racers, seconds * 1000, needs_first_move=needs_first_move)
        return replace(race, full_time=full_time, walkover=walkover)

    def step(
        self,
        seat: int,
        ms: int,
        move: str,
        timings: Timings,
        entry: str = "",
        played: Game | None = None,
    ) -> Race:
        """Raises MoveError. `played` is the game after `move`, if the caller has it already."""
        run, steps = self.runs[seat], self.steps + 1
        game, n, last_move, moved_ms = run.game, run.n, run.move, run.moved_ms
        if move != STOP:
            game, n, last_move, moved_ms = played or game.play(move), n + 1, move, ms
        score, status = game.score, status_after(game, move)
        best, best_step, best_ms = (
            (score, steps, ms) if score > run.best else (run.best, run.best_step, run.best_ms)
        )
        runs = list(self.runs)
        milestones = run.milestones
        if reached := _milestone(move, game, milestones.this_try):
            milestones = milestones.add(reached, ms)
        runs[seat] = Run(
            game, n, last_move, ms, best, best_step, status, entry, moved_ms, best_ms, milestones
        )
        shortens = score == 52 and not self.full_time
        return Race(
            tuple(runs),
            min(self.limit_ms, ms + timings.after_finish) if shortens else self.limit_ms,
            steps,
            ms,
            (seat, ms, move, score, self.log),
            self.needs_first_move,
            self.done + (status != "racing"),
            self.several_may_idle,
            self.full_time,
            self.walkover,
        )

    @property
    def lacks_a_first_move(self) -> bool:
        return self.needs_first_move and not all(run.n for run in self.runs)

    def ends_ms(self, timings: Timings) -> int:
        """When the race is over unless another step comes first."""
        ends = self._time_up(timings)
        return min(ends, timings.first_move) if self.lacks_a_first_move else ends

    def _time_up(self, timings: Timings) -> int:
        racing = len(self.runs) - self.done
        if not self.done or (racing and self.full_time) or (racing > 1 and self.several_may_idle):
            return self.limit_ms
        if racing == 0:
            return self.latest_ms
        return min(self.limit_ms, self.latest_ms + timings.lone_idle)

    def history(self) -> list[Played]:
        """Every step, in the store's order."""
        steps, earlier = [], self.log
        while earlier is not None:
            steps.append(Played(*earlier[:4]))
            earlier = earlier[4]
        return steps[::-1]

    def moves_of(self, seat: int) -> list[str]:
        moves, earlier = [], self.log
        while earlier is not None:
            if earlier[0] == seat and earlier[2] != STOP:
                moves.append(earlier[2])
            earlier = earlier[4]
        return moves[::-1]

    def places(self, *, over: bool) -> list[int | None]:
        """A finisher's place is settled at once; the others' when the race is over."""
        if self.lacks_a_first_move:
            return [None] * len(self.runs)
        # A finisher's best is 52, so one ordering places finishers and the rest alike.
        ranks = [(-run.best, run.best_step, self.walkover and not run.n) for run in self.runs]
        return [
            1 + sum(other < rank for other in ranks) if over or run.status == "finished" else None
            for run, rank in zip(self.runs, ranks, strict=True)
        ]

    def result(self, *, over: bool) -> tuple[Outcome | None, int | None]:
        """How the race was decided and the winner's seat, each None while there is none."""
        firsts = [seat for seat, place in enumerate(self.places(over=over)) if place == 1]
        if firsts and self.runs[firsts[0]].status == "finished":
            return "finished", firsts[0]
        if not over:
            return None, None
        if self.lacks_a_first_move:
            return "called_off", None
        if len(self.runs) == 1:
            return "none", None
        return ("cards", firsts[0]) if len(firsts) == 1 else ("draw", None)


def status_after(game: Game, move: str) -> Status:
    if game.won:
        return "finished"
    return "stopped" if move == STOP or game.lost else "racing"


def _milestone(move: str, game: Game, had: tuple[Milestone, ...]) -> Milestone | None:
    if move == "restart":
        return "restarted"
    if not game.position.reserve and "emptied_reserve" not in had:
        return "emptied_reserve"
    return "last_pass" if game.position.redeals == 0 and "last_pass" not in had else None


class State(Struct, frozen=True, gc=False):
    room: Room
    rules: Rules
    race: Race | None
    """Set while cards are out: racing and over."""
    entry: str
    """The id of the latest entry, `<store time>-<sequence>`."""
    version: str
    """The id of the latest entry that was a whole room."""
    changes: int = 0
    """Whole rooms logged while these cards have been out. Until the lobby, none can be trimmed."""

    @property
    def at(self) -> int:
        return time_of(self.entry)

    def index(self, player: str) -> int | None:
        """The number of the player's seat, which is that of their run, even if they have left."""
        for index, seat in enumerate(self.room.seats):
            if seat.player == player:
                return index
        return None

    def run_of(self, player: str) -> Run | None:
        index = self.index(player)
        return None if index is None or self.race is None else self.race.runs[index]

    def is_racing(self, player: str) -> bool:
        run = self.run_of(player)
        return run is not None and run.status == "racing" and self.room.phase == "racing"

    def racing_bots(self) -> list[str]:
        return [s.player for s in self.room.seats if s.strategy and self.is_racing(s.player)]

    def ends_at(self) -> int | None:
        setup = self.room.setup
        if setup is None:
            return None
        if self.race is None:
            return setup.starts_at + self.room.settings.seconds * 1000
        return setup.starts_at + self.race.ends_ms(self.rules.timings)

    def ends_by(self) -> Ending | None:
        """Why the race ends when it does."""
        race, timings = self.race, self.rules.timings
        if race is None:
            return None
        if race.done == len(race.runs):
            return "all_done"
        ends = race.ends_ms(timings)
        if race.lacks_a_first_move and ends == timings.first_move:
            return "first_move"
        if ends < race.limit_ms:
            return "idle"
        return "after_finish" if ends < self.room.settings.seconds * 1000 else "clock"

    def open_until(self, known_at: int) -> int:
        """The earliest that the race can end for someone still racing.

        Steps stored after `known_at` may be missing from this state, and may bring the end
        forward, but never to less than one of these two spans after themselves.
        """
        timings = self.rules.timings
        if self.rules.full_time:
            return self.ends_at() or 0
        return min(self.ends_at() or 0, known_at + min(timings.after_finish, timings.lone_idle))


def time_of(entry_id: str) -> int:
    return int(entry_id[: entry_id.index("-")])


def steps_after(entry_id: str) -> str:
    """What stands for an id, for steps that a whole room carries, given the entry before it."""
    return f"{entry_id}+"


def fold_room(state: State | None, entry_id: str, room: Room, modes: Mapping[str, Rules]) -> State:
    """The state after a whole room. Raises KeyError if its mode is not known."""
    rules, settings = modes[room.kind], room.settings
    if room.setup is None or room.phase == "countdown":
        return State(room, rules, None, entry_id, entry_id)
    race = state.race if state and state.room.setup == room.setup else None
    if race is None:
        game = Game.deal(settings.variant, room.setup.deal.seed, undo=settings.undo)
        endings = (rules.needs_first_move, rules.full_time, rules.walkover)
        race = Race.begin(game, len(room.seats), settings.seconds, *endings)
    for planned_ms, seat, move in room.played_out:
        if (ms := max(planned_ms, race.latest_ms)) >= race.ends_ms(rules.timings):
            break
        if race.runs[seat].status == "racing":
            race = race.step(
                seat, ms, move, rules.timings, steps_after(state.entry if state else "")
            )
    room = replace(room, played_out=()) if room.played_out else room
    return State(room, rules, race, entry_id, entry_id, state.changes + 1 if state else 0)


def fold_step(state: State | None, entry_id: str, step: Step, played: Game | None = None) -> State:
    """The state after a step. Raises ValueError or IndexError if it cannot follow `state`."""
    if state is None or state.race is None or state.room.setup is None:
        raise ValueError("The log holds a step outside a race.")
    ms = time_of(entry_id) - state.room.setup.starts_at
    race = state.race.step(step.seat, ms, step.move, state.rules.timings, entry_id, played)
    return State(state.room, state.rules, race, entry_id, state.version, state.changes)
