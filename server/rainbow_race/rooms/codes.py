"""Room codes: short enough to read out, with no two characters that look alike."""

import re
import unicodedata
from random import Random

from ..protocol.errors import Refusal

ALPHABET = "ACDEFGHJKMNPQRTUVWXY34679"
LENGTH = 6

_LINK = re.compile(r"/(?:r|e|watch|overlay)/([^/?#]+)(?:/[a-z]*)?/?(?:[?#].*)?$", re.IGNORECASE)
_CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")


def new_code(rng: Random) -> str:
    return "".join(rng.choices(ALPHABET, k=LENGTH))


def no_such_room() -> Refusal:
    sentence = "No room has that code. Check it, or ask for a new link."
    return Refusal("no_such_room", "unknown_code", sentence)


def read_code(text: str) -> str:
    """Read a code or a whole link, in any letter case, with spaces or dashes. Raises Refusal."""
    text = unicodedata.normalize("NFKC", text).strip()
    if link := _LINK.search(text):
        text = link[1]
    code = re.sub(r"[\W_]", "", text).upper()
    if not _CODE.fullmatch(code):
        raise no_such_room()
    return code
