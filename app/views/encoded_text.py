"""One text under one model: all that stays the same while the slider moves, computed once."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, chain

from app.views.chips import Cluster
from mergelab.bpe.fast_encoder import Bpe
from mergelab.bpe.joins import NEVER
from mergelab.loaded import cache_by_tokenizer
from mergelab.tokenizer import Tokenizer
from mergelab.tokens import Piece, Token, TokenId, Word
from mergelab.word_cache import LONGEST_CACHED

SHORT_TEXT = 600


class _WordPieces:
    """A word's pieces at each stage of its history."""

    __slots__ = ("changes", "known", "text")

    def __init__(self, tokenizer: Tokenizer, word: Word) -> None:
        self.text = word.text
        self.changes: list[int] = []
        self.known: dict[int, Sequence[Piece]] = {}
        if word.special is not None:
            self.known[0] = [Piece(word.special, 0, word.end - word.start)]
        elif isinstance(tokenizer.algorithm, Bpe):
            self.changes = sorted(n for n in tokenizer.algorithm.history(word.text).needs if n != NEVER)

    def at(self, tokenizer: Tokenizer, merges: int) -> Sequence[Piece]:
        stage = bisect_right(self.changes, merges)
        pieces = self.known.get(stage)
        if pieces is None:
            pieces = tokenizer.algorithm.encode(self.text, merges)
            if self.changes and len(self.text) > LONGEST_CACHED:
                self.known.clear()
            self.known[stage] = pieces
        return pieces


class EncodedText:
    def __init__(self, tokenizer: Tokenizer, text: str, allow_special: bool) -> None:
        self.tokenizer = tokenizer
        self.text = text
        self.source = text.encode()
        self.allow_special = allow_special
        self.words = tokenizer.cut(text, allow_special)
        distinct = {(word.text, word.special): word for word in self.words}
        stages = {key: _WordPieces(tokenizer, word) for key, word in distinct.items()}
        self._stages = [stages[word.text, word.special] for word in self.words]
        joins = Counter(chain.from_iterable(stage.changes for stage in self._stages))
        self.changes = sorted(joins.items())
        """Each slider position that changes this text, with how many tokens it saves."""
        self.is_short = len(text) <= SHORT_TEXT
        self.normalised = any(word.origins is not None for word in self.words)
        self.chips: dict[object, dict[tuple[int, int], list[Cluster]]] = {}
        """The chips of a short text in the lab, by its options, then by word and stage."""
        self.changed_by: dict[int, set[int]] = {}
        """For each slider position that changes a short text, which words it changes."""
        for index, word_stages in enumerate(self._stages if self.is_short else ()):
            for merges in word_stages.changes:
                self.changed_by.setdefault(merges, set()).add(index)
        self.decoded = tokenizer.decode(self.at(tokenizer.merge_count).ids())
        """What comes back from the ids, which is the same at every slider position."""

    def at(self, merges: int) -> "TokensAtMerges":
        return TokensAtMerges(self, merges, [stages.at(self.tokenizer, merges) for stages in self._stages])

    def next_change(self, merges: int) -> int | None:
        index = bisect_right(self.changes, (merges, NEVER))
        return self.changes[index][0] if index < len(self.changes) else None

    def curve(self, most: int) -> list[tuple[int, int]]:
        """The number of tokens at no merges, at each change, and at `most` merges."""
        points = [(0, self.at(0).count)]
        for merges, saved in self.changes:
            if merges <= most:
                points.append((merges, points[-1][1] - saved))
        return points if points[-1][0] == most else [*points, (most, points[-1][1])]


class TokensAtMerges:
    """An encoded text at one number of merges. Tokens are numbered from 0 and placed only when asked for."""

    def __init__(self, encoded: EncodedText, merges: int, pieces: list[Sequence[Piece]]) -> None:
        self.encoded = encoded
        self.merges = merges
        self.pieces = pieces
        self.firsts = list(accumulate(map(len, pieces), initial=0))
        self.count = self.firsts[-1]

    def ids(self) -> list[TokenId]:
        return [piece.id for pieces in self.pieces for piece in pieces]

    def tokens(self, start: int, stop: int) -> list[Token]:
        words, vocabulary, firsts = self.encoded.words, self.encoded.tokenizer.vocabulary, self.firsts
        tokens = []
        for index in range(bisect_right(firsts, start) - 1, len(words)):
            first = firsts[index]
            if first >= stop:
                break
            locate = words[index].locate
            for id, begin, end in self.pieces[index][max(start - first, 0) : stop - first]:
                tokens.append(Token(id, vocabulary[id], *locate(begin, end)))
        return tokens

    def word_of(self, number: int) -> tuple[Word, Piece]:
        """The word that holds a token, and the token's place in it."""
        index = bisect_right(self.firsts, number) - 1
        return self.encoded.words[index], self.pieces[index][number - self.firsts[index]]

    def token_at(self, byte: int) -> int:
        """The first token that ends after a byte of the text; `count` if none does."""
        return bisect_right(range(self.count), byte, key=self._end_of)

    def _end_of(self, number: int) -> int:
        # A token that the model added, such as T5's first space, has no bytes: it goes with the next one.
        word, piece = self.word_of(number)
        start, end = word.locate(piece.start, piece.end)
        return max(end, start + 1)


_short_text = cache_by_tokenizer(maxsize=128)(EncodedText)
_long_text = cache_by_tokenizer(maxsize=3)(EncodedText)


def read(tokenizer: Tokenizer, text: str, allow_special: bool = False) -> EncodedText:
    return (_short_text if len(text) <= SHORT_TEXT else _long_text)(tokenizer, text, allow_special)
