"""Everyone this process has in one room, and which view each of them follows."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

from msgspec.structs import replace

from ..protocol.messages import TAKEN_OVER, Ack, Chances, Left, Message, RoomView, Unseated, encode
from ..protocol.values import Role
from ..rooms import host, views
from ..rooms.lifecycle import Presence
from ..rooms.room import Room
from ..rooms.state import State
from ..rooms.views import Delay, View
from ..solving.fair_queue import Visitor
from .spectators import SpectatorGroup


class Socket(Protocol):
    def send(self, *encoded: bytes) -> None: ...

    def close(self, code: int, reason: str) -> None: ...


@dataclass(slots=True, eq=False)
class Viewer:
    """One connection, in one room."""

    player: str
    role: Literal[Role, "caster"]
    socket: Socket
    link: str | None = None
    """The code that it came by, if someone typed or followed one."""
    ahead: bool = False
    """Whether it asked for cards ahead."""
    address: str = ""
    claim: int = 0
    """Of the connections to one seat, that with the highest claim holds it."""
    present: bool = False
    watch_only: bool = False
    """Whether it came by the room's watch-only code."""
    changing: bool = False
    """Set while the connection itself changes role or leaves, so it is not put out for that."""
    muted: bool = False
    """Set while it leaves, so that it is not told of its own leaving."""
    last_ack: tuple[str, int] | None = None
    """Its race and `n`. Keeping the message would give the collector a board to walk per move."""
    boards_from: View | None = None
    """For a racer who is done: the view whose boards they were last sent."""

    @property
    def visitor(self) -> Visitor:
        return Visitor(self.address, self.player)

    def send(self, *messages: Message) -> None:
        self.write(*map(encode, messages))

    def write(self, *encoded: bytes) -> None:
        if encoded and not self.muted:
            self.socket.send(*encoded)


