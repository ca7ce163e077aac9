"""Enter bytes, and learn why they are or are not UTF-8."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from app.language import _, ngettext, translate
from app.views.byte_view import Byte, byte_of
from app.views.query import Query, typed_text
from app.views.registry import Widget
from app.views.signs import Sign, code_point, signs, unicode_name
from mergelab.errors import Problem
from mergelab.ids import plain_digits
from mergelab.messages import N_
from mergelab.registry import ModelRegistry
from mergelab.utf8 import Run, runs

Notation = Literal["hex", "decimal", "binary"]
_SPELLINGS = {
    "hex": (16, r"[0-9a-f]{1,2}|([0-9a-f]{2})+"),
    "decimal": (10, r"[0-9]{1,3}"),
    "binary": (2, r"([01]{8})+"),
}
_HEX_MARK = re.compile(r"0x|\\x|%")
_READ_AS = {
    "hex": N_("These look like hex, so they were read as hex."),
    "decimal": N_("These look like decimal numbers, so they were read as decimal."),
    "binary": N_("These look like bits, so they were read as bits. For hex, write 0x before them."),
}


class Utf8Query(Query):
    bytes: Annotated[str, typed_text(600)] = "c3 a9 f0 9f"
    notation: Notation = "hex"


@dataclass(frozen=True)
class Utf8Verdict:
    bytes: tuple[Byte, ...]
    valid: bool
    signs: list[Sign]
    reason: str


@dataclass(frozen=True)
class Utf8View:
    verdicts: tuple[Utf8Verdict, ...]
    valid: bool
    note: str
    """Says so when the bytes were not read in the notation that is chosen."""


def utf8_view(query: Utf8Query, models: ModelRegistry) -> Utf8View:
    notation = notation_of(query.bytes, query.notation)
    verdicts = tuple(
        Utf8Verdict(
            tuple(map(byte_of, run.data)), not run.error, [] if run.error else signs(run.data), _reason(run)
        )
        for run in runs(parse_bytes(query.bytes, notation))
    )
    note = "" if notation == query.notation else translate(_READ_AS[notation])
    return Utf8View(verdicts, all(verdict.valid for verdict in verdicts), note)


def notation_of(text: str, chosen: Notation) -> Notation:
    """The notation that the text is plainly written in, or else the one that was chosen."""
    items = _items(text)
    digits = "".join(items)
    if _HEX_MARK.search(plain_digits(text).lower()):
        return "hex"
    if re.fullmatch("[01]+", digits) and (chosen == "binary" or any(len(item) >= 8 for item in items)):
        return "binary"
    if re.fullmatch("[0-9]+", digits):
        # No byte has three digits in hex.
        return "decimal" if max(map(len, items)) == 3 else chosen
    return "hex" if items and all(re.fullmatch(_SPELLINGS["hex"][1], item) for item in items) else chosen


def parse_bytes(text: str, notation: Notation) -> bytes:
    base, pattern = _SPELLINGS[notation]
    values: list[int] = []
    for item in _items(text):
        if not re.fullmatch(pattern, item) or (base == 10 and int(item) > 255):
            raise Problem(
                "“{item}” is not a byte in this notation. A byte is 00 to ff in hex, 0 to 255 in decimal, "
                "or eight bits: choose the notation beside the field, and keep to it.",
                item=item[:40],
            )
        values += (int(digits, base) for digits in re.findall(".{1,2}" if base == 16 else ".{1,8}", item))
    return bytes(values)


def _items(text: str) -> list[str]:
    """The numbers, without the marks that programs write around them. Two halves of a byte are joined."""
    text = re.sub(r"\bb(?=['\"])|\b0b(?=[01]{8}\b)", " ", plain_digits(text).lower())
    if re.fullmatch(r"[01\s,]+", text):
        text = re.sub(r"\b([01]{4}) ([01]{4})\b", r"\1\2", text)
    return re.findall(r"[^\s,;:()\[\]{}'\"]+", _HEX_MARK.sub(" ", text))


def _reason(run: Run) -> str:
    code = f"U+{run.code or 0:04X}"
    match run.error:
        case "stray":
            return _("A byte that starts with 10 continues a character, but none has begun.")
        case "forbidden":
            return _("No byte of UTF-8 starts with five ones.")
        case "cut short":
            return ngettext(
                "The first byte announces {promised} bytes, but {n} is missing.",
                "The first byte announces {promised} bytes, but {n} are missing.",
                run.promised - len(run.data),
                promised=run.promised,
            )
        case "overlong":
            return _(
                "These bits spell {code}, which fits in fewer bytes. Only the shortest form is allowed.",
                code=code,
            )
        case "surrogate":
            return _(
                "These bits spell {code}, a surrogate: it is reserved for UTF-16 and is no character.",
                code=code,
            )
        case "too large":
            return _("These bits spell {code}, but code points stop at U+10FFFF.", code=code)
    character = run.data.decode()
    return f"{code_point(character)} {unicode_name(character)}"


WIDGET = Widget(
    "utf8",
    N_("Is it UTF-8?"),
    Utf8Query,
    utf8_view,
    intro=N_("Not every row of bytes is text. The first bits of each byte say what must come next."),
)
