"""Unigram encoding: every token has a probability, and a word is cut in the likeliest way."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from mergelab.bpe.fast_encoder import BYTES
from mergelab.tokens import Piece, TokenId
from mergelab.unigram.lattice import Edge, Lattice, Path, best_path
from mergelab.word_cache import cache_words

METASPACE = "▁"
UNKNOWN_PENALTY = 10.0
"""How far below the rarest token an unknown character scores, as in SentencePiece."""


@dataclass(frozen=True, eq=False, repr=False)
class Unigram:
    """Tokens and their scores, both by id. A token is matched against a word just as it is written here.

    >>> Unigram(["<unk>", "p", "u", "g", "pu"], [0, -2.5, -1.8, -2.4, -2.5], unknown=0).ids("pug")
    [4, 3]
    """

    name: ClassVar[str] = "unigram"
    merge_count: ClassVar[int] = 0

    tokens: Sequence[str]
    scores: Sequence[float]
    unknown: TokenId
    fallback: Sequence[TokenId] | None = None
    """The id of the token for each of the 256 bytes."""
    metaspace: bool = False
    """Whether `▁` is the spelling of a space."""
    hidden: Collection[TokenId] = ()
    """Tokens that typing their spelling does not give."""

    def edges(self, word: str) -> Iterator[Edge]:
        """Each token that fits somewhere in the word. A character that is no token is an unknown edge."""
        ids, scores, reach = self._matchable, self.scores, self._reach
        for start, character in enumerate(word):
            id = ids.get(character)
            if id is None:
                yield Edge(start, start + 1, self.unknown, self._unknown_score)
            else:
                yield Edge(start, start + 1, id, scores[id])
            for end in range(start + 2, min(len(word), start + reach.get(word[start : start + 2], 0)) + 1):
                if (id := ids.get(word[start:end])) is not None:
                    yield Edge(start, end, id, scores[id])

    def lattice(self, word: str) -> Lattice:
        return Lattice(word, tuple(self.edges(word)))

    def encode(self, word: str, merges: int | None = None) -> Sequence[Piece]:
        return self._best(word)

    def pieces(self, word: str, path: Path) -> list[Piece]:
        """The tokens along any path. A run of unknown characters is one unknown token, or its bytes."""
        pieces: list[Piece] = []
        done = 0
        for edge in path.edges:
            data = word[edge.start : edge.end].encode()
            start, done = done, done + len(data)
            if edge.id != self.unknown:
                pieces.append(Piece(edge.id, start, done))
            elif self.fallback:
                pieces += (Piece(self.fallback[byte], at, at + 1) for at, byte in enumerate(data, start))
            elif pieces and pieces[-1].id == self.unknown:
                pieces[-1] = pieces[-1]._replace(end=done)
            else:
                pieces.append(Piece(self.unknown, start, done))
        return pieces

    def ids(self, word: str) -> Sequence[TokenId]:
        return [piece.id for piece in self._best(word)]

    def spelling(self, id: TokenId) -> str:
        return self.tokens[id].replace(" ", METASPACE) if self.metaspace else self.tokens[id]

    @cached_property
    def vocabulary(self) -> Mapping[TokenId, bytes]:
        texts = (token.replace(METASPACE, " ") for token in self.tokens) if self.metaspace else self.tokens
        vocabulary = dict(enumerate(map(str.encode, texts)))
        vocabulary.update(zip(self.fallback or (), BYTES, strict=False))
        return vocabulary

    @cached_property
    def _matchable(self) -> Mapping[str, TokenId]:
        hidden = set(self.hidden)
        return {token: id for id, token in enumerate(self.tokens) if id not in hidden}

    @cached_property
    def _reach(self) -> Mapping[str, int]:
        """For two characters, the length of the longest token that begins with them: a trie's top only."""
        return {token[:2]: len(token) for token in sorted(self.tokens, key=len)}

    @cached_property
    def _unknown_score(self) -> float:
        return min(self.scores) - UNKNOWN_PENALTY

    @cached_property
    def _best(self) -> Callable[[str], tuple[Piece, ...]]:
        def work(word: str) -> tuple[Piece, ...]:
            return tuple(self.pieces(word, best_path(self.edges(word), len(word))))

        return cache_words(work, maxsize=1 << 14)


def with_spaces(spelling: str) -> str:
    return spelling.replace(METASPACE, " ")
