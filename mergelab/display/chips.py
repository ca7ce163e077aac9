"""What a token's chip looks like: its colour, its kind, and the characters written over it."""

from collections.abc import Iterator, Sequence
from typing import Literal

from mergelab.end_of_word import EndOfWord
from mergelab.tokenizer import Tokenizer
from mergelab.tokens import Token, TokenId

HUES = 8
TokenKind = Literal["plain", "special", "unknown"]


def hue_of(id: TokenId) -> int:
    """Multiplying by the golden ratio spreads neighbouring ids over all the colours."""
    return int(id * 0.6180339887 % 1 * HUES)


def character_groups(
    tokenizer: Tokenizer, source: bytes, tokens: Sequence[Token]
) -> Iterator[tuple[int, int, bytes]]:
    """Each slice of tokens that share a character, with the characters that they cut or leave unknown."""
    first, unknown = 0, tokenizer.algorithm.unknown
    cut: dict[int, bytes] = {}
    for last, (id, data, start, end) in enumerate(tokens, 1):
        if id == unknown:
            cut[start] = source[start:end][:48].decode(errors="ignore").encode()
        elif not data.isascii() and not _is_text(data):
            cut.update(_cut_characters(source, start, end))
            if _continues(data, tokens[last : last + 1]):
                continue
        yield first, last, b"".join(cut.values())
        first, cut = last, {}


def spelling_of(tokenizer: Tokenizer, id: TokenId, spelled: bool = False) -> str | None:
    """What a chip shows instead of its bytes, if anything."""
    # Where the spaces are dropped, only `##` or `</w>` shows where a word goes on or ends.
    marked = tokenizer.algorithm.name == "wordpiece" or isinstance(tokenizer.cutter, EndOfWord)
    return tokenizer.spelling(id) if spelled or marked else None


def kind_of(tokenizer: Tokenizer, id: TokenId) -> TokenKind:
    if id == tokenizer.algorithm.unknown:
        return "unknown"
    return "special" if id in tokenizer.special_ids else "plain"


def _is_text(data: bytes) -> bool:
    return len(data.decode(errors="ignore").encode()) == len(data)


def is_continuation(data: bytes, at: int = 0) -> bool:
    """Whether the byte at this place is inside a character."""
    return at < len(data) and data[at] & 0xC0 == 0x80


def _continues(data: bytes, following: Sequence[Token]) -> bool:
    return data[-1] >= 0x80 and bool(following) and is_continuation(following[0].data, 0)


def _cut_characters(source: bytes, start: int, end: int) -> dict[int, bytes]:
    """The characters that a token's two edges fall inside, by where they start."""
    characters = {}
    for edge in (start, end):
        first = last = edge
        while first and is_continuation(source, first):
            first -= 1
        while is_continuation(source, last):
            last += 1
        if first < last:
            characters[first] = source[first:last]
    return characters
