"""Requests that are made from within a room."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..live.membership import Member
from ..live.moves import Moves
from ..protocol import requests
from ..protocol.errors import Refusal
from ..protocol.messages import Reacted, SuggestedMove
from ..rooms import bot_rules, lobby
from ..rooms.room import Room
from ..rooms.rules import Rules
from ..solving.process import SearchProcess
from ..store import notices
from ..store.client import Store
from .dispatch import handler
from .user import User


class RoomRequests:
    def __init__(self, store: Store, moves: Moves, hints: SearchProcess) -> None:
        self._store, self._moves, self._hints = store, moves, hints

    @handler
    async def configure(self, user: User, request: requests.Configure) -> None:
        await change_room(
            user, lambda r, rules: lobby.configure(r, rules, user.id, request.settings)
        )

    @handler
    async def ready(self, user: User, request: requests.Ready) -> None:
        await change_room(user, lambda room, _: lobby.set_ready(room, user.id, ready=request.ready))

    @handler
    async def start(self, user: User, request: requests.Start) -> None:
        await change_room(user, lambda room, _: lobby.start(room, user.id))

    @handler
    async def add_bot(self, user: User, request: requests.AddBot) -> None:
        bot = f"bot{secrets.token_hex(6)}"
        await change_room(
            user, lambda r, rules: lobby.add_bot(r, rules, user.id, bot, request.level)
        )

    @handler
    async def stop(self, user: User, request: requests.Stop) -> None:
        with _answered_with_room(user) as (room, viewer):
            await self._moves.stop(room.replica, viewer, request.race)

    @handler
    async def rematch(self, user: User, request: requests.Rematch) -> None:
        with _answered_with_room(user) as (room, viewer):
            lobby.require_next_race(room.state.room)
            stopped = viewer.role == "racer" and await self._moves.stop(room.replica, viewer)
            await room.change(lambda now: lobby.rematch(now, user.id, mid_race=stopped))

    @handler
    async def skip(self, user: User, request: requests.Skip) -> None:
        with _answered_with_room(user) as (room, viewer):
            await room.replica.sync()
            stored = room.state.room
            if viewer.role != "racer" and stored.host != user.id:
                raise Refusal("not_allowed", "not_seated", "Only those with a seat can do that.")
            if stored.phase == "racing" and stored.setup and stored.setup.id == request.race:
                if not bot_rules.only_bots_race(room.state):
                    raise Refusal("not_allowed", "race_on", "Someone is still racing.")
                await room.play_out()

    @handler
    async def move(self, user: User, request: requests.Move) -> None:
        """From outside any room. The session hands every other move straight to `Moves`."""
        ack = await self._moves.ack_from_record(user.id, request, user.ahead)
        if ack is None:
            raise Refusal("not_racing", "not_in_room", "Join the room before you move.")
        user.send(ack)

    @handler
    async def hint(self, user: User, request: requests.Hint) -> None:
        room = user.require_room().room
        state, setup, run = room.state, room.state.room.setup, room.state.run_of(user.id)
        if state.room.settings.seats != 1 or not state.rules.allows_hints:
            raise Refusal("not_allowed", "no_hints", "Hints are for practice rooms only.")
        if not (setup and run and state.is_racing(user.id) and request.race in (None, setup.id)):
            raise Refusal("not_racing", "no_game", "There is no game of yours to give a hint for.")
        move = await self._hints.ask_about(user.visitor, "advise", state, 0)

        def is_first_help() -> bool:
            # Moves have gone on meanwhile. A hint that comes after the last of them was no help.
            now = room.state
            return (
                now.room.setup == setup and now.is_racing(user.id) and not now.room.seats[0].hinted
            )

        if is_first_help():
            await room.change(lambda now: lobby.note_hint(now, user.id) if is_first_help() else now)
        user.send(SuggestedMove(setup.id, run.n, move))

    @handler
    async def react(self, user: User, request: requests.React) -> None:
        room, viewer = user.require_room()
        if viewer.role != "racer":
            raise Refusal("not_allowed", "not_seated", "Only those with a seat can react.")
        if not await notices.react(self._store, room.code, user.id, request.reaction):
            raise Refusal("too_fast", "too_many_reactions", "Wait a moment before you react again.")
        room.audience.announce(Reacted(user.id, request.reaction))


async def change_room(user: User, edit: Callable[[Room, Rules], Room]) -> None:
    with _answered_with_room(user) as (room, _):
        await room.change(lambda now: edit(now, room.state.rules))


@contextmanager
def _answered_with_room(user: User) -> Iterator[Member]:
    """A change reaches the user as it does everyone. A request that made none gets `room` too."""
    room, viewer = member = user.require_room()
    before = room.audience.room_for(viewer)
    yield member
    if viewer.present and room.audience.room_for(viewer) == before:
        user.send(before)
