"""WordPiece encoding: take the longest token that the word starts with, and go on from there."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from mergelab.bpe.merges import Rule
from mergelab.tokens import Piece, TokenId
from mergelab.word_cache import cache_words

CONTINUATION = "##"
BERT_LIMIT = 100
"""Hugging Face's BERT does not try to cut a word of more characters than this: it is unknown at once."""


class Lookup(NamedTuple):
    """One look-up in the vocabulary, of the word's characters from `start` to `end`."""

    start: int
    end: int
    spelling: str
    id: TokenId | None


class Trace(NamedTuple):
    """All that WordPiece tries on one word."""

    attempts: tuple[Lookup, ...]
    failed_at: int | None
    """The character at which no token fits, which makes the whole word unknown."""
    too_long: bool


@dataclass(frozen=True, eq=False, repr=False)
class WordPiece:
    """A vocabulary by spelling, the unknown token included. A token inside a word begins with `prefix`.

    >>> WordPiece({"hu": 0, "hug": 1, "##gs": 2, "##s": 3, "[UNK]": 4}, unknown=4).ids("hugs")
    (1, 3)
    """

    name: ClassVar[str] = "wordpiece"
    merge_count: ClassVar[int] = 0

    tokens: Mapping[str, TokenId]
    unknown: TokenId
    prefix: str = CONTINUATION
    limit: int = BERT_LIMIT
    learned: Sequence[Rule] = ()
    """The merges that made the vocabulary, if it was trained here. Encoding does not use them."""

    def attempts(self, word: str, longest: int) -> Iterator[Lookup]:
        """Each look-up in turn, from `longest` characters down, until the word is used up or nothing fits."""
        start = 0
        while start < len(word):
            for end in range(min(len(word), start + longest), start, -1):
                spelling = (self.prefix if start else "") + word[start:end]
                id = self.tokens.get(spelling)
                yield Lookup(start, end, spelling, id)
                if id is not None:
                    start = end
                    break
            else:
                return

    def trace(self, word: str) -> Trace:
        if len(word) > self.limit:
            return Trace((), None, too_long=True)
        attempts = tuple(self.attempts(word, len(word)))
        failed = attempts and attempts[-1].id is None
        return Trace(attempts, attempts[-1].start if failed else None, too_long=False)

    def encode(self, word: str, merges: int | None = None) -> list[Piece]:
        pieces = []
        done, size = 0, len(word.encode())
        for start, end, _, id in self.attempts(word, self._longest) if len(word) <= self.limit else ():
            if id is not None:
                pieces.append(Piece(id, done, done := done + len(word[start:end].encode())))
        return pieces if done == size else [Piece(self.unknown, 0, size)]

    def ids(self, word: str) -> Sequence[TokenId]:
        return self._ids(word)

    def spelling(self, id: TokenId) -> str:
        return self._spellings[id]

    def continues(self, id: TokenId) -> bool:
        """Whether this token belongs inside a word."""
        spelling = self._spellings.get(id, "")
        return spelling.startswith(self.prefix) and spelling != self.prefix

    @cached_property
    def vocabulary(self) -> Mapping[TokenId, bytes]:
        return {id: (text.removeprefix(self.prefix) or text).encode() for text, id in self.tokens.items()}

    @cached_property
    def _spellings(self) -> Mapping[TokenId, str]:
        return {id: text for text, id in self.tokens.items()}

    @cached_property
    def _longest(self) -> int:
        return max(map(len, self.tokens))

    @cached_property
    def _ids(self) -> Callable[[str], tuple[TokenId, ...]]:
        return cache_words(lambda word: tuple(piece.id for piece in self.encode(word)))
