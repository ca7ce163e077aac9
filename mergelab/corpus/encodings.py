"""Which encoding a file is in, according to chardet or to the person who chose it."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import BinaryIO

from mergelab.errors import Problem

BLOCK = 1 << 20
SAMPLE = 200_000

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32-le": "UTF-32 LE",
    "utf-32-be": "UTF-32 BE",
    "cp1252": "Windows-1252",
    "gb18030": "GB18030",
    "cp950": "Big5",
    "cp932": "Shift JIS",
    "euc_jp": "EUC-JP",
    "cp949": "EUC-KR",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1253": "Windows-1253",
    "cp1254": "Windows-1254",
    "cp1255": "Windows-1255",
    "cp1256": "Windows-1256",
    "cp1257": "Windows-1257",
    "iso8859-2": "ISO-8859-2",
    "koi8-r": "KOI8-R",
    "mac-roman": "Mac Roman",
    "cp850": "IBM850",
}
"""The encodings that menus offer, by Python's name and by people's. Any other can be named."""

_CONTROLS = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_NOT_FOR_FILES = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "utf-7"}
# A list of names says little of its language, and chardet would then take French for Czech.
_WHEN_UNSURE = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1251 gb18030 big5 cp932 cp949"


@dataclass(frozen=True)
class Detection:
    encoding: str | None
    """`None` if the file is not text."""
    certain: bool
    media_type: str


def detect(file: BinaryIO, among: Iterable[str] | None = None) -> Detection:
    """What chardet makes of a file, of which only a sample is held in memory."""
    from chardet import UniversalDetector  # Thirty modules that most starts never use.

    # Windows-1252 reads Latin-1 too, and the curly quotes that may come after the sample.
    detector = UniversalDetector(
        max_bytes=SAMPLE, compat_names=False, include_encodings=among, exclude_encodings=["latin-1"]
    )
    sample = b""
    for index, block in enumerate(blocks(file, SAMPLE // 4)):
        if index == 0 or not block.isascii():  # A file's only accent may be on its last line.
            detector.feed(block)
            sample += block
        if detector.done:
            break
    found = detector.close()
    if found["encoding"] and not found["encoding"].startswith("utf") and _is_damaged_utf8(sample):
        return Detection("utf-8", True, found["mime_type"] or "")
    certain = found["confidence"] >= detector.MINIMUM_THRESHOLD
    return Detection(found["encoding"], certain, found["mime_type"] or "")


def _is_damaged_utf8(data: bytes) -> bool:
    """At one stray byte chardet turns to a legacy encoding, which would garble every other accent."""
    text = data.decode(errors="replace")
    invalid, beyond_ascii = text.count("\ufffd"), len(text) - len(text.encode("ascii", "ignore"))
    return 0 < 6 * invalid <= beyond_ascii


def decode(data: bytes, chosen: str | None = None) -> tuple[str, str]:
    """A short file's text and the name of its encoding. Raises `UnicodeError` if it is not text.

    >>> decode("Zoé Lefèvre".encode("cp1252"))
    ('Zoé Lefèvre', 'Windows-1252')
    """
    if not chosen and not _CONTROLS.search(data):
        with suppress(UnicodeError):  # Plain UTF-8 spares loading chardet, which a static site must download.
            return data.decode("utf-8-sig"), label("utf-8")
    encoding = named(chosen) if chosen else _likeliest(io.BytesIO(data))
    if encoding is None:
        raise UnicodeError("not text")
    return data.decode(encoding, "strict" if chosen or encoding != "utf-8" else "replace"), label(encoding)


def _likeliest(file: BinaryIO) -> str | None:
    found = detect(file)
    return (found if found.certain else detect(file, _WHEN_UNSURE.split())).encoding


def label(encoding: str) -> str:
    return ENCODINGS.get(encoding.removesuffix("-sig"), encoding.upper())


def named(encoding: str) -> str:
    """Python's name for an encoding that a person chose."""
    by_label = {label.lower(): name for name, label in ENCODINGS.items()}
    try:
        name = by_label.get(encoding.lower()) or codecs.lookup(encoding).name
        # Python also has codecs that are not character encodings, such as zlib and punycode.
        if "a b".encode(name).decode(name) == "a b" and name not in _NOT_FOR_FILES:
            return name
    except (LookupError, ValueError):
        pass
    raise Problem(
        "There is no encoding named “{name}”. Try one of: {names}.",
        name=encoding[:40],
        names=", ".join(ENCODINGS.values()),
    )


def blocks(file: BinaryIO, size: int | None = None) -> Iterator[bytes]:
    """A file from its beginning, a block at a time."""
    file.seek(0)
    while block := file.read(size or BLOCK):
        yield block
