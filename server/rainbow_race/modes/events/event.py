"""What is stored of an event, and how it changes. Each function may raise Refusal."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from ...players.names import read_name
from ...protocol.errors import Refusal
from ...protocol.values import Status
from ...rooms.room import Deal
from ...rooms.settings import CHOICES, Stored, amend, custom_seed
from .protocol import EventPhase, EventSettings

MOST_ENTRANTS = 1000
MOST_ORGANISERS = 16
LONGEST_NAME = 60
FURTHEST_START_MS = 30 * 24 * 3_600_000
CLOCK_SLACK_MS = 5_000
"""A start that is meant for now may be this far in the past when it arrives."""

_CHOICES = {
    "format": "league or knockout",
    "rounds": "a whole number from 1 to 10",
    "break_seconds": "a whole number from 5 to 600, or nil to wait for the organiser",
    "starts_at": "a time in Unix milliseconds, or nil to wait for the organiser",
    "made_up_names": "true or false",
} | {name: words for name, words in CHOICES.items() if name in EventSettings.__struct_fields__}


class StoredEventSettings(
    EventSettings, frozen=True, forbid_unknown_fields=True, omit_defaults=True
):
    """Kept as `Stored` says."""


class Event(Stored, frozen=True):
    code: str
    settings: StoredEventSettings
    organisers: tuple[str, ...]
    key: str
    caster_key: str
    seeds: tuple[str, ...] = ()
    phase: EventPhase = "entry"
    round: int = 0
    next_at: int | None = None
    dealing: bool = False
    closed: bool = False
    paused: bool = False
    stopping: bool = False
    """Whether everyone in this round is to be stopped now."""
    ending: bool = False
    """Whether this round is to be the last."""
    unsealed: int = 0
    """The latest round whose heats have been told that it is over."""
    announced: bool = False
    """Whether its final standings have been left for the webhook."""
    created_at: int = 0
    expires_at: int = 0

    @property
    def rounds_over(self) -> int:
        return self.round - (self.phase == "round")

    @property
    def is_knockout(self) -> bool:
        return self.settings.format == "knockout"

    @property
    def has_a_round_to_join(self) -> bool:
        more = self.phase != "over" and self.round < self.settings.rounds and not self.ending
        return self.phase == "entry" or (more and not self.is_knockout)


class Details(Stored, frozen=True):
    """What is kept of an entrant, besides the order of entry."""

    bot: bool = False
    alias: str | None = None
    """The name that the organiser gave. Empty if they have taken it back."""
    away: bool = False
    removed: bool = False


class Heat(Stored, frozen=True):
    race: str
    players: tuple[str, ...]


class Round(Stored, frozen=True):
    """What is fixed about a round as its countdown begins."""

    deal: Deal
    starts_at: int
    heats: tuple[Heat, ...]
    caster_key: str
    through: int | None = None


class Score(NamedTuple):
    """One run, in a heat that is on or over."""

    best: int = 1
    best_ms: int = 0
    moves: int = 0
    status: Status = "racing"

    @property
    def time_ms(self) -> int | None:
        return self.best_ms if self.best == 52 else None


def configure(event: Event, changes: Mapping[str, object], now: int) -> Event:
    if event.phase != "entry":
        raise Refusal("not_allowed", "event_begun", "The settings are fixed from the first round.")
    settings = amend(event.settings, changes, _CHOICES)
    settings = replace(settings, name=read_title(changes.get("name")) or settings.name)
    if settings.format == "knockout" and settings.rounds < 2:
        raise _bad_setting("The setting rounds must be at least 2 in a knockout.")
    event = replace(event, settings=settings, seeds=_seeds(changes.get("seeds", event.seeds)))
    if event.seeds and len(event.seeds) != settings.rounds:
        counts = f"{settings.rounds}, not {len(event.seeds)}"
        raise _bad_setting(f"The setting seeds must have one for each round: {counts}.")
    if "starts_at" not in changes:
        return event
    at = settings.starts_at
    if at is not None and not now - CLOCK_SLACK_MS <= at <= now + FURTHEST_START_MS:
        raise _bad_setting("The setting starts_at must be a time within the next 30 days.")
    return replace(event, next_at=at, paused=False)


def add_organiser(event: Event, player: str) -> Event:
    if player in event.organisers:
        return event
    first, *others = (*event.organisers, player)
    return replace(event, organisers=(first, *others[1 - MOST_ORGANISERS :]))


def start(event: Event, number: int | None, racers: int, now: int) -> Event:
    if number is not None and number != event.round + 1:
        return event
    _require_not_over(event)
    if event.phase == "round":
        raise Refusal("not_allowed", "round_on", "A round is on. The next can start after it.")
    if racers < fewest_racers(event):
        raise Refusal("not_allowed", "too_few_entrants", "Too few have entered. Wait for more.")
    return replace(event, next_at=now, paused=False)


def fewest_racers(event: Event) -> int:
    return 1 if event.round else 2


def pause(event: Event, now: int, *, paused: bool) -> Event:
    """During a round, it holds the break that follows."""
    _require_not_over(event)
    return event if paused == event.paused else _scheduled(replace(event, paused=paused), now)


def stop_round(event: Event, number: int) -> Event:
    is_on = event.phase == "round" and event.round == number
    return replace(event, stopping=True) if is_on else event


def end(event: Event) -> Event:
    """A round that is on is stopped, and counts."""
    if event.phase == "round":
        return replace(event, stopping=True, ending=True)
    return replace(event, phase="over", next_at=None, dealing=False, paused=False)


def begin_round(event: Event) -> Event:
    return replace(event, phase="round", round=event.round + 1, next_at=None, dealing=False)


def end_round(event: Event, now: int, *, decided: bool) -> Event:
    """A knockout is `decided` once fewer than two go through."""
    last = decided or event.ending or event.round >= event.settings.rounds
    event = replace(event, phase="break", stopping=False, ending=False)
    return end(event) if last else _scheduled(event, now)


def restored(event: Event, now: int) -> Event:
    """Rounds may have been played since the backup, so none is played on a seed that it holds.

    A round that was on is taken back. Unless the first is still to come, the organiser goes on.
    """
    event = replace(event, seeds=(), dealing=False)
    if event.phase == "round":
        ending, before = event.ending, event.round - 1
        event = replace(event, round=before, stopping=False, ending=False)
        event = replace(event, phase="break" if before else "entry", paused=True, next_at=None)
        return end(event) if ending else event
    if event.next_at is not None and (event.phase == "break" or event.next_at <= now):
        return replace(event, paused=True, next_at=None)
    return event


def _scheduled(event: Event, now: int) -> Event:
    seconds, next_at = event.settings.break_seconds, None
    if event.phase == "entry" and not event.paused:
        next_at = event.settings.starts_at
    elif event.phase == "break" and seconds and not event.paused:
        next_at = now + seconds * 1000
    return replace(event, next_at=next_at, dealing=False)


def _require_not_over(event: Event) -> None:
    if event.phase == "over":
        raise Refusal("not_allowed", "event_over", "This event is over.")


def read_title(typed: object) -> str | None:
    if not isinstance(typed, str | None):
        raise _bad_setting("The setting name must be text.")
    try:
        return read_name(typed or "", LONGEST_NAME)
    except Refusal:
        raise _bad_setting(f"The setting name is at most {LONGEST_NAME} characters.") from None


def _seeds(typed: object) -> tuple[str, ...]:
    if not isinstance(typed, list | tuple | None) or None in (typed or ()):
        raise _bad_setting("The setting seeds must be a list, with one for each round.")
    return tuple(str(custom_seed(None, {"seed": seed})) for seed in typed or ())


def _bad_setting(sentence: str) -> Refusal:
    return Refusal("bad_message", "bad_setting", sentence)
