"""Reading the names that programs and operators rely on: in Python, in `--help` and in metrics."""

import contextlib
import inspect
import io
import re

from prometheus_client.parser import text_string_to_metric_families

from rainbow_race.cli import main
from tests.support.servers import fetch

POSITIONAL = {"POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD"}


def parameters(function):
    """Each parameter's name, kind, and whether it may be left out."""
    return [
        [p.name, p.kind.name, p.default is not p.empty or p.kind.name.startswith("VAR_")]
        for p in inspect.signature(function).parameters.values()
    ]


def broken_calls(old, new):
    """A line for each way in which a call that fitted the old parameters may not fit the new."""
    found = {name: (place, kind, optional) for place, (name, kind, optional) in enumerate(new)}
    for place, (name, kind, optional) in enumerate(old):
        if name not in found:
            yield f"{name} is gone"
            continue
        new_place, new_kind, still_optional = found.pop(name)
        if new_kind not in (kind, "POSITIONAL_OR_KEYWORD"):
            yield f"{name} has become {new_kind}"
        if kind in POSITIONAL and new_place != place:
            yield f"{name} has moved"
        if optional and not still_optional:
            yield f"{name} has lost its default"
    yield from (f"{name} is new and required" for name, (*_, may) in found.items() if not may)


def flags_in(text):
    return sorted(set(re.findall(r"--[a-z][a-z-]*[a-z]|RAINBOW_[A-Z_]+", text)))


def help_of(command):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            status = main([*command.split(), "--help"])
        except SystemExit as stop:
            status = stop.code
    assert not status, command
    return output.getvalue()


async def metrics_of(server):
    """A line for each series: its type, its name and its labels' names."""
    text = (await fetch(server, "/metrics")).body.decode()
    return {
        " ".join([family.type, sample.name, *sorted(sample.labels)])
        for family in text_string_to_metric_families(text)
        for sample in family.samples
        # The library adds these, and only in a server of one process.
        if not sample.name.endswith("_created")
    }
