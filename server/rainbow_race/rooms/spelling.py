"""Finding words in a name that may disguise them, by look-alikes, digits, spacing or repeats."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

from .names import is_visible

LONGEST_GAP = 3

_STANDS_FOR = {
    "0": "o", "1": "il", "2": "z", "3": "e", "4": "a", "5": "s", "6": "gb", "7": "t", "8": "b",
    "9": "g", "@": "a", "$": "s", "!": "i", "|": "il", "+": "t", "(": "c", "€": "e", "¢": "c",
    "*": "uiaeo", "l": "i", "I": "l", "v": "u", "V": "u",
}  # fmt: skip
# Accented, struck-through, small capital and boxed letters, and those of flags.
_LATIN_LETTER = re.compile(r"(?:LATIN|INDICATOR) .*(?:LETTER|CAPITAL) ([A-Z])(?: WITH .*)?$")


class Character(NamedTuple):
    typed: str
    readings: str
    """What it may be read as: itself in lower case, then the likeliest other letter."""
    is_letter: bool


class Found(NamedTuple):
    word: str
    start: int
    end: int
    gaps: tuple[int, ...]
    """The places within it of characters that were passed over, such as spaces."""
    doubled: bool
    """Whether a letter is there just twice where the word has it once, as in many a real name."""


def tidy(text: str) -> str:
    """Plain letters for styled ones, with nothing unseen, and no long run of spaces or marks."""
    # These two signs would each be spelt out as a whole phrase.
    plain = unicodedata.normalize("NFKC", re.sub("[\ufdfa\ufdfb]", " ", text))
    spaced = " ".join("".join(c for c in plain if c.isspace() or is_visible(c)).split())
    return re.sub(r"([\W_])\1{2,}", r"\1\1", spaced)


def letters_of(text: str) -> str:
    return "".join(filter(str.isalnum, tidy(text).lower()))


def characters_of(text: str) -> list[Character]:
    return [_character(typed) for typed in tidy(text)]


class Words:
    def __init__(self, words: Iterable[str]) -> None:
        """Each is as `letters_of` gives it."""
        self._words = frozenset(words)
        self._beginnings = {word[:n] for word in self._words for n in range(1, len(word) + 1)}

    def found_in(self, text: list[Character]) -> Iterator[Found]:
        # Only one way of reading each beginning is kept, which bounds the work.
        begun: dict[str, Found] = {}
        for at, character in enumerate(text):
            before, begun = [Found("", at, at, (), False), *begun.values()], {}
            for word, start, _, gaps, doubled in before:
                for letter in character.readings:
                    if word + letter in self._beginnings:
                        begun[word + letter] = Found(word + letter, start, at + 1, gaps, doubled)
            for word, start, end, gaps, doubled in before[1:]:
                if word[-1] in character.readings and end == at:
                    if _is_drawn_out(text, at):
                        begun[word] = Found(word, start, at + 1, gaps, doubled)
                    begun.setdefault(word, Found(word, start, at + 1, gaps, True))
                elif not character.is_letter and at - end < LONGEST_GAP:
                    begun.setdefault(word, Found(word, start, end, (*gaps, at), doubled))
            yield from (f for f in begun.values() if f.end > at and f.word in self._words)


def _is_drawn_out(text: list[Character], at: int) -> bool:
    near = "".join(character.readings[0] for character in text[max(at - 2, 0) : at + 3])
    return text[at].readings[0] * 3 in near


@lru_cache(maxsize=4096)
def _character(typed: str) -> Character:
    readings = typed.lower()[0]
    if named := _LATIN_LETTER.search(unicodedata.name(typed, "")):
        readings += named[1].lower()
    elif not typed.isascii():
        bare = unicodedata.normalize("NFD", typed)[0]
        alike = [a["c"] for c in (bare.lower(), bare.upper()) for a in confusables_data.get(c, ())]
        readings += "".join(c.lower() for c in alike if c.isascii() and c.isalpha() and len(c) == 1)
    readings += _STANDS_FOR.get(typed, "")
    return Character(typed, "".join(dict.fromkeys(readings)), typed.isalpha() or bool(named))
