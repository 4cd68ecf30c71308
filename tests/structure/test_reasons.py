"""Every refusal in the source is in the manual and in the client's messages, and no other is."""

import json
import re
from pathlib import Path
from typing import get_args

import rainbow_race
from rainbow_race.connection.address_limits import Action

MANUAL = Path(__file__).parents[2] / "docs/protocol.md"
MESSAGES = Path(__file__).parents[2] / "client_js/src/text/languages/en/refusals.json"


def given_reasons():
    source = "".join(path.read_text() for path in Path(rainbow_race.__file__).parent.rglob("*.py"))
    given = set(re.findall(r'(?:Refusal|__init__)\(\s*"(\w+)",\s*"(\w+)"', source))
    return given | {("too_fast", f"too_many_{action}") for action in get_args(Action)}


def test_the_manual_lists_exactly_the_reasons_that_are_given():
    table = MANUAL.read_text().partition("`reason` is one of")[2].partition("\n\n")[0]
    rows = re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", table, re.MULTILINE)
    listed = {(code, word) for code, cell in rows for word in re.findall(r"(?<!for )`(\w+)`", cell)}
    assert listed == given_reasons()


def test_the_client_has_a_message_for_exactly_the_reasons_that_are_given():
    assert set(json.loads(MESSAGES.read_text())) == {reason for _, reason in given_reasons()}
