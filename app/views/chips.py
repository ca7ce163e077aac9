"""Tokens as chips, with the characters that they share or hide written over them."""

from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from app.language import _
from app.views.signs import Sign, signs, spoken
from mergelab.display.chips import TokenKind, character_groups, hue_of, is_continuation, kind_of, spelling_of
from mergelab.tokenizer import Tokenizer
from mergelab.tokens import Token, TokenId
from mergelab.utf8 import runs


class Chip(NamedTuple):
    id: TokenId | None
    data: bytes
    kind: TokenKind = "plain"
    spelling: str | None = None
    """What to show instead of the bytes, such as `Ġthe`."""
    action: str | None = None
    """For a chip that is a button, the fields that a click sets, such as `at=12`."""
    selected: bool = False
    fresh: bool = False
    """Whether the latest merge made it."""

    @property
    def hue(self) -> int:
        return hue_of(self.id or 0)

    @property
    def signs(self) -> list[Sign]:
        return signs(self.data) if self.spelling is None else signs(self.spelling.encode(), literal=True)

    @property
    def label(self) -> str:
        said = spoken(self.data) if self.spelling is None else self.spelling
        if self.kind == "plain":
            return said
        return (
            _("{token}, special", token=said) if self.kind == "special" else _("{token}, unknown", token=said)
        )


class Cluster(NamedTuple):
    """Chips that belong together, because they share a character. Most clusters are one chip."""

    chips: tuple[Chip, ...]
    over: bytes = b""
    """The characters that the chips cut through, or that an unknown token stands in for."""

    @property
    def over_signs(self) -> list[Sign]:
        return signs(self.over)

    @property
    def ends_line(self) -> bool:
        return self.chips[-1].data.endswith(b"\n")


def chip_for(tokenizer: Tokenizer, id: TokenId, spelled: bool = False) -> Chip:
    """One token of a vocabulary, outside any text."""
    return Chip(id, tokenizer.vocabulary[id], kind_of(tokenizer, id), spelling_of(tokenizer, id, spelled))


def chips_of(
    tokenizer: Tokenizer,
    text: str,
    merges: int | None = None,
    *,
    allow_special: bool = False,
    spelled: bool = False,
) -> list[Cluster]:
    """A text's tokens, ready for the `chips` macro."""
    return clusters(tokenizer, text.encode(), tokenizer.encode(text, merges, allow_special), spelled=spelled)


def clusters(
    tokenizer: Tokenizer,
    source: bytes,
    tokens: Sequence[Token],
    *,
    spelled: bool = False,
    actions: Iterable[str] | None = None,
    selected: int | None = None,
    fresh: Collection[TokenId] = (),
) -> list[Cluster]:
    """Tokens of the text `source` as clusters. `actions` makes them buttons; `selected` is a position."""
    remaining = iter(actions or ())
    chips = tuple(
        Chip(
            id,
            data,
            kind_of(tokenizer, id),
            spelling_of(tokenizer, id, spelled),
            next(remaining, None),
            position == selected,
            id in fresh,
        )
        for position, (id, data, _start, _end) in enumerate(tokens)
    )
    return [
        Cluster(chips[first:last], over) for first, last, over in character_groups(tokenizer, source, tokens)
    ]


def clusters_of(chips: Iterable[Chip]) -> list[Cluster]:
    """Chips without a source text as clusters: one that starts inside a character joins the one before."""
    groups: list[list[Chip]] = []
    for chip in chips:
        if not (groups and is_continuation(chip.data)):
            groups.append([])
        groups[-1].append(chip)
    return [Cluster(tuple(group), shared_characters([chip.data for chip in group])) for group in groups]


def shared_characters(pieces: Sequence[bytes]) -> bytes:
    """The characters whose bytes lie in more than one of these pieces.

    >>> shared_characters([b"caf\\xc3", b"\\xa9 \\xc3\\xa0"]).decode()
    'é'
    """
    edges, start, shared = set(accumulate(map(len, pieces))), 0, b""
    for run in runs(b"".join(pieces)):
        end = start + len(run.data)
        if not run.error and not edges.isdisjoint(range(start + 1, end)):
            shared += run.data
        start = end
    return shared
