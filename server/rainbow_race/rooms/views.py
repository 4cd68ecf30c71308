"""What each viewer may see of a room's state. Hidden cards and seeds stop here.

A viewer is shown one view after another, and is sent the difference between each two.
"""

from collections import deque
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import astuple, replace

from rainbow_engine import commitment
from rainbow_engine.ahead import Ahead, cards_ahead

from ..protocol.messages import (
    Ack,
    History,
    Message,
    OwnBoard,
    Progress,
    QueuedView,
    RoomView,
    SeatView,
    Story,
    StoryEvent,
    WatchedBoard,
)
from ..protocol.values import Role, Settings
from . import aliases
from .lifecycle import Presence, wants_deal
from .milestones import Milestones
from .names import ANONYMOUS, told_apart
from .room import Room, Seat
from .state import Race, Run, State


class View(Struct, frozen=True, gc=False):
    state: State
    presence: Presence
    delay: int = 0
    """How far behind the race this view runs."""
    cards_withheld: bool = False
    """Whether no card may be shown yet, as in the first moments of a delayed race."""
    present_room: Room | None = None
    """If the state is an earlier one. Its code, its host and its names are never shown late."""

    def differs_only_in_state(self, other: "View") -> bool:
        return (
            self.presence == other.presence
            and self.delay == other.delay
            and self.cards_withheld == other.cards_withheld
            and self.present_room is other.present_room
        )

    def mover_since(self, earlier: "View | None") -> int | None:
        """The `mover`, if nothing else has changed."""
        same = earlier is not None and self.differs_only_in_state(earlier)
        return mover(earlier.state, self.state) if earlier and same else None


class Delay:
    """A room's states as spectators get them: at once, or late when its boards are `delayed`."""

    def __init__(self, first: State) -> None:
        self._shown = first
        self._ms = first.rules.timings.delay
        self._was_over = False
        self._held: deque[tuple[int, State]] = deque()

    @property
    def holds_any(self) -> bool:
        return bool(self._held)

    def add(self, state: State) -> None:
        race, over = state.race, state.room.phase == "over"
        # That the race has begun is no secret, and what follows the result is no more so than it.
        secret = (
            race is not None
            and state.room.settings.boards == "delayed"
            and (not self._was_over if over else race.steps > 0)
        )
        self._was_over = over
        if secret or self._held:
            self._held.append((state.at + self._ms if secret else 0, state))
        else:
            self._shown = state

    def advance(self, now: int) -> bool:
        """Move on by one state, if one is due."""
        if not self._held or self._held[0][0] > now:
            return False
        self._shown = self._held.popleft()[1]
        return True

    def view(self, presence: Presence, now: int) -> View:
        cards_at = self._cards_at()
        present = self._held[-1][1].room if self._held else None
        return View(self._shown, presence, self._ms if cards_at else 0, now < cards_at, present)

    def due(self, now: int) -> int | None:
        """When there is next something new to show."""
        if now < self._cards_at():
            return self._cards_at()
        return self._held[0][0] if self._held else None

    def _cards_at(self) -> int:
        """When a delayed race's cards may first be shown; 0 if there is no such race."""
        room = self._shown.room
        delayed = self._shown.race and room.settings.boards == "delayed"
        return room.setup.starts_at + self._ms if delayed and room.setup else 0


class RoomAfterMoves:
    """Once a racer has stopped, each move puts off the race's end, and so needs a `room`.

    Building one costs more than the rest of the move, so the last one is amended.
    """

    __slots__ = ("_last", "_role")

    def __init__(self, role: Role) -> None:
        self._role = role
        self._last: tuple[View, RoomView] | None = None

    def if_changed(self, before: View, after: View, seat: int) -> list[RoomView]:
        """`room_if_changed`, for two views that differ only by a move of the `mover`."""
        state, race = after.state, after.state.race
        if not (race and race.done) or (ends_at := state.ends_at()) == before.state.ends_at():
            return []
        if self._last is None or self._last[0] is not before:
            message = room_view(after, self._role)
        else:
            last, run = self._last[1], race.runs[seat]
            seats, was = last.seats[:], last.seats[seat]
            seats[seat] = _seat(state.room.seats[seat], was.name, run, None, after)
            message = replace(last, seats=seats, ends_at=ends_at, ends_by=state.ends_by())
        self._last = after, message
        return [message]


