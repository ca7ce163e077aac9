"""What some publishers' models do differently from those that MergeLab trains."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from mergelab.bpe.fast_encoder import BYTES, Bpe
from mergelab.errors import Problem
from mergelab.printable import BYTE_SPELLINGS, printable
from mergelab.tokens import Piece, TokenId
from mergelab.unigram.encoder import Unigram
from mergelab.unigram.lattice import Edge


@dataclass(frozen=True, eq=False, repr=False)
class BpeVariant(Bpe):
    suffix: str = ""
    """How the file spells the mark that a word's last unit carries, as CLIP's `</w>`. We hold a space."""
    fuses: bool = False
    """Whether a run of unknown characters is one unknown token."""
    some_bytes: Mapping[int, TokenId] = field(default_factory=dict)
    """The fallback tokens of a model that lacks some. A character that needs a missing one is unknown."""

    def units(self, word: str) -> tuple[list[bytes], Sequence[int]]:
        units, starts = super().units(word)
        return [*units[:-1], units[-1] + b" "] if self.suffix and units else units, starts

    def encode(self, word: str, merges: int | None = None) -> list[Piece]:
        data = word.encode()
        pieces: list[Piece] = []
        for id, start, end in super().encode(word, merges):
            end, last = min(end, len(data)), pieces[-1] if pieces else None
            after_unknown = last is not None and last.id == self.unknown
            if id == self.unknown and all(byte in self.some_bytes for byte in data[start:end]):
                found = [Piece(self.some_bytes[data[at]], at, at + 1) for at in range(start, end)]
                if last and after_unknown:
                    # The library holds an unknown token back until the next character that is a token.
                    pieces[-1:] = [piece._replace(start=last.start, end=end) for piece in (*found, last)]
                else:
                    pieces += found
            elif id == self.unknown and self.fuses and last and after_unknown:
                pieces[-1] = last._replace(end=end)
            else:
                pieces.append(Piece(id, start, end))
        return pieces

    def spelling(self, id: TokenId) -> str:
        data = self.vocabulary[id]
        if self.some_bytes.get(data[0]) == id != self.tokens.get(data):
            return BYTE_SPELLINGS[data[0]]
        if self.suffix and len(data) > 1 and data.endswith(b" "):
            return (printable(data[:-1]) if self.base == "bytes" else data[:-1].decode()) + self.suffix
        return super().spelling(id)

    @cached_property
    def vocabulary(self) -> Mapping[TokenId, bytes]:
        return {**super().vocabulary, **{id: BYTES[byte] for byte, id in self.some_bytes.items()}}


@dataclass(frozen=True, eq=False)
class UnigramWithoutUnknown(Unigram):
    """A model that cannot encode a character outside its vocabulary. Its library fails there too."""

    unknown: TokenId = -1

    def edges(self, word: str) -> Iterator[Edge]:
        for character in word:
            if character not in self.characters:
                raise Problem(
                    "This model has no token for “{character}” (U+{code}), and no unknown token to stand"
                    " in for it. Remove the character, or choose another model.",
                    character=character,
                    code=f"{ord(character):04X}",
                )
        return super().edges(word)

    @cached_property
    def characters(self) -> frozenset[str]:
        return frozenset(token for token in self.tokens if len(token) == 1)