class Audience:
    """Racers and casters follow the room live. Spectators follow it through the delay."""

    _live: View
    _late: View
    _delay: Delay
    """These exist from the first `reset` on, before which nobody may be added."""

    def __init__(self, now: Callable[[], int]) -> None:
        self.racers: dict[str, Viewer] = {}
        self.watching: dict[str, list[Viewer]] = {}
        self.claims: Mapping[str, int] = {}
        self.miscounted = False
        """Whether the number watching may have changed since it was last shown."""
        self._now = now
        self._room: Room | None = None
        self._presence, self._racers_room = Presence(), views.RoomAfterMoves("racer")
        self._spectators, self._casters = SpectatorGroup(), SpectatorGroup(caster=True)

    def __bool__(self) -> bool:
        return bool(self.racers or self.watching)

    def presence_with(self, arriving: Collection[Viewer]) -> Presence:
        awaited = {self._room.host, *self._room.queued()} if self._room else set()
        players = {v.player for v in arriving if v.role == "racer" or v.player in awaited}
        players.update(self.racers, self.watching.keys() & awaited)
        casters = len(self._casters.viewers) + sum(v.role == "caster" for v in arriving)
        others = len(self._spectators.viewers) + sum(v.role == "spectator" for v in arriving)
        return Presence(frozenset(players), casters + others, casters)

    def set_names(self, names: Mapping[str, str | None]) -> None:
        """They are shown with the next room, or the next presence."""
        self._presence = self._presence._replace(names=names)

    def add(self, viewer: Viewer) -> None:
        """Send a newcomer the room as they may see it, and its changes from now on."""
        self._casters.show(self._live)
        self.show_late()
        viewer.present = True
        if viewer.role == "racer":
            if older := self.racers.get(viewer.player):
                self._take_over(older)
            self.racers[viewer.player] = viewer
            self._greet_racer(viewer, replace(self._live, presence=self._presence))
        else:
            self.watching.setdefault(viewer.player, []).append(viewer)
            self._group(viewer).add(viewer, self._presence)

    def remove(self, viewer: Viewer) -> None:
        if not viewer.present:
            return
        viewer.present = False
        if viewer.role == "racer":
            del self.racers[viewer.player]
            return
        self._group(viewer).remove(viewer)
        self.watching[viewer.player].remove(viewer)
        if not self.watching[viewer.player]:
            del self.watching[viewer.player]

    def show(self, state: State) -> None:
        """Pass on the state after one more entry."""
        changed = state.room is not self._live.state.room
        if changed:
            self.enforce_roles(state)
        self._delay.add(state)
        self._show_live(View(state, self._presence if changed else self._live.presence))
        if changed or self._has_watchers():
            self.show_late()

    def show_move(self, state: State) -> bool:
        """`show`, at less cost. False, with nothing shown, unless the entry is an ordinary move."""
        before, race, room = self._live, state.race, state.room
        seat = views.mover(before.state, state)
        if seat is None or race is None or room.setup is None:
            return False
        watched = race.done or self.watching
        if watched and room.settings.boards == "delayed" and not self._delay.holds_any:
            return False  # No timer is set to show it late.
        self._live = view = View(state, before.presence)
        self._delay.add(state)
        ends = self._racers_room.if_changed(before, view, seat) if race.done else ()
        if mover := self.racers.get(room.seats[seat].player):
            mover.last_ack = room.setup.id, race.runs[seat].n
            mover.send(views.ack(room.setup.id, race.runs[seat], mover.ahead), *ends)
        if self._casters.viewers:
            self._casters.show(view)
        if watched and not self._delay.holds_any:
            self._show_spectators()
        news = views.progress_of_move(before.state, state, seat)
        for viewer in self.racers.values() if news or race.done else ():
            if viewer is not mover:
                viewer.send(*news, *ends, *(self._others_boards(viewer) if race.done else ()))
        return True

    def reset(self, state: State, delay: Delay) -> None:
        """Send everyone everything, since the log is not the one that they were following."""
        while delay.advance(self._now()):
            pass
        self._delay, self._live = delay, View(state, self._presence)
        self._late = delay.view(self._presence, self._now())
        self._casters.show(self._live, afresh=True)
        self._spectators.show(self._late, afresh=True)
        self.enforce_roles(state)
        for viewer in list(self.racers.values()):
            viewer.boards_from = None
            self._greet_racer(viewer, self._live)

    def show_late(self) -> None:
        self._show_spectators()
        race = self._live.state.race
        if race and (self._live.state.room.phase == "over" or race.done):
            for viewer in list(self.racers.values()):
                viewer.send(*self._others_boards(viewer))

    def due(self) -> int | None:
        """When `show_late` next has something to show someone."""
        return self._delay.due(self._now()) if self._has_watchers() else None

    def set_presence(self, presence: Presence, *, recount: bool = False) -> None:
        """A change in the number watching alone waits for a `recount`."""
        self._presence = presence = presence._replace(names=self._presence.names)
        shown = self._live.presence
        if shown != (presence if recount else presence._replace(spectators=shown.spectators)):
            self._show_live(replace(self._live, presence=presence))
            self.show_late()
        self.miscounted = presence != self._live.presence

    def set_claims(self, claims: Mapping[str, int]) -> None:
        """Put out connections whose seat a newer one has claimed."""
        self.claims = claims
        for viewer in list(self.racers.values()):
            if claims.get(viewer.player, 0) > viewer.claim and not viewer.changing:
                self._take_over(viewer)

    def enforce_roles(self, state: State) -> None:
        """A player has one role in a room, whichever connection chose it last."""
        was, room, self._room = self._room or state.room, state.room, state.room
        if room.closed:
            self._put_out([*self.racers.values(), *self._watchers()], Left("closed"))
        for player in room.removed:
            self._put_out(
                [self.racers.get(player), *self.watching.get(player, ())], Left("removed")
            )
        if room.link != was.link:
            self._put_out(
                [v for v in self._watchers() if v.player != room.host], Left("links_changed")
            )
        if room.watch_code != was.watch_code:
            ended = [v for v in self._watchers() if v.watch_only and v.link != room.watch_code]
            self._put_out(ended, Left("links_changed"))
        if room.caster_key != was.caster_key:
            self._put_out([v for v in self._watchers() if v.role == "caster"], Left("key_changed"))
        for viewer in list(self.racers.values()):
            if room.seat(viewer.player) is None and not viewer.changing:
                self.remove(viewer)
                if room.unseated == viewer.player:
                    viewer.send(Unseated())
                viewer.role = "spectator"
                self.add(viewer)
        for seat in room.seats:
            for viewer in list(self.watching.get(seat.player, ())):
                if not seat.left and not viewer.changing:
                    self._take_over(viewer)
        for viewer in self._watchers() if room.watch_code else ():
            if viewer.watch_only and host.has_place(room, viewer.player) and not viewer.changing:
                self._take_over(viewer)

    def announce(self, message: Message) -> None:
        """Send something that is no part of the room's state. It would spoil a delayed race."""
        encoded = encode(message)
        for viewer in self.racers.values():
            viewer.write(encoded)
        self._casters.send(encoded)
        if not self._late.delay:
            self._spectators.send(encoded)

    def shown_boards(self) -> list[SpectatorGroup]:
        """The groups whose view of a race someone here follows, cards and all."""
        if not self._has_watchers():
            return []
        late = bool(self._spectators.viewers or self._done_racers())
        groups = [self._spectators] * late + [self._casters] * bool(self._casters.viewers)
        return [g for g in groups if views.chances_show(g.view, caster=g is self._casters)]

    def show_chances(self, group: SpectatorGroup, chances: Chances) -> None:
        encoded, group.chances = encode(chances), chances
        group.send(encoded)
        for viewer in self._done_racers() if group is self._spectators else ():
            viewer.write(encoded)

    def dismiss(self, code: int, reason: str) -> None:
        for viewer in [*self.racers.values(), *self._watchers()]:
            self.remove(viewer)
            viewer.socket.close(code, reason)

    def room_for(self, viewer: Viewer) -> RoomView:
        view = self._late if viewer.role == "spectator" else self._live
        room = views.room_view(view, "racer" if viewer.role == "racer" else "spectator")
        return views.watch_only(room, viewer.link or "") if viewer.watch_only else room

    def spectators_room(self) -> RoomView:
        """What a spectator who came now would be sent."""
        self.show_late()
        return views.room_view(replace(self._late, presence=self._presence), "spectator")

    def _has_watchers(self) -> bool:
        """Whether anyone here may be shown a board that is not their own."""
        race = self._live.state.race
        return bool(self.watching) or (race is not None and race.done > 0)

    def _done_racers(self) -> list[Viewer]:
        """Those who follow the spectators' view of the race that they were in."""
        live, late = self._live.state, self._late.state
        if late.room.setup != live.room.setup or late.room.phase != live.room.phase:
            return []
        return [viewer for viewer in self.racers.values() if not live.is_racing(viewer.player)]

    def _show_spectators(self) -> None:
        now, presence = self._now(), self._live.presence
        while True:
            view, late = self._delay.view(presence, now), self._late
            if view.state is not late.state or not view.differs_only_in_state(late):
                self._late = view
                self._spectators.show(view)
            if not self._delay.advance(now):
                break

    def _show_live(self, view: View) -> None:
        before, self._live = self._live, view
        if self._casters.viewers:
            self._casters.show(view)
        if not self.racers:
            return
        asked_ahead = {player: viewer.ahead for player, viewer in self.racers.items()}
        own, progress = views.own_changes(before, view, asked_ahead), views.progress(before, view)
        room = views.room_if_changed(before, view, "racer")
        for player, viewer in self.racers.items():
            others, mine = [each for each in progress if each.player != player], own.get(player)
            if isinstance(mine, Ack):
                viewer.last_ack = mine.race, mine.n
                viewer.send(*others, mine, *room)
            else:
                viewer.send(*others, *room, *([mine] if mine else []))

    def _greet_racer(self, viewer: Viewer, view: View) -> None:
        own = views.own_board(view.state, viewer.player, viewer.ahead)
        others = self._others_boards(viewer)
        viewer.send(views.room_view(view, "racer"), *own, *others, *views.history(view))

    def _others_boards(self, viewer: Viewer) -> list[Message]:
        """A racer who is done sees cards as spectators do, and all of them at the end."""
        state = self._live.state
        view = self._live if state.room.is_revealed else self._late
        if state.is_racing(viewer.player) or view.state.room.setup != state.room.setup:
            return []
        before, viewer.boards_from = viewer.boards_from, view
        if before is view:
            return []
        seat = view.mover_since(before)
        if before and seat is not None and view.state.room.seats[seat].player != viewer.player:
            return views.cards_of_move(before, view, seat)
        boards = [board for board in views.boards(before, view) if board.player != viewer.player]
        return [*boards, *views.story(before, view)]

    def _watchers(self) -> list[Viewer]:
        return [viewer for viewers in self.watching.values() for viewer in viewers]

    def _put_out(self, viewers: Iterable[Viewer | None], message: Left) -> None:
        for viewer in filter(None, viewers):
            self.remove(viewer)
            viewer.send(message)

    def _take_over(self, viewer: Viewer) -> None:
        self.remove(viewer)
        viewer.socket.close(TAKEN_OVER, "A newer connection has this seat.")

    def _group(self, viewer: Viewer) -> SpectatorGroup:
        return self._casters if viewer.role == "caster" else self._spectators
