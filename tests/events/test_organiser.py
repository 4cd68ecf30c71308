"""The organiser's powers, names, and the export."""

import csv
import io

from rainbow_race.rooms.verify import read_record, verify
from tests.events.steps import dealt, latest, line_to, run_to
from tests.support.servers import fetch
from tests.support.waiting import until


async def test_only_organisers_have_the_powers_and_the_keys(event, server):
    crowd = await event(2)
    ada, stranger = crowd.entrants[0], await crowd.connect()
    requests = {
        **{kind: {} for kind in ("start_event", "close_entry", "pause_event", "end_event")},
        "renew_event_keys": {},
        "end_round": {"round": 1},
        "configure_event": {"settings": {}},
        "rename_entrant": {"player": ada.player, "name": "Ann"},
        "remove_entrant": {"player": ada.player},
    }
    for kind, fields in requests.items():
        assert (await ada.refused(kind, **fields))["reason"] == "not_organiser"
        assert (await stranger.refused(kind, **fields))["reason"] == "not_in_event"
    caster = await crowd.join(key=crowd.keys["caster"])
    assert latest(ada)["keys"] is latest(caster)["keys"] is None
    for key in ("wrong", "ü", crowd.keys["export"]):
        error = await stranger.refused("join_event", event=crowd.code, key=key)
        assert error["reason"] == "wrong_key"

    second = await crowd.join(key=crowd.keys["organiser"])
    assert latest(second)["keys"] == crowd.keys
    await second.ask("close_entry")
    await crowd.organiser.expect("event", closed=True, organiser=crowd.organiser.player)

    renewed = (await crowd.organise("renew_event_keys"))["keys"]
    assert not set(renewed.values()) & set(crowd.keys.values())
    assert (await second.refused("start_event"))["reason"] == "not_organiser"
    await caster.expect("left", reason="key_changed")
    old_export = await fetch(server, f"/api/events/{crowd.code}?key={crowd.keys['export']}")
    assert old_export.status == 403


async def test_a_start_needs_two_and_is_safe_to_send_twice(event):
    crowd = await event(1)
    assert (await crowd.organiser.refused("start_event"))["reason"] == "too_few_entrants"
    await crowd.enter()
    await crowd.start()
    assert (await crowd.organiser.refused("start_event"))["reason"] == "round_on"
    error = await crowd.organiser.refused("configure_event", settings={"rounds": 1})
    assert error["reason"] == "event_begun"
    await crowd.organise("end_round", round=1)
    await crowd.round_over()
    assert (await crowd.organise("start_event", round=1))["phase"] == "break"
    assert (await crowd.organise("start_event", round=2))["phase"] == "round"
    await crowd.organise("end_round", round=1)
    await dealt(crowd.entrants[0])
    await crowd.entrants[0].play("d")


async def test_closed_entry_still_lets_entrants_back(event):
    crowd = await event(1)
    await crowd.organise("close_entry")
    late = await crowd.connect()
    assert (await late.refused("join_event", event=crowd.code))["reason"] == "entry_closed"
    assert latest(await crowd.join(role="racer", token=crowd.entrants[0].token))["you"]
    await crowd.organise("close_entry", closed=False)
    assert latest(await crowd.enter())["entrants"] == 2


async def test_a_pause_holds_the_next_round(event, clock):
    crowd = await event(2, break_seconds=100)
    await crowd.start()
    await crowd.organise("pause_event")
    await crowd.organise("end_round", round=1)
    assert (await crowd.round_over())["next_at"] is None
    clock.advance(200_000)
    now = await crowd.organiser.now()
    resumed = await crowd.organise("pause_event", paused=False)
    assert (resumed["phase"], resumed["next_at"] > now + 99_000) == ("break", True)
    await crowd.organiser.skip_past(clock, resumed["next_at"])
    await crowd.organiser.expect("event", round=2)


async def test_ending_early_counts_the_round_that_is_on(event, server):
    crowd = await event(3)
    ada, ben, absent = crowd.entrants
    await absent.close()
    [room, _] = await crowd.start([ada, ben])
    await ada.play(*line_to(2))
    await ben.play(*line_to(4))
    await crowd.organise("end_event")
    assert (await crowd.round_over())["phase"] == "over"
    assert await crowd.standings(server, "points") == [(2,), (1,), (0,)]
    verify(read_record((await fetch(server, f"/api/races/{room['race']}")).body))
    assert (await crowd.organiser.refused("start_event"))["reason"] == "event_over"
    assert latest(await crowd.enter())["you"] is None


async def names_in_record(server, race):
    return {r["name"] for r in (await fetch(server, f"/api/races/{race}")).json()["racers"]}


