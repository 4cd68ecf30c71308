"""The public names of the engine, the client and the server's entry points, flags and metrics."""

import ast
import inspect
import pkgutil
from importlib import import_module
from typing import is_typeddict

import rainbow_engine
from tests.compatibility.capture.scenes import DEAL
from tests.compatibility.names import flags_in, help_of, metrics_of, parameters
from tests.compatibility.transcript import stage_for
from tests.support.waiting import until

WHOLE_MODULES = ["client", "config", "errors", "embedded", "rooms.verify"]
SINGLE_NAMES = ["rainbow_race.web.server:serving", "rainbow_race.cli:main"]
COMMANDS = ["", "serve", "solve", "verify", "bot", "player"]
COMMANDS += ["player find", "player rename", "player remove"]


def defined_in(owner):
    """The public names that a module's or a class's own source defines."""
    names = list(getattr(owner, "__all__", ()))
    tree = ast.parse(inspect.getsource(owner))
    for node in tree.body if inspect.ismodule(owner) else tree.body[0].body:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names.append(name)
            case ast.Assign(targets):
                names += [n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)]
            case ast.AnnAssign(ast.Name(name)):
                names.append(name)
    return [name for name in names if not name.startswith("_") and hasattr(owner, name)]


def described(path):
    """A name and those inside it, each with its parameters if it is the project's own callable."""
    thing = pkgutil.resolve_name(path)
    is_own = getattr(thing, "__module__", "").startswith("rainbow_")
    is_class = is_own and inspect.isclass(thing)
    entry = {}
    if is_class and issubclass(thing, BaseException):
        entry["bases"] = [base.__name__ for base in thing.__mro__[1:-2]]
    elif is_typeddict(thing):
        entry["keys"] = list(thing.__annotations__)
    elif is_class or (is_own and inspect.isroutine(thing)):
        entry = {"parameters": parameters(thing), "async": inspect.iscoroutinefunction(thing)}
    yield path, entry
    for name in defined_in(thing) if is_class else ():
        yield from described(f"{path}.{name}")


async def capture():
    engine = pkgutil.iter_modules(rainbow_engine.__path__, "rainbow_engine.")
    modules = ["rainbow_engine", *(module.name for module in engine)]
    modules += [f"rainbow_race.{name}" for name in WHOLE_MODULES]
    paths = [f"{module}:{name}" for module in modules for name in defined_in(import_module(module))]
    async with stage_for(DEAL, {}) as stage:

        async def with_the_pools():
            found = await metrics_of(stage.server)
            return any("deal_pool" in line for line in found) and sorted(found)

        metrics = await until(with_the_pools)
    return {
        "python": dict(entry for path in paths + SINGLE_NAMES for entry in described(path)),
        "commands": {command: flags_in(help_of(command)) for command in COMMANDS},
        "metrics": metrics,
    }
