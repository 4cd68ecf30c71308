"""A frozen release's public names, flags and metrics are all still there."""

import contextlib
import inspect
import pkgutil
import subprocess
import sys
from pathlib import Path

from rainbow_race.client import Racer
from tests.compatibility.frozen import each_release, read
from tests.compatibility.names import broken_calls, flags_in, help_of, metrics_of, parameters
from tests.support.waiting import until


def faults_of(path, was):
    try:
        thing = pkgutil.resolve_name(path)
    except (ImportError, AttributeError):
        yield "is gone"
        return
    if "parameters" in was:
        yield from broken_calls(was["parameters"], parameters(thing))
        if inspect.iscoroutinefunction(thing) != was["async"]:
            yield "has gained or lost `async`"
    yield from (
        f"has lost {key}" for key in was.get("keys", ()) if key not in thing.__annotations__
    )
    for base in was.get("bases", ()):
        if base not in [each.__name__ for each in thing.__mro__]:
            yield f"is no longer a {base}"


@each_release
def test_python_names_are_there_and_take_the_same_calls(release):
    names = read(release, "names")["python"]
    assert [f"{path}: {f}" for path, was in names.items() for f in faults_of(path, was)] == []


async def test_a_racer_has_its_attributes(server, guest):
    code = (await (await guest(server)).ask("create"))["code"]
    async with Racer.join(f"{server.url}/r/{code}", "Program") as racer:
        assert (racer.room["code"], racer.seat["player"], racer.moves) == (code, racer.player, [])


@each_release
def test_each_command_has_its_flags_and_their_variables(release):
    for command, flags in read(release, "names")["commands"].items():
        text = help_of(command)
        assert f"rainbow-race {command}" in text
        assert set(flags) - set(flags_in(text)) == set(), command


@each_release
def test_the_installed_command_has_the_flags_of_serve(release):
    command = [Path(sys.executable).with_name("rainbow-race"), "serve", "--help"]
    text = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout
    assert set(read(release, "names")["commands"]["serve"]) - set(flags_in(text)) == set()


@each_release
async def test_metrics_keep_their_names_types_and_labels(release, server):
    frozen = set(read(release, "names")["metrics"])

    async def missing():
        return frozen - await metrics_of(server)

    async def all_there():
        return not await missing()

    # A labelled series appears only once it has first been measured.
    with contextlib.suppress(TimeoutError):
        await until(all_there)
    assert await missing() == set()
