"""What training learned, as plain data, and the tokenizer that follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Literal

from mergelab.baselines import Characters, WholeWords
from mergelab.bpe.fast_encoder import BYTES, Bpe
from mergelab.bpe.merges import PairList, Rule
from mergelab.conventions import without_added_space
from mergelab.end_of_word import without_last_space
from mergelab.errors import Problem
from mergelab.printable import BYTE_SPELLINGS
from mergelab.recipe import Recipe
from mergelab.tokenizer import Algorithm, Tokenizer
from mergelab.tokens import Special, TokenId
from mergelab.unigram.encoder import Unigram
from mergelab.wordpiece.encoder import WordPiece
from mergelab.wordpiece.trainer import joined

Stop = Literal["no pairs", "no pieces", "too long"]

MAX_VOCABULARY_BYTES = 8_000_000
"""All learned tokens laid end to end. Without a split, each merge can make a longer token than the last."""
RESERVED_SCORE = -1000.0
"""The score of Unigram's unknown and fallback tokens: so low that no library prefers one to real tokens."""


@dataclass(frozen=True)
class Model:
    """Ids follow the fields: the alphabet, the learned tokens, then unknown, fallback bytes and specials."""

    recipe: Recipe
    alphabet: tuple[str, ...] = ()
    """The starting characters in code-point order; empty when the base is bytes."""
    merges: tuple[Rule, ...] = ()
    tokens: tuple[tuple[str, float], ...] = ()
    """In place of the two above: Unigram's tokens with their scores, or whole words with their counts."""
    stop: Stop | None = None

    @property
    def stopped(self) -> Problem | None:
        """Why training ended before the size that the recipe asked for, as a sentence for people."""
        if self.stop == "no pairs":
            return Problem(
                "Training stopped early because no pair is left to merge. Merges learned: {count}.",
                count=len(self.merges),
            )
        if self.stop == "no pieces":
            return Problem(
                "The corpus is too small to fill this vocabulary. Tokens learned: {count}.",
                count=len(self.tokens),
            )
        if self.stop == "too long":
            return Problem(
                "Training stopped early because the tokens together reached {limit} bytes."
                " A finer split keeps them short.",
                limit=MAX_VOCABULARY_BYTES,
            )
        return None

    @cached_property
    def tokenizer(self) -> "ModelTokenizer":
        recipe = self.recipe
        build = {"wordpiece": self._wordpiece, "unigram": self._unigram, "words": self._words}
        algorithm: Algorithm = build.get(recipe.algorithm, self._bpe)()
        first = len(algorithm.vocabulary)
        specials = tuple(Special(text, id) for id, text in enumerate(recipe.specials, first))
        decoder = None
        if recipe.metaspace:
            decoder = without_added_space
        elif recipe.end_of_word:
            decoder = without_last_space
        elif recipe.cutter.drops_spaces and recipe.algorithm in ("wordpiece", "words"):
            decoder = _with_spaces
        return ModelTokenizer(recipe.cutter, algorithm, specials, decoder, model=self)

    def _bpe(self) -> Algorithm:
        recipe = self.recipe
        start = BYTES if recipe.base == "bytes" else map(str.encode, self.alphabet)
        tokens = [*start, *(left + right for left, right, _ in self.merges)]
        ids, merges, size = {token: id for id, token in enumerate(tokens)}, PairList(self.merges), len(tokens)
        if recipe.base == "bytes":
            return Bpe(ids, merges)
        kind = Characters if recipe.algorithm == "characters" else Bpe
        return kind(
            ids,
            merges,
            "chars",
            size,
            fallback=self._fallback(size),
            metaspace=recipe.metaspace,
            end_of_word=recipe.end_of_word,
        )

    def _wordpiece(self) -> Algorithm:
        tokens = [*self.alphabet, *(joined(left, right).decode() for left, right, _ in self.merges), "[UNK]"]
        return WordPiece({token: id for id, token in enumerate(tokens)}, len(tokens) - 1, learned=self.merges)

    def _unigram(self) -> Algorithm:
        size = len(self.tokens)
        reserved = ["<unk>", *(BYTE_SPELLINGS if self.recipe.byte_fallback else ())]
        tokens, scores = zip(*self.tokens, *((token, RESERVED_SCORE) for token in reserved), strict=True)
        # A typed `<0x41>` is six characters, never the byte that it spells.
        hidden = range(size, len(tokens)) if self.recipe.byte_fallback else ()
        return Unigram(tokens, scores, size, self._fallback(size), self.recipe.metaspace, hidden)

    def _words(self) -> Algorithm:
        return WholeWords([word for word, _ in self.tokens])

    def _fallback(self, unknown: TokenId) -> Sequence[TokenId] | None:
        return range(unknown + 1, unknown + 257) if self.recipe.byte_fallback else None

    def __repr__(self) -> str:
        return f"<Model: {self.recipe.algorithm}, {len(self.merges) or len(self.tokens):,} learned>"

    def __getstate__(self) -> dict[str, object]:
        """Only the data goes to another process; the tokenizer and its caches are rebuilt there."""
        return {field.name: getattr(self, field.name) for field in fields(self)}


@dataclass(frozen=True, eq=False, repr=False)
class ModelTokenizer(Tokenizer):
    """A tokenizer that was trained here, and so can be saved as a model file."""

    model: Model = field(kw_only=True)


def _with_spaces(tokenizer: Tokenizer, ids: Sequence[TokenId]) -> bytes:
    """The split dropped all white space, so one space between words is the best guess."""
    algorithm = tokenizer.algorithm
    parts = []
    for place, id in enumerate(ids):
        continues = isinstance(algorithm, WordPiece) and algorithm.continues(id)
        parts.append((b"" if continues or not place else b" ") + tokenizer.vocabulary[id])
    return b"".join(parts)
