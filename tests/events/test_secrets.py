"""Until a round is over, no heat gives its deal away."""

from tests.events.steps import SEED, dealt, latest, line_to, run_to
from tests.support.servers import fetch
from tests.support.waiting import until


async def one_heat_ends(crowd):
    """Returns the racers of the heat that has ended, and those of the one that has not."""
    rooms = await crowd.start()
    ended = [racer for racer in crowd.entrants if racer.room["code"] == rooms[0]["code"]]
    for racer in ended:
        await run_to(racer, 52 if racer is ended[0] else 2)
    await ended[1].expect("room", phase="over")
    return ended, [racer for racer in crowd.entrants if racer not in ended]


def others_boards(guest):
    return [board for board in guest.all("board") if board["player"] != guest.player]


async def test_a_heat_that_has_ended_stays_sealed_until_its_round_has(event, server):
    crowd = await event(9, rounds=2, seeds=[SEED, "the-second-seed"])
    ended, racing = await one_heat_ends(crowd)
    done, race, code = ended[1], ended[1].room["race"], ended[1].room["code"]
    watcher, caster = await crowd.join(), await crowd.join(key=crowd.keys["caster"])
    await watcher.ask("join", room=code, role="spectator")
    await caster.ask("join", room=code, role="spectator", key=crowd.keys["caster"])
    assert len(others_boards(caster)) == len(ended)

    everyone = [crowd.organiser, watcher, caster, *crowd.entrants]
    paths = [f"/api/events/{crowd.code}{end}" for end in ("", ".csv")]
    paths += [f"/api/players/{done.player}", "/api/tv", "/api/rooms", f"/api/races/{race}"]
    served = [(await fetch(server, path)).body for path in paths]
    assert SEED not in str([served, [each.received for each in everyone]])
    assert not others_boards(done) + others_boards(watcher) + done.all("chances")
    for path in (race, f"{race}/analysis"):
        assert (await fetch(server, f"/api/races/{path}")).status == 404
    stranger = await crowd.connect()
    assert (await stranger.refused("challenge", race=race))["reason"] == "no_such_record"

    for racer in racing:
        await run_to(racer, None)
    await crowd.round_over()
    assert (await fetch(server, f"/api/races/{race}")).json()["seed"] == SEED
    [recent] = (await fetch(server, f"/api/players/{done.player}")).json()["recent"]
    assert (recent["kind"], recent["rating_change"]) == ("event", None)
    assert recent["revealed_at"] <= await done.now()
    for viewer in (done, watcher):
        await viewer.expect("room", seed=SEED, revealed_at=None)
        await until(lambda viewer=viewer: others_boards(viewer))
    await until(lambda: latest(watcher)["phase"] == "break")
    assert "the-second-seed" not in str([each.received for each in everyone])


async def test_delayed_boards_stay_late_for_those_who_are_done(event, clock, server):
    crowd = await event(9, rounds=1, boards="delayed")
    watcher, caster = await crowd.join(), await crowd.join(key=crowd.keys["caster"])
    ended, racing = await one_heat_ends(crowd)
    await caster.expect("event_progress", finished=1, delay=0)
    await racing[0].expect("event_progress", finished=1)
    assert not others_boards(ended[1])
    assert (await watcher.expect("event_progress", delay=30_000))["featured"]
    assert not any(progress["field"] for progress in watcher.all("event_progress"))
    clock.advance(31_000)
    await watcher.expect("event_progress", finished=1)
    await ended[1].expect("board", player=ended[0].player)

    await racing[0].play(*line_to(3))
    await crowd.organise("end_round", round=1)
    await crowd.round_over()
    record = f"/api/races/{racing[0].room['race']}"
    assert (await fetch(server, record)).status == 404
    clock.advance(31_000)
    assert (await fetch(server, record)).status == 200


async def test_someone_who_watches_another_heat_is_still_put_in_their_next(event):
    crowd = await event(9, rounds=2, boards="live")
    ended, racing = await one_heat_ends(crowd)
    await ended[1].ask("join", room=racing[0].room["code"], role="spectator")
    await ended[1].expect("board", player=racing[0].player)
    await crowd.organise("end_round", round=1)
    await crowd.round_over()
    await crowd.organise("start_event")
    assert (await dealt(ended[1]))["role"] == "racer"
    assert not latest(ended[1])["you"]["away"]