async def test_a_rename_reaches_the_heat_the_standings_and_old_records(event, server):
    crowd = await event(2)
    rude, other = crowd.entrants
    await crowd.race(2, 3)
    first = rude.room["race"]
    await crowd.start()
    await crowd.organise("rename_entrant", player=rude.player, name="  Ann ")
    await rude.ask("rename", name="Ruder")
    await until(lambda: other.seat(rude)["name"] == "Ann")
    await crowd.organise("end_round", round=2)
    await crowd.round_over()
    assert await crowd.standings(server, "name") == [("Racer 1",), ("Ann",)]
    for race in (first, rude.room["race"]):
        assert await names_in_record(server, race) == {"Ann", "Racer 1"}
    await crowd.organise("rename_entrant", player=rude.player, name="")
    assert await crowd.standings(server, "name") == [("Racer 1",), ("Ruder",)]
    assert await names_in_record(server, first) == {"Ruder", "Racer 1"}
    error = await crowd.organiser.refused("rename_entrant", player="nobody", name="Ann")
    assert error["reason"] == "no_such_person"


async def test_someone_who_is_removed_is_out_for_good_and_keeps_nobody_waiting(event, server):
    crowd = await event(3)
    cheat, ben, cy = crowd.entrants
    await crowd.race(52, 3, 2)
    await crowd.start()
    await cheat.play(*line_to(9))
    for _ in range(2):
        await crowd.organise("remove_entrant", player=cheat.player)
    await cheat.expect("left", reason="removed")
    assert (await cheat.refused("join_event", event=crowd.code))["reason"] == "removed"
    assert (await cheat.refused("join", room=ben.room["code"]))["reason"] == "removed"
    await run_to(ben, 3)
    await run_to(cy, 2)
    after = await crowd.round_over()
    assert [(row["name"], row["points"]) for row in after["table"]] == [
        ("Racer 1", 4),
        ("Racer 2", 2),
    ]
    assert after["table"][0]["rounds"][0]["place"] == 1
    for run in after["table"][0]["rounds"]:
        assert "Racer 0" not in await names_in_record(server, run["race"])


async def test_a_deleted_entrant_loses_every_name_and_the_others_keep_their_points(
    event, server, store
):
    crowd = await event(3)
    ada, ben, never_raced = crowd.entrants
    await crowd.organise("rename_entrant", player=ada.player, name="Ada Lovelace")
    await crowd.race(2, 3, None)
    for each in (ada, never_raced):
        await each.send("forget")
        await each.expect("forgotten")
    assert await crowd.standings(server, "player", "name", "points") == [
        (ben.player, "Racer 1", 2),
        ("anonymous1", "Anonymous", 1),
    ]
    assert await names_in_record(server, ben.room["race"]) == {
        "Racer 1",
        "Anonymous",
        "Anonymous (2)",
    }
    assert "Lovelace" not in str(await store.redis.hgetall(f"rr1:event:{{{crowd.code}}}:details"))
    [room] = await crowd.start([ben])
    assert len(room["seats"]) == 1


async def test_made_up_names_are_all_that_is_shown_but_for_the_export(event, server):
    crowd = await event(9, made_up_names=True, rounds=1)
    watcher = await crowd.join()
    await crowd.race(*[2] * 9)
    await watcher.expect("event", phase="over")
    path, race = f"/api/events/{crowd.code}", crowd.entrants[0].room["race"]
    public = [(await fetch(server, p)).body for p in (path, f"{path}.csv", f"/api/races/{race}")]
    sent = [m for each in (watcher, *crowd.entrants) for m in each.received[1:]]
    assert "Racer" not in str([public, sent])
    rows = (await fetch(server, f"{path}?key={crowd.keys['export']}")).json()["standings"]
    assert [row["own_name"] for row in rows] == [f"Racer {number}" for number in range(9)]
    assert [row["name"] for row in rows] == [racer.seat()["name"] for racer in crowd.entrants]
    assert len({row["name"] for row in rows}) == 9
    export = (await fetch(server, f"{path}.csv?key={crowd.keys['export']}")).body.decode()
    assert f",{rows[0]['name']},Racer 0," in export


async def test_the_spreadsheet_keeps_names_that_look_like_dates_or_numbers(event, server):
    changed, kept = ["007", "1/2", "3-4", "1.10", "202600000123"], ["12", "4 Aces"]
    crowd = await event()
    for name in changed + kept:
        await crowd.enter(name)
    text = (await fetch(server, f"/api/events/{crowd.code}.csv")).body.decode("utf-8-sig")
    names = [row["name"] for row in csv.DictReader(io.StringIO(text, newline=""))]
    assert names == [f"'{name}" for name in changed] + kept


async def test_the_spreadsheet_keeps_every_name_as_text(event, server):
    names = ["=1+1", "+1", "-2", "@SUM(A1)", "\uff1d1", 'O"Neil, Jo', "山田 太郎", "ليلى", "Zoë"]
    crowd = await event(rounds=1)
    for name in names:
        await crowd.enter(name)
    await crowd.race(52, *[2] * 7, None)
    answer = await fetch(server, f"/api/events/{crowd.code}.csv")
    assert answer.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert answer.headers["Content-Disposition"].endswith(f'{crowd.code}.csv"')
    assert answer.body.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(answer.body.decode("utf-8-sig"), newline="")))
    assert [row["name"] for row in rows] == [f"'{name}" for name in names[:5]] + names[5:]
    assert [(r["place"], r["points"], r["round_1_best"]) for r in (rows[0], rows[-1])] == [
        ("1", "8", "52"),
        ("9", "0", ""),
    ]
    assert int(rows[0]["round_1_time_ms"]) > 0
