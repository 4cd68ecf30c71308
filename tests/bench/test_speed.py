"""The speed benchmark's own logic: what it counts, times and judges."""

import asyncio
import subprocess
import time
from collections import deque
from pathlib import Path
from xml.etree import ElementTree

import pytest
from websockets.frames import Frame, Opcode

from bench.speed.dialects import Colyseus, Rainbow, SocketIO
from bench.speed.plan import Load, schedule
from bench.speed.programs import Failed
from bench.speed.racers import Racer, Tally, frames_of, hurry, keep_pace
from bench.speed.report import chart, table
from bench.speed.store import Store
from bench.speed.targets import standings
from bench.speed.trial import check_counts, doubts_about
from bench.speed.wire import Socket, frame
from tests.support.vectors import winning_game


class Recorder(list):
    write = list.append


def offline_racer(dialect):
    socket, tally = Socket(dialect, dialect.faults), Tally(dialect.faults, timed_from=0)
    socket.connection_made(Recorder())
    socket.data_received(b"HTTP/1.1 101 Switching Protocols\r\n\r\n")
    return Racer(socket, "race", frames_of(dialect, ("d",), 4, 300), tally), tally


def from_server(dialect, kind, **fields):
    return Frame(Opcode.BINARY, dialect.wrap(kind, fields)).serialize(mask=False)


@pytest.mark.parametrize("counts", [(9, 8, 9), (9, 9, 8), (9, 9, 10), (9, 8, None), (0, 0, 0)])
def test_a_miscount_fails_the_run(counts):
    check_counts(9, 9, 9)
    check_counts(9, 9, None)
    with pytest.raises(Failed, match=f"{counts[0]} moves were sent"):
        check_counts(*counts)


async def test_latency_runs_from_when_a_move_was_due_and_no_move_waits_for_an_ack():
    dialect = Rainbow()
    racer, tally = offline_racer(dialect)
    now = time.monotonic()
    tally.timed_from = now - 150
    await keep_pace(deque([racer]), [now - 200, now - 100], tally)
    assert len(racer.socket.transport) == 2
    for n in (1, 2):
        racer.socket.data_received(from_server(dialect, "ack", n=n))
    [latency], [lateness] = tally.latencies, tally.lateness
    assert 100 <= lateness <= latency < 200


@pytest.mark.parametrize("dialect", [Rainbow(), Colyseus(), SocketIO()])
def test_prepared_moves_and_their_acks_hold_however_the_bytes_are_cut(dialect):
    racer, tally = offline_racer(dialect)
    for _ in range(300):
        racer.move(0)
    last = dialect.wrap("move", {"race": "race", "n": 300, "move": "d"})
    assert racer.socket.transport[-1] == frame(last)
    stream = b"".join(
        from_server(dialect, kind, n=n, board="x" * n)
        for n in range(1, 301)
        for kind in ("ack", "progress", "board")
    )
    for at in range(0, len(stream), 7):
        racer.socket.data_received(stream[at : at + 7])
    assert (tally.acked, racer.socket.boards, tally.faults) == (300, 300, [])


@pytest.mark.parametrize("kind", ["ack", "error"])
def test_a_skipped_ack_or_a_refusal_is_a_fault(kind):
    dialect = Rainbow()
    racer, tally = offline_racer(dialect)
    racer.move(0)
    racer.move(0)
    racer.socket.data_received(from_server(dialect, kind, n=2))
    assert (tally.acked, len(tally.faults)) == (0, 1)


async def test_the_generator_plays_on_a_real_server_and_its_moves_are_found_in_the_store(
    server, redis_url
):
    dialect, (seed, line) = Rainbow(), winning_game()
    port, tally = int(server.url.rpartition(":")[2]), Tally(dialect.faults)
    host, code = await dialect.create(port, seed)
    sockets = [host, await dialect.join(port, code, "racer")]
    for socket in sockets:
        socket.send("ready", ready=True)
    race = (await asyncio.gather(*(socket.expect("board") for socket in sockets)))[0]["race"]
    frames = frames_of(dialect, tuple(line), len(race), 5)
    await hurry({Racer(socket, race, frames, tally): 5 for socket in sockets})
    for socket in sockets:
        socket.leave()
    store = Store(0, redis_url)
    with store.redis:
        assert tally.sent == tally.acked == store.moves_in("rainbow", code, race) == 10


def test_a_trial_is_doubted_when_the_generator_held_it_back():
    sound = {
        "server_busy": 0.99,
        "other_cores_busy": 0.95,
        "strangers_busy": 0,
        "late_ms": {"p99": 1},
        "unanswered": 0,
    }
    assert doubts_about(Load(rate=0), sound) == []
    assert "bottleneck" in doubts_about(Load(rate=0), sound | {"server_busy": 0.6})[0]
    assert doubts_about(Load(), sound | {"late_ms": {"p99": 50}}) == ["the generator ran late"]


def test_servers_take_turns_and_rows_share_trials():
    assert schedule(["cpu", "onlookers"], ["rainbow", "floor"], 2) == [
        (1, "steady", "rainbow"),
        (1, "steady", "floor"),
        *((1, load, "rainbow") for load in ("spectator", "stopped", "watched")),
        (2, "steady", "floor"),
        (2, "steady", "rainbow"),
        *((2, load, "rainbow") for load in ("spectator", "stopped", "watched")),
    ]


def test_deliveries_are_taken_out_at_what_they_cost_in_a_crowd():
    def trial(load, cost, deliveries):
        figures = {"cpu_us_per_move": cost, "deliveries_per_move": deliveries}
        return {"load": load, "server": "rainbow", **figures}

    trials = [trial("steady", 100, 0), trial("spectator", 130, 1)]
    assert [each.value for each in standings(trials, ["onlookers"])][:2] == [1.3, None]
    trials.append(trial("watched", 50_000, 5_000) | {"cpu_us_per_delivery": 10})
    assert [each.value for each in standings(trials, ["onlookers"])][:2] == [1.3, 1.2]


def test_targets_are_judged_on_medians_and_only_against_peers_that_ran():
    costs = {"rainbow": [90, 100, 900], "colyseus": [200], "floor": [50]}
    trials = [
        {"load": "steady", "server": server, "cpu_us_per_move": cost, "redis_us_per_move": 1}
        for server, each in costs.items()
        for cost in each
    ]
    found = standings(trials, ["cpu"])
    assert [(each.target.against, each.value, each.met) for each in found[:3]] == [
        ("colyseus", 0.5, True),
        ("socketio", None, None),
        ("floor", 2, False),
    ]
    assert table(found).count("MISSED") == 1
    assert "".join(ElementTree.fromstring(chart(found)).itertext()).count("MISSED") == 1


def test_the_colyseus_peer_finds_the_clients_rules():
    """Only `make bench` installs its packages, so nothing else builds it."""
    root = Path(__file__).parents[2]
    bundler = root / "client_js/node_modules/.bin/esbuild"
    peer = root / "bench/speed/peers/colyseus.js"
    command = [bundler, peer, "--bundle", "--packages=external", "--format=esm"]
    assert b"function dealSeed" in subprocess.check_output(command)
