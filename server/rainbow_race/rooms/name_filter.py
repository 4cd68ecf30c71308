"""Which names may be shown to others.

The words are glin-profanity's. Its own matching is made for sentences, and misses a word that is
run together with others, as words in a name are.
"""

import json
import re
import unicodedata
from collections.abc import Collection
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

from ..protocol.errors import Refusal
from .spelling import Character, Found, Words, characters_of, letters_of, tidy

LONG = 6
"""An English word of this many letters, or one of the operator's, counts inside another word."""

_LATIN_LANGUAGES = ("spanish", "french", "german", "portuguese")
_OTHER_LANGUAGES = ("japanese", "arabic")
_NOT_LISTED = """
    nazi hitler kkk siegheil fag whore piss arse chink gook wanker prick bellend knobhead biatch
    buttplug scrotum pedo
"""
_SHORT_BUT_PLAIN = frozenset(["fuck", "bitch", "whore", "nigga", "dildo"])
"""These count inside another word too."""
_AT_EITHER_END = frozenset(["shit", "cunt", "slut", "twat", "pussy", "penis"])
"""These count at the start or the end of another word."""
_HARMLESS = """
    hardcore domination snatch snowballing shrimping escort bigblack girlon tiedup tastemy xxx
    lolita cumming hooker santorum butt scat skeet spunk twinkie hoe guro shota péter rosette
    amador ariano aranha bite bitte burro cerveja comer concha corno inferno infierno mama
    marica martillo orina pinto saco trio heroína heroina schiesser bissexual heterosexual
    homosexual homemgay lésbica lesbica حمام
    ファンタジー フック ユダヤ人 レズビアン ラティーナ いたずら
"""
"""Listed words that are more often a name, or meant innocently."""
_ORDINARY = """
    therapist snigger penistone pussycat slutsky cummings cherotich jerotich dildora dildorova
    shital akshit darshit dikshit harshit ishit lakshit nishit parikshit rakshit
"""
"""Names and words that hold a listed one."""
_BEFORE = re.compile("(?:x|big|fat|dumb|lil|my|your|ur|the|mr|eat|lick|suck|ilove|ihate|kill)*")
_AFTER = re.compile("(?:head|face|hole|lord|boy|girl|bag|wad|lover|licker|sucker|eater|xx)*s?")


class NameFilter:
    def __init__(self, blocked: Collection[str] = (), allowed: Collection[str] = ()) -> None:
        """With the operator's own words, and their exceptions."""
        own = {letters for word in blocked if (letters := letters_of(word)).strip("0123456789")}
        self._own, self._inside = Words(own), {word for word in own if len(word) >= LONG}
        signs = [tidy(word) for word in blocked if letters_of(word) not in own]
        self._signs = [re.compile(rf"(?<!\d){re.escape(sign)}(?!\d)") for sign in ["🖕", *signs]]
        exceptions = {*map(letters_of, allowed), *(set(_ORDINARY.split()) - own)}
        self._exceptions = Words(exceptions)
        self.allows = lru_cache(maxsize=16_384)(self._allows)

    def require(self, name: str | None) -> None:
        """Raises Refusal."""
        if name and not self.allows(name):
            raise name_barred()

    def _allows(self, name: str) -> bool:
        text, (listed, inside) = characters_of(name), _listed()
        offences = [
            (found.start, found.end)
            for words, long in ((listed, inside), (self._own, self._inside))
            for found in words.found_in(text)
            if _counts(found, text, inside_too=found.word in long)
        ]
        offences += [found.span() for sign in self._signs for found in sign.finditer(tidy(name))]
        if not offences:
            return True
        excepted = [
            found
            for found in self._exceptions.found_in(text)
            if _is_edge(text, found.start, -1) and _is_edge(text, found.end, 0)
            if letters_of(_typed(text[found.start : found.end])) == found.word
        ]
        return all(any(e.start <= a and b <= e.end for e in excepted) for a, b in offences)


def name_barred() -> Refusal:
    return Refusal("not_allowed", "name_barred", "That name cannot be used here. Choose another.")


@cache
def _listed() -> tuple[Words, frozenset[str]]:
    """The list's words, and those of them that count inside another word."""
    # Entries such as "a$$" are disguises of other entries, and the shortest are also initials.
    spelled = [w for w in _words_of("english") if re.fullmatch(r"[\w -]{3,}", w)]
    english = {*map(letters_of, spelled), *_NOT_LISTED.split()}
    others = {letters_of(w) for name in _LATIN_LANGUAGES for w in _words_of(name)}
    others |= {_without_accents(word) for word in others if len(word) >= LONG}
    others = {word for word in others if len(word) > 3}
    for language in _OTHER_LANGUAGES:
        words = map(letters_of, _words_of(language))
        others |= {word for word in words if len(word) > 1 and not word.isascii()}
    inside = {word for word in english if len(word) >= LONG} | _SHORT_BUT_PLAIN
    return Words((english | others) - set(_HARMLESS.split())), frozenset(inside)


def _words_of(language: str) -> list[str]:
    """Read as data: importing the package would add its scanners to every process's start."""
    path = f"glin_profanity/data/dictionaries/{language}.json"
    file = Path(str(distribution("glin-profanity").locate_file(path)))
    return list(json.loads(file.read_text(encoding="utf-8"))["words"])


def _counts(found: Found, text: list[Character], *, inside_too: bool) -> bool:
    word, start, end, gaps, doubled = found
    if not any(character.is_letter for character in text[start:end]):
        return False
    if inside_too and not gaps:
        return True
    opens, closes = _opens_word(text, start), _closes_word(text, end)
    if inside_too or word in _AT_EITHER_END:
        return (opens and closes) or ((opens or closes) and not gaps and not doubled)
    # "Ana L." and "Year 7 IT" are not attempts at a word.
    pieces = [n for n in range(start, end) if n == start or (n - 1 in gaps and n not in gaps)]
    has_initial = len(pieces) == 2 and (start + 1 in gaps or pieces[1] == end - 1)
    return opens and closes and not doubled and not has_initial


def _opens_word(text: list[Character], at: int) -> bool:
    """Whether a word begins here, but for what is often put in front of one."""
    starts = (n for n in range(at + 1) if _is_edge(text, n, -1))
    return any(_BEFORE.fullmatch(_plain(text[n:at])) for n in starts)


def _closes_word(text: list[Character], at: int) -> bool:
    ends = (n for n in range(at, len(text) + 1) if _is_edge(text, n, 0))
    return any(_AFTER.fullmatch(_plain(text[at:n])) for n in ends)


def _is_edge(text: list[Character], at: int, outside: int) -> bool:
    """Whether a word may start here, with `outside` -1, or end here, with 0."""
    if at in (0, len(text)) or not text[at + outside].is_letter:
        return True
    return text[at - 1].typed.islower() and text[at].typed.isupper()


def _plain(text: list[Character]) -> str:
    return "".join(c.readings[0] if c.is_letter else c.readings[:2][-1] for c in text)


def _typed(text: list[Character]) -> str:
    return "".join(character.typed for character in text)


def _without_accents(word: str) -> str:
    return letters_of(unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode())
