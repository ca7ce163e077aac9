"""GPT-2's way of printing any byte as one visible character, which is why a space appears as `Ġ`."""

from mergelab.errors import Problem

BYTE_SPELLINGS = tuple(f"<0x{byte:02X}>" for byte in range(256))
"""SentencePiece's way, for the bytes that a vocabulary of characters falls back on."""

_VISIBLE = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
_HIDDEN = [byte for byte in range(256) if byte not in _VISIBLE]
# A byte that Latin-1 can show keeps its character; the others take, in order, those from U+0100 on.
_SHOW = {byte: byte for byte in _VISIBLE} | {byte: 0x100 + n for n, byte in enumerate(_HIDDEN)}
_READ = {chr(code): byte for byte, code in _SHOW.items()}


def printable(data: bytes) -> str:
    """The bytes in GPT-2's alphabet.

    >>> printable(" été".encode())
    'ĠÃ©tÃ©'
    """
    return data.decode("latin-1").translate(_SHOW)


def from_printable(spelling: str) -> bytes:
    """The bytes that a spelling in GPT-2's alphabet stands for."""
    try:
        return bytes(map(_READ.__getitem__, spelling))
    except KeyError:
        raise Problem(
            "The token “{token}” is not spelled in GPT-2’s byte alphabet.", token=spelling
        ) from None