def room_if_changed(before: View | None, after: View, role: Role) -> list[RoomView]:
    if before is not None and not _room_may_differ(before, after):
        return []
    message = room_view(after, role)
    return [] if before is not None and message == room_view(before, role) else [message]


def progress(before: View | None, after: View) -> list[Progress]:
    """A `progress` for each racer whose figures changed. `room` has them for a new viewer."""
    old, race, room = _race_before(before, after), after.state.race, after.state.room
    if old is None or race is None or room.setup is None:
        return []
    return [
        _progress(room.setup.id, seat, run)
        for seat, was, run in zip(room.seats, old.runs, race.runs, strict=True)
        if run is not was and _has_progressed(was, run)
    ]


def boards(before: View | None, after: View, *, caster: bool = False) -> list[WatchedBoard]:
    """The boards that changed, for someone who is not racing, if they may see cards at all."""
    race, room = after.state.race, after.state.room
    if race is None or room.setup is None or not _cards_show(after, caster):
        return []
    old = _race_before(before, after) if before and _cards_show(before, caster) else None
    return [
        WatchedBoard(room.setup.id, seat.player, run.n, run.game.view(), run.move)
        for index, (seat, run) in enumerate(zip(room.seats, race.runs, strict=True))
        if old is None or old.runs[index].n != run.n
    ]


def story(before: View | None, after: View, *, caster: bool = False) -> list[Story]:
    """The new milestones, for someone who is not racing. Only a board tells of a last pass."""
    old, race, room = _race_before(before, after), after.state.race, after.state.room
    if race is None or room.setup is None:
        return []
    events = [
        StoryEvent(ms, seat.player, kind)
        for index, (seat, run) in enumerate(zip(room.seats, race.runs, strict=True))
        for ms, kind in run.milestones.since(old.runs[index].milestones if old else Milestones())
        if kind != "last_pass" or _cards_show(after, caster)
    ]
    return [Story(room.setup.id, sorted(events, key=lambda event: event.ms))] if events else []


def own_changes(
    before: View, after: View, players: Mapping[str, bool]
) -> dict[str, OwnBoard | Ack]:
    """For those of the players whose game has changed: their first board, or an ack.

    `players` says of each whether they asked for cards ahead.
    """
    old, race, room = _race_before(before, after), after.state.race, after.state.room
    if race is None or room.setup is None or race is old:
        return {}
    changes: dict[str, OwnBoard | Ack] = {}
    for index, seat in enumerate(room.seats):
        if seat.player not in players:
            continue
        if old is None:
            [changes[seat.player]] = own_board(after.state, seat.player, players[seat.player])
        elif race.runs[index].n != old.runs[index].n:
            changes[seat.player] = ack(room.setup.id, race.runs[index], players[seat.player])
    return changes


def mover(before: State, after: State) -> int | None:
    """The seat that has moved, if the states differ by one move and it changed nobody's status.

    That is the commonest change, and the functions below spare it the comparison of every seat.
    """
    old, race = before.race, after.race
    if old is None or race is None or race.log is None or after.room is not before.room:
        return None
    seat = race.log[0]
    first = race.needs_first_move and not old.runs[seat].n
    return seat if race.log[4] is old.log and race.done == old.done and not first else None


def progress_of_move(before: State, after: State, seat: int) -> list[Progress]:
    """`progress`, for a move of the `mover`."""
    old, race, room = before.race, after.race, after.room
    if old and race and room.setup and _has_progressed(old.runs[seat], race.runs[seat]):
        return [_progress(room.setup.id, room.seats[seat], race.runs[seat])]
    return []


