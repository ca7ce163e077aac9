"""Graphemes, code points, bytes, tokens and ids in one picture, with a column for each byte."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from app.views.chips import Chip, chip_for
from app.views.encoded_text import TokensAtMerges
from app.views.look_alikes import look_alike_notes
from app.views.paging import Pager
from app.views.signs import Sign, code_point, signs, unicode_name
from mergelab.graphemes import graphemes
from mergelab.tokens import Token
from mergelab.utf8 import prefix_length

_PAGE = 30
# A grapheme can be any length. Past this many code points it is shown in parts.
_PART = 12


@dataclass(frozen=True)
class Byte:
    decimal: int
    hex: str
    prefix: str
    payload: str


@dataclass(frozen=True)
class CodePoint:
    width: int
    signs: list[Sign]
    code: str
    name: str


@dataclass(frozen=True)
class TokenCell:
    """The tokens over some bytes: usually one, none if the model drops them, several after normalising."""

    width: int
    chips: tuple[Chip, ...]
    cuts_character: bool = False
    continued: bool = False
    """Whether the token began under an earlier grapheme."""
    continues: bool = False


@dataclass(frozen=True)
class Column:
    """One grapheme and all that lies under it. Columns wrap, and a token may run on under several."""

    signs: list[Sign]
    code_points: tuple[CodePoint, ...]
    bytes: tuple[Byte, ...]
    tokens: tuple[TokenCell, ...]


@dataclass(frozen=True)
class ByteView:
    graphemes: int
    code_points: int
    bytes: int
    tokens: int
    columns: tuple[Column, ...]
    notes: tuple[str, ...]
    pager: Pager

    @property
    def cuts_character(self) -> bool:
        return any(cell.cuts_character for column in self.columns for cell in column.tokens)


def byte_of(value: int) -> Byte:
    bits, prefix = f"{value:08b}", prefix_length(value)
    return Byte(value, f"{value:02x}", bits[:prefix], bits[prefix:])


def byte_view(
    position: TokensAtMerges, page: int | None, at: int | None = None, spelled: bool = False
) -> ByteView:
    """One page of the picture; by default, the page that holds byte `at`."""
    encoded = position.encoded
    wholes = graphemes(encoded.text)
    parts = [whole[i : i + _PART] for whole in wholes for i in range(0, len(whole), _PART)]
    edges = list(accumulate((len(part.encode()) for part in parts), initial=0))
    pager = Pager.of(len(parts), _PAGE, page or (bisect_right(edges, at or 0) - 1) // _PAGE + 1)
    first, last = position.token_at(edges[pager.start]), position.token_at(edges[pager.stop])
    tokens = position.tokens(first, last + 1)
    columns = tuple(
        _column(position, parts[i], edges[i], tokens, spelled) for i in range(pager.start, pager.stop)
    )
    notes = tuple(look_alike_notes("".join(parts[pager.start : pager.stop]), [encoded.tokenizer]))
    return ByteView(
        len(wholes), len(encoded.text), len(encoded.source), position.count, columns, notes, pager
    )


def _column(
    position: TokensAtMerges, grapheme: str, start: int, tokens: Sequence[Token], spelled: bool
) -> Column:
    data = grapheme.encode()
    return Column(
        _whole(grapheme),
        tuple(
            CodePoint(len(c.encode()), signs(c.encode()), code_point(c), unicode_name(c)) for c in grapheme
        ),
        tuple(map(byte_of, data)),
        tuple(_cells(position, tokens, start, start + len(data), spelled)),
    )


def _whole(grapheme: str) -> list[Sign]:
    """A grapheme as a reader sees it, with its joiners at work rather than named."""
    found = signs(grapheme.encode())
    return [Sign("text", grapheme)] if len(found) > 1 and found[0].kind == "text" else found


def _cells(
    position: TokensAtMerges, tokens: Sequence[Token], start: int, stop: int, spelled: bool
) -> list[TokenCell]:
    source = position.encoded.source
    cells: list[TokenCell] = []
    at = start
    for token in tokens:
        if token.start >= stop or max(token.end, token.start + 1) <= start:
            continue
        if token.start > at:
            cells.append(TokenCell(token.start - at, ()))
            at = token.start
        end = min(max(token.end, token.start + 1), stop)
        chip = _share(chip_for(position.encoded.tokenizer, token.id, spelled), token, source, at, end)
        if end <= at:
            cells[-1] = replace(cells[-1], chips=(*cells[-1].chips, chip))
            continue
        inside = token.end == end < len(source) and prefix_length(source[end]) == 2
        cells.append(TokenCell(end - at, (chip,), inside, token.start < start, token.end > stop))
        at = end
    return [*cells, TokenCell(stop - at, ())] if at < stop else cells


def _share(chip: Chip, token: Token, source: bytes, start: int, end: int) -> Chip:
    """The part of a token that lies under some bytes. One that cannot be lined up is written at its start."""
    if end <= start or (start <= token.start and token.end <= end):
        return chip
    own = source[token.start : token.end]
    # Normalising may have changed its case, or put a space before it.
    added = len(token.data) - len(own)
    if chip.kind != "unknown" and added >= 0 and (token.data.endswith(own) or token.data.isascii()):
        first = 0 if start <= token.start else start - token.start + added
        return chip._replace(data=token.data[first : end - token.start + added], spelling=None)
    return chip if start <= token.start else chip._replace(spelling="…")
