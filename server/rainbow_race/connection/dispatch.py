"""Finding the function that answers each type of request."""

from collections.abc import Awaitable, Callable
from functools import partial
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


def only_with(field: str) -> Callable[[F], F]:
    """Have a handler take, from its type's other handler, the requests in which `field` is set."""

    def mark(method: F) -> F:
        vars(method)["only_with"] = field
        return method

    return mark


def handlers_of(*parts: object) -> dict[str, Handler]:
    """The marked methods of these objects, by the name of their request."""
    methods = [m for part in parts for _, m in getmembers(part, lambda m: hasattr(m, "answers"))]
    handlers: dict[str, Handler] = {}
    for method in sorted(methods, key=lambda m: hasattr(m, "only_with")):
        tag, function = method.answers.__struct_config__.tag, method
        if hasattr(method, "only_with"):
            function = partial(_either, method.only_with, method, handlers[tag].function)
        handlers[tag] = Handler(method.answers, function)
    return handlers


def _either(field: str, if_set: Answer, other: Answer, user: User, request: Any) -> Awaitable[None]:
    return (if_set if getattr(request, field) else other)(user, request)