def cards_of_move(before: View, after: View, seat: int, *, caster: bool = False) -> list[Message]:
    """`boards` and `story`, for two views that differ only by a move of the `mover`."""
    old, race, room = before.state.race, after.state.race, after.state.room
    if old is None or race is None or room.setup is None:
        return []
    run, player = race.runs[seat], room.seats[seat].player
    messages: list[Message] = []
    if _cards_show(after, caster):
        messages.append(WatchedBoard(room.setup.id, player, run.n, run.game.view(), run.move))
    if run.milestones is not old.runs[seat].milestones:
        messages += story(before, after, caster=caster)
    return messages


def own_board(state: State, player: str, ahead: bool) -> list[OwnBoard]:
    index, setup = state.index(player), state.room.setup
    if index is None or setup is None or state.race is None:
        return []
    run, moves = state.race.runs[index], state.race.moves_of(index)
    game, early = run.game, _ahead(run) if ahead else None
    seen, deal = game.seen(), game.known_deal()
    return [OwnBoard(setup.id, player, run.n, game.view(), moves, seen, deal, early)]


def ack(race_id: str, run: Run, ahead: bool) -> Ack:
    return Ack(race_id, run.n, run.game.view(), _ahead(run) if ahead else None)


def _ahead(run: Run) -> Ahead | None:
    if not run.game.allows_undo:
        return None
    # Whoever is done has no legal move, and may yet race this deal again.
    racing = run.status == "racing"
    return cards_ahead(run.game.position) if racing else {"stock": [], "reserve": None}


def history(view: View) -> list[History]:
    """Each racer's score over time so far, for a viewer who arrives after the first step."""
    race, room = view.state.race, view.state.room
    if race is None or room.setup is None or not race.steps:
        return []
    scores = {seat.player: [(0, 1)] for seat in room.seats}
    for played in race.history():
        line = scores[room.seats[played.seat].player]
        if played.score != line[-1][1]:
            line.append((played.ms, played.score))
    return [History(room.setup.id, scores)]


def room_view(view: View, role: Role) -> RoomView:
    room, race, rules = view.state.room, view.state.race, view.state.rules
    if view.present_room and rules.configurable:
        room = aliases.as_now(room, view.present_room)
    setup, over = room.setup, room.phase == "over"
    secret = rules.secret_deal or room.sealed
    revealed = setup.deal if setup and over and not secret else None
    outcome, winner = race.result(over=over) if race else (None, None)
    places = race.places(over=over) if race else [None] * len(room.seats)
    present, names = view.present_room or room, shown_names(room, view.presence.names)
    runs = race.runs if race else [None] * len(room.seats)
    return RoomView(
        code=present.public_code,
        kind=room.kind,
        phase=room.phase,
        settings=Settings(*astuple(room.settings)),
        custom=room.custom_seed is not None,
        host=present.host,
        seats=[_seat(*each, view) for each in zip(room.seats, names, runs, places, strict=True)],
        spectators=view.presence.spectators,
        dealing=room.dealing and wants_deal(room),
        race=setup.id if setup else None,
        last_race=room.last_race,
        commitment=commitment(setup.deal.seed) if setup else None,
        starts_at=setup.starts_at if setup else None,
        ends_at=view.state.ends_at(),
        clock_ends_at=setup.starts_at + room.settings.seconds * 1000 if setup else None,
        winner=None if winner is None else room.seats[winner].player,
        outcome=outcome,
        series_winner=room.series_winner,
        seed=revealed.seed if revealed else None,
        solution=revealed.line if revealed else None,
        date=rules.date(setup) if setup else None,
        revealed_at=rules.revealed_at(setup) if setup and secret else None,
        delay=view.delay,
        role=role,
        ends_by=view.state.ends_by(),
        casters=view.presence.casters,
        code_hidden=present.code_hidden,
        part_of=room.part_of,
        made_up_names=present.made_up_names,
        watch_code=present.watch_code,
        watch_only=False,
        queue=_queue(present, view.presence),
    )


def watch_only(room: RoomView, code: str) -> RoomView:
    """For someone who came by this watch-only code, and may learn no other."""
    return replace(room, code=code, watch_code=code, watch_only=True)


