"""Names as a room or a record shows them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

MAX_NAME_LENGTH = 32
ANONYMOUS = "Anonymous"

_COLOURS = "Amber Azure Coral Crimson Golden Indigo Ivory Jade Olive Ruby Silver Teal Violet"
_ANIMALS = "Badger Crane Falcon Fox Gecko Hare Heron Koala Lynx Otter Owl Panda Robin Seal Wren"
MADE_UP_NAMES = [f"{colour} {animal}" for colour in _COLOURS.split() for animal in _ANIMALS.split()]

# Unicode's default-ignorable code points that are neither marks nor format characters, and the
# letters and symbols whose glyph is empty.
_BLANK = re.compile(
    "[\u115f\u1160\u2065\u2800\u303f\u3164\uffa0\ufff0-\ufff8\ufffc"
    "\U00013441\U00013442\U0001d159\U000e0000-\U000e0fff]"
)


def is_visible(character: str) -> bool:
    kind = unicodedata.category(character)
    return kind[0] not in "MZ" and kind != "Cf" and not _BLANK.match(character)


def told_apart(names: Iterable[tuple[str, bool]]) -> list[str]:
    """Number each name that looks like an earlier one. Each comes with whether it is a ghost's.

    A ghost is marked as such wherever it is shown, so it may share a racer's name.
    """
    shown, taken, last = [], set[tuple[str, bool]](), dict[tuple[str, bool], int]()
    for name, ghost in names:
        # Counting from 1 each time would take a crowd of one name half a million steps.
        candidate, number = name, last.get((_skeleton(name), ghost), 1)
        while (_skeleton(candidate), ghost) in taken:
            number += 1
            candidate = f"{name[: MAX_NAME_LENGTH - 4]} ({number})"
        taken.add((_skeleton(candidate), ghost))
        last[_skeleton(name), ghost] = number
        shown.append(candidate)
    return shown


@lru_cache(maxsize=4096)
def _skeleton(name: str) -> str:
    """The same for names that look alike (Unicode's UTS #39), whatever their case and spacing."""
    letters = unicodedata.normalize("NFKD", name)
    text = "".join(c for c in letters if is_visible(c) or unicodedata.combining(c))
    # Capital I passes for l, so once case is ignored i must too.
    return _prototypes(_prototypes(text).casefold()).casefold().replace("i", "l")


def _prototypes(text: str) -> str:
    return "".join(map(_prototype, text))


def _prototype(character: str) -> str:
    """The data links each character to its group's prototype, and that one to the whole group."""
    alike = [each["c"] for each in confusables_data.get(character, ())]
    if len(alike) != 1:
        return character
    is_pair = len(confusables_data.get(alike[0], ())) == 1
    return str(min(alike[0], character) if is_pair else alike[0])
