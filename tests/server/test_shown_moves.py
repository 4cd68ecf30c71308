"""A move is shown by a shorter way than other entries, and everyone must be sent the same."""

from itertools import count

import msgpack
import pytest
from msgspec.structs import replace

from rainbow_race.config import Timings
from rainbow_race.live.audience import Audience, Viewer
from rainbow_race.rooms import views
from rainbow_race.rooms.room import Deal, RaceSetup, Room, Seat, Step
from rainbow_race.rooms.rules import Rules
from rainbow_race.rooms.settings import StoredSettings
from rainbow_race.rooms.state import fold_room, fold_step
from tests.support.vectors import winning_game

SEED, WIN = winning_game()
RACERS = ("ada", "ben", "cy")
MS_APART = 150


class Recorder(list):
    def send(self, *encoded):
        self.extend(map(msgpack.unpackb, encoded))


def steps():
    """Cy stops early, Ada goes on to win, and Ben restarts and plays on after that."""
    runs = (WIN, [*WIN[:20], "restart", *WIN[:-1]], [*WIN[:10], "stop"])
    for n in range(len(runs[1])):
        yield from (Step(seat, run[n]) for seat, run in enumerate(runs) if n < len(run))


def play(boards):
    """What each viewer is sent, and how many steps did not take the shorter way."""
    now, longer = 0, 0
    modes = {"plain": Rules(Timings(delay=3_000))}
    room = Room("CODE", StoredSettings(seats=3, boards=boards), "key", phase="racing")
    seats, setup = tuple(Seat(name, name) for name in RACERS), RaceSetup("race", Deal(SEED), 0)
    state = fold_room(None, "0-0", replace(room, seats=seats, setup=setup), modes)
    audience = Audience(lambda: now)
    audience.reset(state, views.Delay(state))
    roles = dict.fromkeys(RACERS, "racer") | {"dee": "spectator", "eve": "caster"}
    sent = {name: Recorder() for name in roles}
    for name, role in roles.items():
        audience.add(Viewer(name, role, sent[name], ahead=True))
    for now, step in zip(count(MS_APART, MS_APART), steps()):
        audience.show_late()
        state = fold_step(state, f"{now}-0", step)
        if not audience.show_move(state):
            audience.show(state)
            longer += 1
    return sent, longer


@pytest.mark.parametrize("boards", ["live", "delayed", "hidden"])
def test_moves_take_the_shorter_way_whoever_watches_or_is_done(boards, monkeypatch):
    sent, longer = play(boards)
    # The stop, the win, and the first step to be held back.
    assert longer == 2 + (boards == "delayed")
    assert {"room", "progress", "board", "story"} <= {each["type"] for each in sent["eve"]}

    monkeypatch.setattr(views, "mover", lambda *_: None)
    assert play(boards) == (sent, len(list(steps())))
