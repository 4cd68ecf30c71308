"""What a host can choose."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec

from rainbow_engine import read_seed

from ..protocol.errors import Refusal
from ..protocol.values import Settings

S = TypeVar("S", bound=msgspec.Struct)


class Stored(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Kept in the store. A field from a newer release is refused, since rewriting would lose it.

    Defaults are left out when stored, so a default may never change.
    """


class StoredSettings(Settings, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The settings, kept as `Stored` says. Clients are sent every field."""


CHOICES = {
    "variant": "rainbow, rainbow-fan or canfield",
    "seats": "a whole number from 1 to 8",
    "seconds": "a whole number from 10 to 3600",
    "undo": "true or false",
    "difficulty": "easy, medium, hard, tricky or random",
    "boards": "live, delayed or hidden",
    "public": "true or false",
    "series": "1, 2, 3 or 5",
}


def amend(settings: S, changes: Mapping[str, object], known: Mapping[str, str] = CHOICES) -> S:
    """Apply the settings a client sent, ignoring names that are not known. Raises Refusal."""
    fields = msgspec.structs.asdict(settings)
    for name, choices in known.items():
        if name not in changes:
            continue
        value = changes[name]
        fields[name] = "-".join(value.lower().split()) if isinstance(value, str) else value
        try:
            settings = msgspec.convert(fields, type(settings))
        except (msgspec.ValidationError, UnicodeError):
            sentence = f"The setting {name} must be {choices}."
            raise Refusal("bad_message", "bad_setting", sentence) from None
    return settings


def custom_seed(current: str | None, changes: Mapping[str, object]) -> str | None:
    """The host's own seed after `changes`. It is kept apart from the settings, which are public."""
    seed = changes.get("seed", current)
    if seed is None:
        return None
    if not isinstance(seed, str):
        raise Refusal("bad_message", "bad_seed", "The setting seed must be text.")
    try:
        return read_seed(seed)
    except ValueError as fault:
        raise Refusal("bad_message", "bad_seed", str(fault)) from None
