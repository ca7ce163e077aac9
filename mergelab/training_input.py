"""Where training starts: the corpus as counted words, the alphabet, and how much there is to learn."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from mergelab.bpe.fast_encoder import BYTES
from mergelab.bpe.trainer import Words
from mergelab.conventions import Conventions
from mergelab.errors import Problem
from mergelab.printable import BYTE_SPELLINGS
from mergelab.recipe import MAX_SIZE, Recipe
from mergelab.splits import count_words
from mergelab.unigram.encoder import METASPACE
from mergelab.unigram.trainer import count_characters
from mergelab.wordpiece.encoder import CONTINUATION


@dataclass(frozen=True)
class TrainingInput:
    recipe: Recipe
    counts: Mapping[str, int]
    """How often each word occurs, in order of first appearance."""

    @classmethod
    def of(cls, chunk_counts: Mapping[str, int], recipe: Recipe) -> "TrainingInput":
        """The start for counts of `splits.chunks`, or of whole texts for split `none`."""
        counts = _count_words(_without_specials(chunk_counts, recipe), recipe)
        if not counts:
            raise Problem("There is no word to learn from. Give some text.")
        return cls(recipe, counts)

    @cached_property
    def left_out(self) -> Mapping[str, int]:
        """The characters that are too rare for the recipe's coverage, with their counts."""
        if self.recipe.coverage == 1:
            return {}
        counts = Counter(count_characters(self.counts))
        missing = self.recipe.coverage * counts.total()
        marks_words = self.recipe.metaspace or self.recipe.end_of_word
        rare = {}
        for character, count in counts.most_common():
            if missing <= 0 and not (character == " " and marks_words):
                rare[character] = count
            missing -= count
        return rare

    @cached_property
    def covered(self) -> Mapping[str, int]:
        """The words, broken wherever a character was left out; WordPiece can use no part of such a word."""
        if not self.left_out:
            return self.counts
        if self.recipe.algorithm in ("wordpiece", "words"):
            return {word: n for word, n in self.counts.items() if self.left_out.keys().isdisjoint(word)}
        return _broken(self.counts, f"[{re.escape(''.join(self.left_out))}]")

    @cached_property
    def alphabet(self) -> tuple[str, ...]:
        """The starting characters; none for bytes. WordPiece lists those that start a word, then the rest."""
        if self.recipe.base == "bytes" or self.recipe.algorithm == "words":
            return ()
        if self.recipe.algorithm != "wordpiece":
            return tuple(sorted(set("".join(self.covered))))
        inner = sorted(set("".join(word[1:] for word in self.covered)))
        return (
            *sorted({word[0] for word in self.covered}),
            *(CONTINUATION + character for character in inner),
        )

    @cached_property
    def tokens(self) -> tuple[bytes, ...]:
        """The starting tokens, by id."""
        return BYTES if self.recipe.base == "bytes" else tuple(map(str.encode, self.alphabet))

    @cached_property
    def words(self) -> Words:
        """The words as ids of starting tokens, for the algorithms that merge."""
        if self.recipe.base == "bytes":
            return {tuple(word.encode()): times for word, times in self.covered.items()}
        first = {spelling: id for id, spelling in enumerate(self.alphabet) if len(spelling) == 1}
        inner = {spelling[-1]: id for id, spelling in enumerate(self.alphabet)}.__getitem__
        return {(first[word[0]], *map(inner, word[1:])): times for word, times in self.covered.items()}

    @property
    def smallest_size(self) -> int:
        """The size of the vocabulary before anything is learned."""
        return len(self.tokens) + self.recipe.reserved

    @property
    def wanted(self) -> int:
        """How many merges, or tokens beyond the alphabet, the recipe asks for."""
        recipe = self.recipe
        if recipe.vocab_size is None:
            return MAX_SIZE if recipe.merges is None else recipe.merges
        if recipe.vocab_size < self.smallest_size:
            raise Problem(
                "The starting tokens ({alphabet}) and the unknown, fallback and special ones ({reserved})"
                " must all fit, so choose a vocabulary of at least {least}.",
                alphabet=len(self.tokens),
                reserved=recipe.reserved,
                least=self.smallest_size,
            )
        return recipe.vocab_size - self.smallest_size


def _count_words(chunk_counts: Mapping[str, int], recipe: Recipe) -> Mapping[str, int]:
    cutter = recipe.cutter
    if not isinstance(cutter, Conventions) or not recipe.metaspace:
        return count_words(chunk_counts, cutter)
    counts: Counter[str] = Counter()
    for chunk, times in chunk_counts.items():
        # A chunk begins with white space unless it begins a text, and only a text gets the added space.
        inside = recipe.split != "none" and chunk[:1].isspace()
        for word in cutter.inner_words(chunk.replace(METASPACE, " ")) if inside else cutter.words(chunk):
            counts[word] += times
    return counts


def _without_specials(chunk_counts: Mapping[str, int], recipe: Recipe) -> Mapping[str, int]:
    """A special token in the corpus is a boundary: nothing is learned from it or across it."""
    reserved = [*recipe.specials, *filter(None, [recipe.unknown_text])]
    if recipe.byte_fallback:
        reserved += BYTE_SPELLINGS
    pattern = "|".join(map(re.escape, sorted(reserved, key=len, reverse=True)))
    return _broken(chunk_counts, pattern) if pattern else chunk_counts


def _broken(counts: Mapping[str, int], pattern: str) -> Mapping[str, int]:
    """The counts of what is left of each text when the pattern's matches are cut out."""
    split = re.compile(pattern).split
    parts: dict[str, int] = {}
    for text, times in counts.items():
        for part in filter(None, split(text)):
            parts[part] = parts.get(part, 0) + times
    return parts
