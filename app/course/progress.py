"""A learner's progress, and the short code that carries it to another browser.

A code is `ML` and then, in Crockford's base 32: a version, three symbols that name the course, one base-3
digit for each number (untouched, skipped to, passed), and three Reed-Solomon check symbols. Lessons and
exercises take their numbers from the one range.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from mergelab.errors import Problem

PREFIX = "ML"
VERSION = 1
OUR_COURSE = "VRN"
HIGHEST_NUMBER = 40

_SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
_LENGTHS = (12, 16, 20)
_HEAD, _CHECKS = 4, 3
# (x + 2)(x + 4)(x + 8) over the field of 32 elements: any two codes differ in at least four symbols.
_GENERATOR = (14, 29, 10)
# A mail filter may wrap the link in one of its own, percent-encoded.
_IN_LINK = re.compile(r"progress\S*?code(?:=|%3D)([\w-]+)", re.IGNORECASE | re.ASCII)
# Among other words, a code is known by its prefix and by its evenly separated groups.
_AMONG_WORDS = re.compile(
    r"(?<![^\W_])ML(?P<gap>[\W_]{0,3})[^\W_]{4}(?:(?P=gap)[^\W_]{4}){2,4}(?!-?[^\W_])",
    re.IGNORECASE | re.ASCII,  # Chinese puts no space around it.
)


@dataclass(frozen=True)
class Progress:
    """The permanent numbers of the lessons and exercises passed, and of the lessons skipped ahead to."""

    passed: frozenset[int] = frozenset()
    skipped: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        object.__setattr__(self, "skipped", self.skipped - self.passed)

    def __or__(self, other: "Progress") -> "Progress":
        return Progress(self.passed | other.passed, self.skipped | other.skipped)

    def __bool__(self) -> bool:
        return bool(self.passed or self.skipped)


def course_tag(name: str) -> str:
    """Three symbols that mark the codes of a teacher's course. They never start as ours do."""
    first, second, third = sha256(unicodedata.normalize("NFC", name).encode()).digest()[:3]
    return _SYMBOLS.replace(OUR_COURSE[0], "")[first % 31] + _SYMBOLS[second % 32] + _SYMBOLS[third % 32]


def write_code(progress: Progress, tag: str = OUR_COURSE) -> str:
    """The shortest code that holds this progress, in groups of four."""
    state = sum(2 * 3 ** (n - 1) for n in progress.passed) + sum(3 ** (n - 1) for n in progress.skipped)
    width = next(w for w in (n - _HEAD - _CHECKS for n in _LENGTHS) if state < 32**w)
    values = [VERSION, *map(_SYMBOLS.index, tag), *(state >> 5 * place & 31 for place in range(width))]
    symbols = "".join(_SYMBOLS[value] for value in (*values, *_checks(values)))
    return "-".join([PREFIX, *re.findall("....", symbols)])


def read_code(code: str, tag: str = OUR_COURSE) -> Progress:
    """The progress in a code, however it was spaced, dashed or capitalised, even in a link or a sentence."""
    text = unicodedata.normalize("NFKC", code[:2_000])
    try:
        return _read(text, tag)
    except Problem:
        found = [match[0] for match in _AMONG_WORDS.finditer(text)] or _IN_LINK.findall(text)
        if not found:
            raise
    progress, *others = {_read(one, tag) for one in found}
    if others:
        raise Problem("This text holds several codes. Paste one at a time.")
    return progress


def _read(code: str, tag: str) -> Progress:
    values = _values(code)
    if _checks(values[:-_CHECKS]) != values[-_CHECKS:]:
        raise Problem("This code has a typing mistake. Compare it with the original, sign by sign.")
    if values[0] != VERSION:
        raise Problem("This code comes from a newer MergeLab. Restore it there, or upgrade this one.")
    if "".join(_SYMBOLS[value] for value in values[1:_HEAD]) != tag:
        raise Problem("This code belongs to another course. Restore it on the server that gave it to you.")
    state = sum(value << 5 * place for place, value in enumerate(values[_HEAD:-_CHECKS]))
    digits = {n: state // 3 ** (n - 1) % 3 for n in range(1, HIGHEST_NUMBER + 1)}
    return Progress(*(frozenset(n for n in digits if digits[n] == digit) for digit in (2, 1)))


def _values(code: str) -> list[int]:
    signs = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", code[:200])).upper()
    if len(signs) not in _LENGTHS:
        if not signs.startswith(PREFIX):
            raise Problem("A progress code starts with ML, as in ML-1VRN-…")
        signs = signs.removeprefix(PREFIX)
    if len(signs) not in _LENGTHS:
        raise Problem("This code has a sign too many or too few: after ML come groups of four.")
    signs = signs.translate(_LOOK_ALIKES)
    if stray := next((sign for sign in signs if sign not in _SYMBOLS), None):
        raise Problem("No progress code contains “{sign}”. Compare it with the original.", sign=stray)
    return [_SYMBOLS.index(sign) for sign in signs]


def _checks(values: Sequence[int]) -> list[int]:
    """The remainder of the values, read as a polynomial, when divided by the generator."""
    remainder = [0] * _CHECKS
    for value in values:
        factor = value ^ remainder[0]
        remainder = [r ^ _times(factor, g) for r, g in zip([*remainder[1:], 0], _GENERATOR, strict=True)]
    return remainder


def _times(a: int, b: int) -> int:
    """The product in the field of 32 elements, where x⁵ = x² + 1."""
    product = 0
    for bit in range(5):
        product ^= a if b >> bit & 1 else 0
        a = a << 1 ^ (0b100101 if a & 16 else 0)
    return product
