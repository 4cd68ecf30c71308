"""The two things a room's log holds: the whole room whenever it changes, and racers' steps."""

import re
from typing import TypeAlias

import msgspec

from ..protocol.values import Phase, RatingNote
from .settings import Stored, StoredSettings

STOP = "stop"
UNNAMED = "Racer"
"""Stored in place of a person's name, which is kept with the player alone."""


class Skill(Stored, frozen=True):
    """openskill's estimate, and its uncertainty."""

    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        return round(1500 + (self.mu - 25) * 40)


class Player(msgspec.Struct, frozen=True):
    id: str
    name: str
    bot: bool = False
    rating: int | None = None


class Ghost(Stored, frozen=True):
    """Whose recorded run a seat replays."""

    race: str
    racer: int
    player: str | None = None
    """None if the run was a bot's, or is anonymous."""


class Seat(Stored, frozen=True):
    player: str
    name: str
    bot: bool = False
    strategy: str | None = msgspec.field(default=None, name="level")
    """Set if the server itself plays the seat: a bot's level, or a word that the mode knows."""
    ghost: Ghost | None = None
    ready: bool = False
    left: bool = False
    """Gone, though the seat stands until the room returns to the lobby, to keep its result."""
    away_since: int | None = None
    rating: int | None = None
    skill: Skill = Skill()
    """In a rated room, as it stood when the seat was taken."""
    wins: int = 0
    """In this room's series."""
    rating_change: int | None = None
    rating_note: RatingNote | None = None
    hinted: bool = False
    first_try: bool = False
    """Where a deal may be tried again, whether this is the try that counts."""
    alias: str | None = None
    """Shown in place of the person's own name, here and in the record."""

    @property
    def person(self) -> str | None:
        """The player whose name the seat bears. A ghost bears that of whoever made its run."""
        return self.ghost.player if self.ghost else None if self.strategy else self.player


class Queued(Stored, frozen=True):
    """Someone who waits for a seat."""

    player: str
    alias: str | None = None
    away_since: int | None = None
    turn_ends_at: int | None = None
    """Set while a free seat is kept for them."""

    @property
    def is_waiting(self) -> bool:
        """Whoever is away keeps their place for a time, and is passed over."""
        return self.away_since is None or self.turn_ends_at is not None


class Deal(Stored, frozen=True):
    """Secret until the race is over."""

    seed: str
    solution: str | None = None
    """A winning line, its moves apart by spaces."""

    @property
    def line(self) -> list[str] | None:
        return self.solution.split() if self.solution else None


class RaceSetup(Stored, frozen=True):
    """What is fixed about a race when its countdown begins."""

    id: str
    deal: Deal
    starts_at: int
    day: int | None = None
    """Set if the deal is that of a whole day, counted from 1970."""
    shared_until: int | None = None
    """Set if other rooms race this deal too: when the last of them must have ended."""


class Room(Stored, frozen=True, tag="room"):
    """From the countdown until the return to the lobby, seats keep their order and number."""

    code: str
    settings: StoredSettings
    caster_key: str
    kind: str = "plain"
    """The name of its mode."""
    phase: Phase = "lobby"
    host: str | None = None
    host_away_since: int | None = None
    seats: tuple[Seat, ...] = ()
    custom_seed: str | None = None
    start_asked: bool = False
    dealing: bool = False
    """Whether the start has had to wait for a deal."""
    cancelled: int = 0
    """Countdowns called off in a row. Each threw a proven deal away."""
    setup: RaceSetup | None = msgspec.field(default=None, name="heat")
    last_race: str | None = None
    removed: tuple[str, ...] = ()
    former_hosts: tuple[str, ...] = ()
    """Those who lost the room by being away, the first of them first."""
    link: str | None = None
    """The code that people use, once the host has changed it. `code` still names the keys."""
    watch_code: str | None = None
    """A further code that only lets people watch. They are never told the other."""
    code_hidden: bool = False
    made_up_names: bool = False
    hidden_names: tuple[str, ...] = ()
    """Those who go by a made-up name here even if the others do not."""
    unseated: str | None = None
    """Whose seat the host last took, until they sit again. It tells them why they are watching."""
    queue: tuple[Queued, ...] | None = None
    """Those who wait for a seat, first come first. None unless the host runs a queue."""
    series_score: tuple[tuple[str, int], ...] = ()
    """Each player's wins, while the seats do not hold just the people of the series."""
    day: int | None = None
    """Set if the room keeps to one day's deal."""
    played_out: tuple[tuple[int, int, str], ...] = ()
    """Bots' steps as ms, seat and move: those missed while resting, or all that ends a race."""
    part_of: str | None = None
    """The code of what the room is one part of."""
    fixed: bool = False
    """Whether it has one race, which nobody can call off, and seats that never change."""
    sealed: bool = False
    """While set, the end of the race reveals neither its seed nor any hidden board."""
    closed: bool = False
    """By the operator. Nobody may be in it any more."""

    host_key: str | None = None
    """Set if the room was made with no host. Whoever brings this becomes the host."""

    @property
    def public_code(self) -> str:
        return self.link or self.code

    def people(self) -> list[str]:
        return [person for seat in self.seats if (person := seat.person)]

    def queued(self) -> list[str]:
        return [each.player for each in self.queue or ()]

    def named(self) -> list[str]:
        """Everyone whose name is shown with the room."""
        return self.people() + self.queued()

    def seat(self, player: str, *, even_if_left: bool = False) -> Seat | None:
        for seat in self.seats:
            if seat.player == player and (even_if_left or not seat.left):
                return seat
        return None

    @property
    def series_winner(self) -> str | None:
        needed = self.settings.series
        return next((s.player for s in self.seats if needed > 1 and s.wins >= needed), None)

    @property
    def is_revealed(self) -> bool:
        return self.phase == "over" and not self.sealed

    @property
    def between_races(self) -> bool:
        return self.phase in ("lobby", "over")


class Step(Stored, frozen=True, tag="step"):
    """A move, or `stop`, by the racer in that seat."""

    seat: int
    move: str


Entry: TypeAlias = Room | Step


def is_player_id(text: str) -> bool:
    """Bots, ghosts and anonymous racers have ids of other shapes."""
    return re.fullmatch("[0-9a-f]{16}", text) is not None
