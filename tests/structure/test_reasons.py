"""Every refusal in the source is in the manual under its code, and the manual lists no other."""

import re
from pathlib import Path
from typing import get_args

import rainbow_race
from rainbow_race.connection.address_limits import Action

MANUAL = Path(__file__).parents[2] / "docs/protocol.md"


def test_the_manual_lists_exactly_the_reasons_that_are_given():
    source = "".join(path.read_text() for path in Path(rainbow_race.__file__).parent.rglob("*.py"))
    given = set(re.findall(r'(?:Refusal|__init__)\(\s*"(\w+)",\s*"(\w+)"', source))
    given |= {("too_fast", f"too_many_{action}") for action in get_args(Action)}
    table = MANUAL.read_text().partition("`reason` is one of")[2].partition("\n\n")[0]
    rows = re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", table, re.MULTILINE)
    listed = {(code, word) for code, cell in rows for word in re.findall(r"(?<!for )`(\w+)`", cell)}
    assert listed == given
