"""Why bytes are or are not UTF-8."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

Utf8Error = Literal["stray", "forbidden", "cut short", "overlong", "surrogate", "too large"]

# The first code point that needs so many bytes.
_LEAST = {1: 0, 2: 0x80, 3: 0x800, 4: 0x10000}


class Run(NamedTuple):
    """The bytes that make, or try to make, one character."""

    data: bytes
    promised: int
    """How many bytes the first one announces."""
    code: int | None
    error: Utf8Error | None = None


def runs(data: bytes) -> Iterator[Run]:
    """The bytes, read as a decoder reads them.

    >>> [(run.code, run.error) for run in runs(bytes.fromhex("c3a9 f09f"))]
    [(233, None), (None, 'cut short')]
    """
    start = 0
    while start < len(data):
        run = _run(data[start : start + 4])
        yield run
        start += len(run.data)


def prefix_length(byte: int) -> int:
    """How many of a byte's bits say what kind of byte it is: its leading ones, and the zero after them.

    >>> [prefix_length(byte) for byte in (0b01100001, 0b10101001, 0b11000011, 0b11110000)]
    [1, 2, 3, 5]
    """
    return min(9 - (byte ^ 0xFF).bit_length(), 8)


def _run(data: bytes) -> Run:
    ones = prefix_length(data[0]) - 1
    if ones == 1 or ones > 4:
        return Run(data[:1], 1, None, "stray" if ones == 1 else "forbidden")
    promised = max(ones, 1)
    code = data[0] & (0x7F >> ones)
    for size in range(1, promised):
        if size == len(data) or prefix_length(data[size]) != 2:
            return Run(data[:size], promised, None, "cut short")
        code = code << 6 | data[size] & 0x3F
    return Run(data[:promised], promised, code, _error(code, promised))


def _error(code: int, size: int) -> Utf8Error | None:
    if code < _LEAST[size]:
        return "overlong"
    if 0xD800 <= code <= 0xDFFF:
        return "surrogate"
    return "too large" if code > 0x10FFFF else None
