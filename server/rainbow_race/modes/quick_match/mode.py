"""Seeking a quick match, and the rules of the room that it leads to."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from ...connection.dispatch import handler
from ...connection.user import User
from ...players.profile import read_profile
from ...protocol.errors import Refusal
from ...protocol.messages import Left, Message
from ...protocol.requests import Seek
from ...rooms import lobby
from ...rooms.room import UNNAMED, Player, RaceSetup, Room, Seat
from ...rooms.state import State
from ...store import players
from ...store.client import Store
from ..base import Mode, Parts
from . import penalty, queue
from .matchmaker import Matchmaker, Seeker, Settled
from .pairing import KIND, Ticket


class Seeking(Message, tag="seeking"):
    since: int


class QuickMatch(Mode):
    kind = KIND
    # A host could watch the opponent through the caster's link.
    has_host = configurable = False
    rated = needs_first_move = True

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._matchmaker = Matchmaker(parts.store, parts.writer, parts.dealer)
        self._tickets: dict[User, Ticket] = {}

    @handler
    async def seek(self, user: User, request: Seek) -> None:
        player = await self.opener.admit(user, request.password)
        if user not in self._tickets:
            found: Seat | Ticket | str = await self._seat_for(player)
            if isinstance(found, Seat):
                await user.leave()
                found = await self._join_queue(found, user.address)
            if isinstance(found, str):
                return await user.enter(found)
            self._tickets[user], user.stop_waiting = found, partial(self._cancel, user)
            seeker = Seeker(user.address, partial(self._settled, user, found))
            self._matchmaker.follow(found, seeker)
        return user.send(Seeking(self._tickets[user].since))

    def after_race(self, lobby: Room, setup: RaceSetup) -> Room:
        """A quick match is one race. After it, its players have an ordinary, unrated room."""
        host, settings = lobby.seats[0].player if lobby.seats else None, lobby.settings
        return replace(lobby, kind="plain", host=host, settings=replace(settings, public=False))

    async def on_cancel(self, countdown: Room, lobby: Room) -> None:
        assert countdown.setup
        if lobby.closed:
            return
        race, now = countdown.setup.id, self.store.now()
        for player in set(countdown.people()) - set(lobby.people()):
            await penalty.impose(self.store, player, race, now, in_countdown=True)

    async def on_result(self, state: State) -> None:
        assert state.room.setup
        race, ended = state.room.setup.id, state.ends_at() or 0
        for player in state.room.people():
            if (run := state.run_of(player)) and not run.n and not state.room.closed:
                await penalty.impose(self.store, player, race, ended, in_countdown=False)

    async def run(self) -> None:
        await self._matchmaker.run()

    @classmethod
    async def forget(cls, store: Store, player: str) -> None:
        await store.call("HDEL", queue.SEEKERS, player)

    async def _seat_for(self, player: Player) -> Seat | str:
        """The seat to queue with; or, for a player who is in a match already, that room's code.

        It changes nothing. Raises Refusal if they must wait before seeking.
        """
        profile, timings = read_profile(await players.account(self.store, player.id)), self.timings
        may_seek_at, left_countdown = profile.may_seek_at, profile.left_countdown
        state = await self._match_at(await queue.place_of(self.store, player.id))
        if state and state.room.setup and state.index(player.id) is not None:
            run = state.run_of(player.id)
            if run is None or (state.is_racing(player.id) and state.room.seat(player.id)):
                return state.room.code
            if not run.n:
                # They have walked out, and the match is yet to be called off.
                may_seek_at = state.room.setup.starts_at + timings.first_move + timings.seek_penalty
                left_countdown = False
        if (wait := may_seek_at - self.store.now()) > 0:
            again = f"You can seek again in {-(-wait // 1000)} s."
            if left_countdown:
                sentence = f"You left your last matches as they were starting. {again}"
                raise Refusal("not_allowed", "left_countdown", sentence, wait_ms=wait)
            sentence = f"You made no move in your last match. {again}"
            raise Refusal("not_allowed", "must_wait", sentence, wait_ms=wait)
        seat = Seat(player.id, UNNAMED, player.bot, ready=True)
        return replace(seat, rating=profile.rating, skill=profile.skill)

    async def _join_queue(self, seat: Seat, address: str) -> Ticket | str:
        """A ticket; or a room's code, if another of the player's tickets was paired just now."""
        while True:
            place = await queue.place_of(self.store, seat.player)
            state = await self._match_at(place)
            if state and state.room.phase == "countdown":
                return state.room.code
            ticket = Ticket.new(seat, self.store.now())
            if await self._matchmaker.join(ticket, address, instead_of=place):
                return ticket

    async def _match_at(self, place: queue.Place) -> State | None:
        """The state of the room that the place led to, if a quick match is still on in it."""
        state = await self.registry.state_of(place.room) if place.room else None
        return state if state and state.rules is self and not state.room.between_races else None

    def _settled(self, user: User, ticket: Ticket, outcome: Settled) -> None:
        if user.between_requests:
            user.between_requests(Seek(), partial(self._end_search, user, ticket, outcome))

    async def _end_search(self, user: User, ticket: Ticket, outcome: Settled) -> None:
        if self._tickets.get(user) is not ticket:
            return
        user.stop_waiting = None
        if isinstance(outcome, Refusal):
            await self._cancel(user)
            raise outcome.copy()
        del self._tickets[user]
        if outcome is None:
            user.send(Left("replaced"))
        else:
            await user.enter(outcome)

    async def _cancel(self, user: User) -> None:
        """If a pairing came first, its countdown is called off. In an outage the ticket lapses."""
        with suppress(Refusal):
            if code := await self._matchmaker.withdraw(self._tickets.pop(user)):
                with self.registry.open(code) as room:
                    await room.change(lambda now: lobby.leave(now, user.id))
