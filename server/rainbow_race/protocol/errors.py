"""The one way a request fails."""

from typing import Any, Literal, TypeAlias

ErrorCode: TypeAlias = Literal[
    "bad_message",
    "no_such_room",
    "room_full",
    "not_allowed",
    "not_racing",
    "illegal_move",
    "out_of_order",
    "too_fast",
    "unavailable",
]


class Refusal(Exception):
    """A request that changed nothing: its kind of failure, its exact cause, and a sentence."""

    def __init__(self, code: ErrorCode, reason: str, message: str, **details: Any) -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason
        self.message = message
        self.details = details
        """Further fields for the `error` message."""

    def copy(self) -> "Refusal":
        """For one that many callers are given, since raising it ties it to the caller's frames."""
        return Refusal(self.code, self.reason, self.message, **self.details)
