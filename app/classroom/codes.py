"""Join codes: short enough to copy from a wall, with no two symbols that look alike."""

import re
import secrets
import unicodedata

from app.errors import Forbidden
from mergelab.errors import NotFound

# No vowels, so that a code spells no word; no 0, 1 or L; and no S, Z or B beside 5, 2 and 8.
SYMBOLS = "23456789CDFGHJKMNPQRTVWX"
LENGTH = 6
_LOOK_ALIKES = str.maketrans("SZB", "528")


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(SYMBOLS) for _ in range(length))


def read_code(typed: str, length: int = LENGTH) -> str | None:
    """The code that someone typed, whatever its case and spacing; None if no class could have it."""
    code = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed[:40])).upper().translate(_LOOK_ALIKES)
    return code if len(code) == length and set(code) <= set(SYMBOLS) else None


def no_such_class() -> NotFound:
    return NotFound("No class has this code. Compare it with the one on the wall.")


def not_in_class() -> Forbidden:
    return Forbidden("You are not in this class. Join it with the code on the wall.")
