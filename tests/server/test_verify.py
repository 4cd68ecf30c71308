import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rainbow_race.cli import main
from rainbow_race.rooms.verify import BadRecord, read_record, verify
from tests.protocol.test_readers import values
from tests.support.servers import fetch
from tests.support.vectors import winning_game
from tests.support.wire import start_race

SEED, WIN = winning_game()
RECORD = (Path(__file__).parents[1] / "fixtures" / "duel.json").read_text()


def altered(path, value):
    record = place = json.loads(RECORD)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    return json.dumps(record).encode()


async def test_a_served_record_verifies_from_the_command_line(server, ada, ben, tmp_path, capsys):
    await start_race(ada, ben, seed=SEED)
    await ben.play(*WIN[:30], "restart")
    await ada.play(*WIN)
    await ben.send("leave")
    room = await ada.expect("room", phase="over")
    (tmp_path / "r.json").write_bytes((await fetch(server, f"/api/races/{room['race']}")).body)
    assert main(["verify", str(tmp_path / "r.json")]) == 0
    assert "1. 'Ada': finished" in capsys.readouterr().out
    (tmp_path / "r.json").write_bytes(altered(["seed"], "another"))
    assert main(["verify", str(tmp_path / "r.json")]) == 1
    assert "commitment" in capsys.readouterr().err
    assert main(["verify", str(tmp_path / "missing.json")]) == 1


@pytest.mark.parametrize("wrapping", ["%s", "```json\r\n%s\r\n```\r\n", " ```%s```"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_record_is_read_as_people_pass_it_on(encoding, wrapping):
    record = json.loads(RECORD, parse_int=float) | {"comment": "from a friend"}
    record["commitment"] = record["commitment"].upper()
    for step in record["racers"][0]["moves"]:
        step[1] = f" {step[1].upper()}"
    record["racers"][0]["name"] = name = "Zoë `json` {李}"
    text = json.dumps(record, indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    read = read_record((wrapping % text).encode(encoding))
    assert read.racers[0].name == name
    assert verify(read).runs[0].game.won


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        (["format"], 2, "format:"),
        (["commitment"], "00", "commitment:"),
        (["variant"], "canfield", "variant:"),
        (["settings", "seconds"], 1, "settings:"),
        (["settings", "undo"], False, "without undo"),
        (["racers", 0, "moves", 4, 1], "t1>t1", r"Move 5 of racers\[0\]"),
        (["racers", 0, "moves", 4, 1], "stop", "Move 6 .* already stopped"),
        (["racers", 0, "moves", 4, 0], 0, "Move 5 .* before"),
        (["racers", 1, "moves", -1, 0], 10**7, "after time was up"),
        (["racers", 0, "moves", 4], "d", r"racers\[0\].moves\[4\]"),
        (["racers", 1, "place"], 1, r"racers\[1\].place"),
        (["winner"], None, "winner:"),
        (["ended_ms"], 5, "ended_ms:"),
        (["order"], [], "order:"),
        (["order", 0], -1, r"order\[0\]"),
        (["solution"], ["d"], "solution: it does not win"),
    ],
)
def test_the_first_fault_is_named(path, value, fault):
    with pytest.raises(BadRecord, match=fault):
        verify(read_record(altered(path, value)))


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    st.sampled_from(sorted(json.loads(RECORD))), values, st.integers(0, len(RECORD)), st.binary()
)
def test_any_damage_is_a_bad_record_or_no_harm(field, value, cut, noise):
    swapped = json.dumps(json.loads(RECORD) | {field: value}, default=bytes.hex).encode()
    for data in (swapped, RECORD.encode()[:cut] + noise, b"[" * cut):
        try:
            race = verify(read_record(data))
        except BadRecord:
            continue
        assert race.runs[0].game.won


def test_a_file_past_the_limit_is_refused_for_its_size(tmp_path, capsys):
    file, limit = tmp_path / "record.json", 16 * 1024 * 1024
    file.write_bytes(json.dumps(json.loads(RECORD)).encode().ljust(limit))
    assert main(["verify", str(file)]) == 0
    with file.open("ab") as longer:
        longer.write(b" ")
    assert main(["verify", str(file)]) == 1
    assert "over 16 MiB" in capsys.readouterr().err
