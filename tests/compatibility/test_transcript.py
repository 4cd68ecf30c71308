"""A program written against a frozen release gets the answers that it got then."""

import json

import pytest

from tests.compatibility.frozen import RELEASES, each_release, read
from tests.compatibility.transcript import Replay, stage_for

REQUESTS = {"hello", "rename", "create", "join", "seek", "daily", "challenge", "ready", "move"}
REQUESTS |= {"stop", "hint", "rematch", "leave", "react", "forget", "ping", "configure", "start"}
REQUESTS |= {"add_bot", "remove", "caster"}
MESSAGES = {"welcome", "seeking", "reaction", "room", "board", "ack", "progress", "history"}
MESSAGES |= {"stuck", "hint", "left", "error", "pong", "caster", "forgotten"}
# `unavailable` needs a store that fails, which tests/faults has.
ERRORS = {"bad_message", "no_such_room", "room_full", "not_allowed", "not_racing", "too_fast"}
ERRORS |= {"illegal_move", "out_of_order"}
KINDS = {"plain", "match", "daily", "ghost"}

SCENES = [
    pytest.param(release, name, id=f"{release.name}-{name}")
    for release in RELEASES
    for name in read(release, "transcript")["scenes"]
]


def as_dealt_today(release, name, steps):
    """A quick match had a `medium` deal in release 0.1. Nothing else in these scenes has one."""
    if release.name != "d7d0d63" or name not in ("quick_match", "called_off"):
        return steps
    return json.loads(json.dumps(steps).replace('"difficulty": "medium"', '"difficulty": "tricky"'))


def test_a_release_is_frozen():
    assert RELEASES


@each_release
def test_the_transcript_covers_every_request_message_and_kind(release):
    steps = [s for scene in read(release, "transcript")["scenes"].values() for s in scene["steps"]]
    got = [step["gets"] for step in steps if "awaits" in step]
    assert len(REQUESTS) == 21
    assert {step["sends"]["type"] for step in steps if "sends" in step} >= REQUESTS
    assert {message["type"] for message in got} >= MESSAGES
    assert {message["code"] for message in got if message["type"] == "error"} >= ERRORS
    for phase in ("countdown", "racing", "over"):
        assert {message["kind"] for message in got if message.get("phase") == phase} >= KINDS


@pytest.mark.parametrize(("release", "name"), SCENES)
async def test_a_scene_gets_the_same_answers(release, name):
    transcript = read(release, "transcript")
    scene = transcript["scenes"][name]
    async with stage_for(transcript["deal"], scene["settings"]) as stage:
        replay = Replay(stage)
        for number, step in enumerate(as_dealt_today(release, name, scene["steps"])):
            try:
                await replay.take(step)
            except AssertionError as fault:
                before = str(scene["steps"][number - 1])[:200]
                fault.add_note(f"At step {number}: {str(step)[:200]}\nAfter: {before}")
                raise
