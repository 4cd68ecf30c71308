"""Finding the function that answers each type of request."""

from collections.abc import Awaitable, Callable
from inspect import getmembers
from typing import Any, NamedTuple, TypeAlias, TypeVar, get_type_hints

from ..protocol.requests import Request
from .user import User

Answer: TypeAlias = Callable[[User, Any], Awaitable[None]]
F = TypeVar("F")


class Handler(NamedTuple):
    request: type[Request]
    function: Answer


def handler(method: F) -> F:
    """Mark a method as the answer to the type that its `request` has. It may raise Refusal."""
    vars(method)["answers"] = get_type_hints(method)["request"]
    return method


def handlers_of(*parts: object) -> dict[str, Handler]:
    """The marked methods of these objects, by the name of their request."""
    methods = [m for part in parts for _, m in getmembers(part, lambda m: hasattr(m, "answers"))]
    return {m.answers.__struct_config__.tag: Handler(m.answers, m) for m in methods}
