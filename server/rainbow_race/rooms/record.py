"""The public record of a race that is over."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from rainbow_engine import commitment

from ..protocol.values import Ending, Outcome
from .names import ANONYMOUS, told_apart
from .room import STOP
from .state import State

FORMAT = 1


class RecordedRacer(msgspec.Struct):
    player: str
    name: str
    place: int | None
    moves: list[tuple[int, str]]
    bot: bool = False
    ghost: bool = False
    ghost_of: str | None = None
    rating_change: int | None = None
    alias: bool = False
    """Whether `name` was given for this race, and so does not follow the player's own."""


class Record(msgspec.Struct):
    format: int
    race: str
    variant: str
    settings: dict[str, Any]
    seed: str
    commitment: str
    solution: list[str] | None
    winner: str | None
    ended_ms: int
    """How long the race lasted."""
    racers: list[RecordedRacer]
    order: list[int]
    started_at: int | None = None
    outcome: Outcome | None = None
    custom: bool = False
    kind: str = "plain"
    revealed_at: int | None = None
    """The server withholds the record until then."""
    needs_first_move: bool | None = None
    """Lets the race be checked without knowing its mode."""
    ended_by: Ending | None = None
    """Missing from release 0.1's records, whose races had another rule for idling."""
    delayed_until: int | None = None
    """With `delayed` boards, it is withheld until its spectators have seen the end."""
    full_time: bool = False
    """Whether the 60-second rules were off."""
    part_of: str | None = None
    walkover: bool = False
    """Whether making no move placed a racer last."""

    def __post_init__(self) -> None:
        if self.needs_first_move is None:
            # Records without the field are from before any other mode had that rule.
            self.needs_first_move = self.kind == "match"


def record_of(state: State, now: int) -> Record:
    room, setup, race = state.room, state.room.setup, state.race
    assert setup
    assert race
    racers = [
        RecordedRacer(
            seat.player,
            seat.alias or seat.name,
            place,
            [],
            seat.bot,
            ghost=seat.ghost is not None,
            ghost_of=seat.ghost.player if seat.ghost else None,
            rating_change=seat.rating_change,
            alias=seat.alias is not None,
        )
        for seat, place in zip(room.seats, race.places(over=True), strict=True)
    ]
    order = []
    for seat, ms, move, _ in race.history():
        run, moves = race.runs[seat], racers[seat].moves
        moves.append((ms, move))
        order.append(seat)
        # A board with no move left stops by itself, with no step of its own in the log.
        if len(moves) == run.n and run.game.lost:
            moves.append((ms, STOP))
            order.append(seat)
    outcome, winner = race.result(over=True)
    shown_late = now + state.rules.timings.delay if room.settings.boards == "delayed" else None
    return Record(
        format=FORMAT,
        race=setup.id,
        variant=room.settings.variant,
        settings=msgspec.structs.asdict(room.settings),
        seed=setup.deal.seed,
        commitment=commitment(setup.deal.seed),
        solution=setup.deal.line,
        winner=None if winner is None else room.seats[winner].player,
        ended_ms=race.ends_ms(state.rules.timings),
        racers=racers,
        order=order,
        started_at=setup.starts_at,
        outcome=outcome,
        custom=room.custom_seed is not None,
        kind=room.kind,
        revealed_at=state.rules.revealed_at(setup),
        needs_first_move=race.needs_first_move,
        delayed_until=shown_late,
        ended_by=state.ends_by(),
        full_time=race.full_time,
        part_of=room.part_of,
        walkover=race.walkover,
    )


def people_in(text: str) -> list[str]:
    """The players whose names a record's JSON bears, their ghosts included."""
    return [r.get("ghost_of") or r["player"] for r in msgspec.json.decode(text)["racers"]]


def amended(text: str, player: str | None = None, **fields: object) -> str:
    """A record's JSON with these fields set: its own, or that player's."""
    record = msgspec.json.decode(text)
    for part in [r for r in record["racers"] if r["player"] == player] if player else [record]:
        part.update(fields)
    return msgspec.json.encode(record).decode()


def with_aliases(text: str, aliases: Mapping[str, str], names: Mapping[str, str]) -> str:
    """A record's JSON in which each player of `names` has their alias, or else their own name."""
    for player, name in names.items():
        text = amended(text, player, name=aliases.get(player, name), alias=player in aliases)
    return text


def renamed(
    text: str, names: Mapping[str, str | None], allows: Callable[[str], bool] = lambda _: True
) -> str:
    """A record's JSON with these players, and their ghosts, renamed; with None, made anonymous.

    It works on the JSON itself, so fields from a newer release stay as they are. A name
    that the record itself holds is kept only if `allows` it.
    """
    record = msgspec.json.decode(text)
    for index, racer in enumerate(record["racers"]):
        if not allows(racer["name"]):
            racer["name"] = ANONYMOUS
        player = racer.get("ghost_of") or racer["player"]
        if player not in names or (racer.get("alias") and names[player]):
            continue
        racer["name"] = names[player] or ANONYMOUS
        if names[player] is None:
            if record["winner"] == racer["player"]:
                record["winner"] = f"anonymous{index}"
            racer |= {"player": f"anonymous{index}", "ghost_of": None}
    shown = told_apart((racer["name"], racer.get("ghost", False)) for racer in record["racers"])
    for racer, name in zip(record["racers"], shown, strict=True):
        racer["name"] = name
    return msgspec.json.encode(record).decode()