def shown_names(room: Room, names: Mapping[str, str | None]) -> list[str]:
    def name(seat: Seat) -> str:
        own = names.get(seat.person) if seat.person else seat.name
        return seat.alias or own if own else ANONYMOUS

    return told_apart((name(seat), seat.ghost is not None) for seat in room.seats)


def _queue(room: Room, presence: Presence) -> list[QueuedView] | None:
    """Its names are told apart from those at the seats too."""
    if room.queue is None:
        return None
    seated = shown_names(room, presence.names)
    own = [(each.alias, presence.names.get(each.player)) for each in room.queue]
    names = [*seated, *(alias or name if name else ANONYMOUS for alias, name in own)]
    shown = told_apart((name, False) for name in names)[len(seated) :]
    away = {each.player for each in room.queue if each.away_since} - presence.players
    return [
        QueuedView(q.player, name, q.alias is not None, q.player in away, q.turn_ends_at)
        for q, name in zip(room.queue, shown, strict=True)
    ]


def _seat(seat: Seat, name: str, run: Run | None, place: int | None, view: View) -> SeatView:
    presence, over = view.presence, view.state.room.phase == "over"
    return SeatView(
        player=seat.player,
        name=name,
        bot=seat.bot,
        level=seat.strategy,
        ready=seat.ready,
        connected=not seat.left and (seat.strategy is not None or seat.player in presence.players),
        left=seat.left,
        status=("stopped" if over and run.status == "racing" else run.status) if run else "waiting",
        score=run.game.score if run else 0,
        best=run.best if run else 0,
        reserve=len(run.game.position.reserve) if run else None,
        place=place,
        time_ms=run.ms if run and run.status == "finished" else None,
        rating=seat.rating,
        rating_change=seat.rating_change,
        wins=seat.wins,
        ghost=seat.ghost is not None,
        first_try=seat.first_try,
        out_of_moves=run is not None and run.status == "stopped" and run.game.lost,
        rating_note=seat.rating_note,
        heights=_heights(run) if run else [0] * 4,
        restarts=run.milestones.restarts if run else 0,
        alias=seat.alias is not None,
        recorded=seat.ghost is not None and view.state.rules.rated,
    )


def _progress(race_id: str, seat: Seat, run: Run) -> Progress:
    score, reserve, restarts = (
        run.game.score,
        len(run.game.position.reserve),
        run.milestones.restarts,
    )
    return Progress(race_id, seat.player, score, run.best, reserve, _heights(run), restarts)


def _heights(run: Run) -> list[int]:
    return sorted(run.game.position.foundations, reverse=True)


def _has_progressed(before: Run, after: Run) -> bool:
    was, now = before.game.position, after.game.position
    return (
        was.foundations != now.foundations
        or len(was.reserve) != len(now.reserve)
        or before.milestones.restarts != after.milestones.restarts
    )


def chances_show(view: View, *, caster: bool) -> bool:
    """Chances follow from the cards. Whoever was shown none during a race gets none at its end."""
    state = view.state
    withheld = state.room.settings.boards == "hidden" and not caster
    return state.race is not None and not withheld and _cards_show(view, caster)


def _cards_show(view: View, caster: bool) -> bool:
    room = view.state.room
    hidden = view.cards_withheld or room.settings.boards == "hidden"
    return not view.state.rules.secret_deal and (caster or room.is_revealed or not hidden)


def _race_before(before: View | None, after: View) -> Race | None:
    """The race as it stood in `before`, if that was the same race."""
    if before is None:
        return None
    was, now = before.state.room, after.state.room
    return before.state.race if was is now or was.setup == now.setup else None


def _room_may_differ(before: View, after: View) -> bool:
    """A cheap test that spares most moves the building of a `room`."""
    old, new = before.state.race, after.state.race
    if before.state.room is not after.state.room or not before.differs_only_in_state(after):
        return True
    if old is None or new is None or old is new:
        return False
    if old.done != new.done or old.lacks_a_first_move != new.lacks_a_first_move:
        return True
    return new.done > 0 and before.state.ends_at() != after.state.ends_at()
