"""What players are called."""

import secrets
import unicodedata
from random import Random

from ..protocol.errors import Refusal
from ..rooms.names import MAX_NAME_LENGTH, is_visible

_COLOURS = "Amber Azure Coral Crimson Golden Indigo Ivory Jade Olive Ruby Silver Teal Violet"
_ANIMALS = "Badger Crane Falcon Fox Gecko Hare Heron Koala Lynx Otter Owl Panda Robin Seal Wren"
# These reorder the text that follows a name. Right-to-left letters need none of them.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def new_name(rng: Random) -> str:
    return f"{rng.choice(_COLOURS.split())} {rng.choice(_ANIMALS.split())}"


def made_up_name() -> str:
    return new_name(secrets.SystemRandom())


def shuffled_names(rng: Random) -> list[str]:
    """Every made-up name, once."""
    names = [f"{colour} {animal}" for colour in _COLOURS.split() for animal in _ANIMALS.split()]
    return rng.sample(names, len(names))


def read_name(text: str, longest: int = MAX_NAME_LENGTH) -> str | None:
    """Tidy a typed name; None if nothing visible is left. Raises Refusal if it is too long."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    name = "".join(
        character
        for character in spaced
        if unicodedata.category(character) not in ("Cc", "Cs")
        and character not in _DIRECTION_CONTROLS
    ).strip()
    if len(name) > longest:
        sentence = f"A name is at most {longest} characters long."
        raise Refusal("bad_message", "name_too_long", sentence)
    return name if any(map(is_visible, name)) else None
