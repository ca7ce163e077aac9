"""A finished training, ready to be shown at any step. The server itself trains only tiny ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from app.models.trained import TrainedSource, trained_source
from app.training.journal import LONGEST_WORD, Journal, record
from app.training.word_counts import typed_words
from app.views.chips import Chip
from app.views.training import recipes
from app.views.training.query import TrainingQuery
from mergelab.bpe.fast_encoder import BYTES
from mergelab.bpe.trainer import Pair, join
from mergelab.corpus.mix import Counts, Text, WeightedSource, count_mix
from mergelab.corpus.notes import Note
from mergelab.errors import Problem
from mergelab.model import Model
from mergelab.recipe import Recipe
from mergelab.registry import ModelRegistry
from mergelab.tokens import TokenId
from mergelab.training_input import TrainingInput
from mergelab.wordpiece.trainer import joined

TINY_BYTES = 1_500
TINY_UNIGRAM_BYTES = 400
_MANY_TOKENS = 6_000


@dataclass(frozen=True, eq=False)
class TrainingReplay:
    model: Model
    journal: Journal
    tiny: bool = False
    notes: Sequence[tuple[str, Note]] = ()
    sources: Sequence[tuple[str, int]] = ()

    @property
    def last(self) -> int:
        return max(len(self.journal.merges), len(self.journal.rounds) - 1)

    @cached_property
    def tokens(self) -> list[bytes]:
        """By id; WordPiece's are spelled with their `##`."""
        recipe = self.model.recipe
        start = BYTES if recipe.base == "bytes" else map(str.encode, self.model.alphabet)
        add = joined if recipe.algorithm == "wordpiece" else bytes.__add__
        return [*start, *(add(left, right) for left, right, _ in self.model.merges)]

    @property
    def first_merged(self) -> TokenId:
        return len(self.tokens) - len(self.model.merges)

    @cached_property
    def ids(self) -> dict[bytes, TokenId]:
        return {token: id for id, token in enumerate(self.tokens)}

    @cached_property
    def commonest(self) -> list[str]:
        return sorted(self.journal.words, key=self.journal.words.__getitem__, reverse=True)

    @cached_property
    def _made(self) -> dict[Pair, TokenId]:
        rules = enumerate(self.model.merges, self.first_merged)
        return {(self.ids[left], self.ids[right]): id for id, (left, right, _) in rules}

    def chip(self, id: TokenId) -> Chip:
        spelling = self.model.tokenizer.spelling(id) if self.model.recipe.end_of_word else None
        return Chip(id, self.tokens[id], spelling=spelling)

    def standing(self, word: str, step: int) -> tuple[TokenId, ...]:
        """One of the corpus's words, as training had it after `step` merges."""
        recipe, end = self.model.recipe, self.first_merged + step
        if recipe.base == "bytes":
            ids = tuple(word.encode()[:LONGEST_WORD])
        else:
            mark = "##" * (recipe.algorithm == "wordpiece")
            ids = tuple(self.ids[(mark * bool(at) + letter).encode()] for at, letter in enumerate(word))
        while len(ids) > 1:
            id, pair = min((self._made.get(pair, end), pair) for pair in pairwise(ids))
            if id >= end:
                break
            ids = join(ids, pair, id)
        return ids


def walk_of(query: TrainingQuery, models: ModelRegistry) -> TrainingReplay | None:
    """The training that the query names or describes; None if it is a worker's job and not done yet."""
    if query.trained:
        trained_source(models).check_own(query.trained)
        large = models.entry(query.trained).vocab_size > _MANY_TOKENS
        return (_large_stored if large else _small_stored)(trained_source(models), query.trained)
    if query.corpus not in ("words", "text"):
        return None
    typed = query.words if query.corpus == "words" else query.text
    if len(typed.encode()) > (TINY_UNIGRAM_BYTES if query.algorithm == "unigram" else TINY_BYTES):
        return None
    return _tiny(typed, query.corpus == "words", recipes.recipe(query))


@lru_cache(maxsize=128)
def _tiny(typed: str, counted: bool, recipe: Recipe) -> TrainingReplay | None:
    words = typed_words(typed) if counted else {}
    start = TrainingInput.of(
        count_mix([WeightedSource(Counts(words) if counted else Text(typed))], recipe).counts, recipe
    )
    if any(len(word.encode()) >= LONGEST_WORD for word in start.counts):
        return None
    model, journal = record(start)
    return TrainingReplay(model, journal, tiny=True)


def _stored(source: TrainedSource, name: str) -> TrainingReplay:
    background = source.background(name)
    if not background.journal:
        raise Problem("This tokenizer came as a file, which does not hold the steps of its training.")
    journal = Journal.parse(background.journal)
    return TrainingReplay(
        source.trained(name).model, journal, notes=background.notes, sources=background.sources
    )


_small_stored = lru_cache(maxsize=32)(_stored)
_large_stored = lru_cache(maxsize=4)(_stored)
