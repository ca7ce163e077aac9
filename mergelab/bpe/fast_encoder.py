"""The BPE encoder that the product runs, for the novel's models, a student's own and GPT-4o's.

A word's history is computed once, with all merges. The word at any slider position is a prefix of it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, groupby, pairwise
from typing import ClassVar, Literal, NamedTuple

from mergelab.bpe.encoder import encode
from mergelab.bpe.joins import NEVER, Join, by_pairs, by_table, joins
from mergelab.bpe.merges import Merges
from mergelab.printable import BYTE_SPELLINGS, printable
from mergelab.tokens import Piece, Span, TokenId
from mergelab.word_cache import LONGEST_CACHED, cache_words

Base = Literal["bytes", "chars"]
BYTES = tuple(bytes([value]) for value in range(256))
END_OF_WORD = "</w>"
_SHORT = 5
_LONG = 96
"""In bytes. A short word takes the plain encoder, a long one its history, and the rest `by_pairs`."""


class Step(NamedTuple):
    """One merge, at all its places in a word, and the word after it."""

    rank: int
    pieces: tuple[bytes, ...]


@dataclass(frozen=True, slots=True)
class History:
    """All that BPE does to one word."""

    units: Sequence[bytes]
    """The bytes or characters that the word starts as."""
    starts: Sequence[int]
    """Where each unit starts in the word."""
    joins: Sequence[Join]
    needs: Sequence[int]
    """For the cut before each unit, and the one after the last, how many merges it takes to close it."""
    lookup: int | None = None
    """Where the word is a token that its joins do not reach, how many merges it takes to look it up whole."""

    @classmethod
    def of(cls, units: Sequence[bytes], starts: Sequence[int], merges: Merges) -> "History":
        made = joins(units, merges.rank)
        needs = [NEVER] * (len(units) + 1)
        needed = 0
        for rank, cut in made:
            # The replay stops at the first rank that is too high, even if lower ones would follow it.
            needs[cut] = needed = max(needed, rank + 1)
        return cls(units, starts, made, needs)

    def with_lookup(self, merges: int) -> "History":
        """The same history, ended by taking the word as one token once `merges` merges are in use."""
        merges = max(merges, *(needed if needed != NEVER else 0 for needed in self.needs))
        needs = [NEVER, *(min(needed, merges) for needed in self.needs[1:-1]), NEVER]
        return History(self.units, self.starts, self.joins, needs, merges)

    def looked_up(self, merges: int | None = None) -> bool:
        """Whether the whole-word lookup follows the steps."""
        return self.lookup is not None and (merges is None or merges >= self.lookup)

    def groups(self, merges: int | None = None) -> Iterator[Span]:
        """Which units make each piece, after `merges` merges."""
        allowed = NEVER - 1 if merges is None else min(merges, NEVER - 1)
        return pairwise([cut for cut, needed in enumerate(self.needs) if needed > allowed])

    def pieces(self, merges: int | None = None) -> tuple[bytes, ...]:
        """The word after `merges` merges."""
        return tuple(b"".join(self.units[first:last]) for first, last in self.groups(merges))

    def steps(self, merges: int | None = None) -> Iterator[Step]:
        """The merges that apply to this word, in order."""
        pieces = dict(enumerate(self.units))
        for rank, made in groupby(self.joins, key=lambda join: join[0]):
            if merges is not None and rank >= merges:
                return
            for _, cut in made:
                start = cut - 1
                while start not in pieces:
                    start -= 1
                pieces[start] += pieces.pop(cut)
            yield Step(rank, tuple(pieces.values()))


@dataclass(frozen=True, eq=False, repr=False)
class Bpe:
    """A vocabulary and its merges.

    A byte or character outside the vocabulary becomes its bytes if there is a `fallback`, else the `unknown`
    token; with neither it is dropped before merging, as some published vocabularies do.
    """

    name: ClassVar[str] = "bpe"

    tokens: Mapping[bytes, TokenId]
    merges: Merges
    base: Base = "bytes"
    unknown: TokenId | None = None
    unknown_text: str = "<unk>"
    fallback: Sequence[TokenId] | None = None
    """The id of the token for each of the 256 bytes."""
    metaspace: bool = False
    """Whether the libraries print a space as `▁`."""
    ranked: bool = False
    """Whether `tokens` is a table like tiktoken's, whose merges build every token in the order of ids."""
    end_of_word: bool = False
    """Whether a space is the symbol that ends each word, and is spelled `</w>`."""
    ignore_merges: bool = False
    """Whether a word that is a token is taken whole, even where the merges would cut it otherwise."""

    def encode(self, word: str, merges: int | None = None) -> list[Piece]:
        history = self.history(word)
        units, starts = history.units, history.starts
        pieces = []
        for first, last in history.groups(merges):
            data = b"".join(units[first:last])
            start, end = starts[first], starts[last - 1] + len(units[last - 1])
            if (id := self.tokens.get(data)) is not None:
                pieces.append(Piece(id, start, end))
            elif self.fallback:
                pieces += (Piece(self.fallback[byte], at, at + 1) for at, byte in enumerate(data, start))
            elif self.unknown is not None:
                pieces.append(Piece(self.unknown, start, end))
        return pieces

    @cached_property
    def ids(self) -> Callable[[str], Sequence[TokenId]]:
        return cache_words(self._find_ids)

    def history(self, word: str) -> History:
        return self._histories(word) if len(word) <= LONGEST_CACHED else self._long_history(word)

    def spelling(self, id: TokenId) -> str:
        if id == self.unknown:
            return self.unknown_text
        data = self.vocabulary[id]
        if self.fallback and self.fallback[data[0]] == id != self.tokens.get(data):
            return BYTE_SPELLINGS[data[0]]
        if self.base == "bytes":
            return printable(data)
        if self.end_of_word:
            return data.decode().replace(" ", END_OF_WORD)
        return data.decode().replace(" ", "▁") if self.metaspace else data.decode()

    @property
    def merge_count(self) -> int:
        return len(self.merges)

    @cached_property
    def vocabulary(self) -> Mapping[TokenId, bytes]:
        vocabulary = {id: data for data, id in self.tokens.items()}
        vocabulary.update(zip(self.fallback or (), BYTES, strict=False))
        if self.unknown is not None:
            vocabulary[self.unknown] = self.unknown_text.encode()
        return vocabulary

    def units(self, word: str) -> tuple[list[bytes], Sequence[int]]:
        """The bytes or characters that a word starts as, and where each starts."""
        if self.base == "bytes":
            units = [BYTES[byte] for byte in word.encode()]
            return units, range(len(units))
        units = [character.encode() for character in word]
        return units, list(accumulate(map(len, units), initial=0))[:-1]

    def _compute(self, word: str) -> History:
        units, starts = self.units(word)
        if (self.ignore_merges or self.ranked) and (data := word.encode()) in self.tokens:
            history = History.of(units, starts, self.merges)
            if len(history.joins) == len(units) - 1:
                return history
            # On the slider, the token exists from the merge that makes it; with no such merge, at the end.
            rank = self.merges.making(data)
            return history.with_lookup(self.merge_count if rank is None else rank + 1)
        if self.unknown is None and not self.fallback and not all(map(self.tokens.__contains__, units)):
            starts = [start for start, unit in zip(starts, units, strict=True) if unit in self.tokens]
            units = [unit for unit in units if unit in self.tokens]
        return History.of(units, starts, self.merges)

    @cached_property
    def _histories(self) -> Callable[[str], History]:
        return cache_words(self._compute, maxsize=1 << 14)

    @cached_property
    def _long_history(self) -> Callable[[str], History]:
        return lru_cache(maxsize=2)(self._compute)

    def _find_ids(self, word: str) -> tuple[TokenId, ...]:
        data, tokens = word.encode(), self.tokens
        if (self.ignore_merges or self.ranked) and (id := tokens.get(data)) is not None:
            return (id,)
        if self.ranked and len(word) <= LONGEST_CACHED:
            return tuple(map(tokens.__getitem__, by_table([BYTES[byte] for byte in data], tokens)))
        if len(data) <= _LONG:
            pieces = (encode if len(data) <= _SHORT else by_pairs)(self.units(word)[0], self.merges.rank)
            if all(map(tokens.__contains__, pieces)):
                return tuple(map(tokens.__getitem__, pieces))
        return tuple([piece.id for piece in self.encode(word)])
