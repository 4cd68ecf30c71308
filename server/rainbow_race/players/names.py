"""What players are called."""

import secrets
import unicodedata
from random import Random

from ..protocol.errors import Refusal
from ..rooms.names import MADE_UP_NAMES, MAX_NAME_LENGTH, is_visible

# These reorder the text that follows a name. Right-to-left letters need none of them.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def new_name(rng: Random) -> str:
    return rng.choice(MADE_UP_NAMES)


def made_up_name() -> str:
    return new_name(secrets.SystemRandom())


def shuffled_names(rng: Random) -> list[str]:
    """Every made-up name, once."""
    return rng.sample(MADE_UP_NAMES, len(MADE_UP_NAMES))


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
