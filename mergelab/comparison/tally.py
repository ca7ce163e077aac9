"""One tokenizer's counts on a corpus. Each distinct word is encoded once."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain

from mergelab.bpe.fast_encoder import Bpe
from mergelab.comparison.batch_bpe import BatchBpe
from mergelab.comparison.boundaries import ANCHOR, safe_spaces
from mergelab.comparison.quick_words import WordCutter, quick_words
from mergelab.comparison.results import CostlyWord, FileCounts, ModelCounts, WordToken
from mergelab.comparison.survey import Progress, Survey, add_times, by_count, read_documents, split_blocks
from mergelab.display.chips import kind_of
from mergelab.errors import Problem
from mergelab.tokenizer import Tokenizer
from mergelab.tokens import TokenId

WORST_WORDS = 10
BUFFERED_CHARACTERS = 16_000_000
"""Characters read before their distinct stretches are reduced to words."""
_LONGEST_CACHED = 100
BATCH_FROM_BYTES = 200_000
_UNSPACED_SCRIPTS = re.compile("[\u0e00-\u0eff\u3040-\u9fff]")


@dataclass
class _Totals:
    tokens: int = 0
    unknown_tokens: int = 0
    unknown_characters: int = 0
    used: set[TokenId] = field(default_factory=set)


def tally(
    name: str,
    tokenizer: Tokenizer,
    corpus: Survey,
    allow_special: bool,
    progress_of: Callable[[int], Progress],
) -> ModelCounts:
    alphabet = set().union(*(each.characters for each in corpus.files))
    spaces = safe_spaces(tokenizer, alphabet, allow_special)
    large = sum(each.bytes for each in corpus.files) >= BATCH_FROM_BYTES
    batch = BatchBpe.of(tokenizer.algorithm) if large and spaces else None
    counter = _TokenCounter(tokenizer, spaces, allow_special, quick_words(tokenizer, alphabet, batch), batch)
    is_lost = cache(lambda character: _is_lost(tokenizer, character))
    rows, used = [], set[TokenId]()
    for place, each in enumerate(corpus.files):
        totals = counter.count(read_documents(each.file, progress_of(place)))
        used |= totals.used
        rows.append(
            FileCounts(
                each.file.name,
                each.documents,
                each.bytes,
                each.words,
                totals.tokens,
                totals.unknown_tokens,
                totals.unknown_characters,
                sum(times for character, times in each.characters.items() if is_lost(character)),
                len(totals.used),
            )
        )
    worst = _worst_words(tokenizer, corpus.frequent)
    return ModelCounts(name, tokenizer.vocab_size(), rows, len(used), worst)


@dataclass
class _TokenCounter:
    tokenizer: Tokenizer
    spaces: re.Pattern[str] | None
    allow_special: bool
    words: WordCutter
    batch: BatchBpe | None
    known: dict[str, Sequence[TokenId]] = field(default_factory=dict)

    def count(self, documents: Iterable[Iterable[str]]) -> _Totals:
        totals = _Totals()
        for texts in self._distinct_texts(documents):
            words: Counter[str] = Counter()
            for text, times in texts:
                ordinary = []
                for stretch, special in self.tokenizer.stretches(text, self.allow_special):
                    if special is None:
                        ordinary.append(stretch)
                    else:
                        totals.tokens += times
                        totals.used.add(special)
                        if special == self.tokenizer.algorithm.unknown:
                            totals.unknown_tokens += times
                add_times(words, self.words(ordinary), times)
            self._encode(words, totals)
        return totals

    def _distinct_texts(self, documents: Iterable[Iterable[str]]) -> Iterator[Iterable[tuple[str, int]]]:
        """Batches of texts with counts, whose tokens add up to those of the documents."""
        if self.spaces is None:
            yield from ([("".join(blocks), 1)] for blocks in documents)
            return
        first, inner, last = Counter[str](), Counter[str](), Counter[str]()
        held = 0
        for blocks in documents:
            batches = split_blocks(blocks, self.spaces)
            pending = next(batches)
            held += len(pending[0])
            first[pending.pop(0)] += 1
            for batch in chain(batches, [None]):
                (inner if batch else last).update(pending)
                if (held := held + sum(map(len, pending))) > BUFFERED_CHARACTERS:
                    yield _in_context(first, inner, last)
                    first, inner, last, held = Counter(), Counter(), Counter(), 0
                pending = batch or []
        yield _in_context(first, inner, last)

    def _encode(self, words: Counter[str], totals: _Totals) -> None:
        if self.batch:
            tokens, used, words = self.batch.count(words)
            totals.tokens += tokens
            totals.used |= used
        algorithm, known = self.tokenizer.algorithm, self.known
        ids_of, unknown, use = algorithm.ids, algorithm.unknown, totals.used.update
        for word, times in words.items():
            if not times:
                continue
            if (ids := known.get(word)) is None:
                ids = ids_of(word)
                if len(word) <= _LONGEST_CACHED:
                    known[word] = ids
            totals.tokens += len(ids) * times
            use(ids)
            if unknown is not None and unknown in ids:
                data = word.encode()
                spans = {(start, end) for id, start, end in algorithm.encode(word) if id == unknown}
                totals.unknown_tokens += ids.count(unknown) * times
                totals.unknown_characters += times * sum(
                    len(data[start:end].decode(errors="ignore").strip()) for start, end in spans
                )


def _in_context(first: Counter[str], inner: Counter[str], last: Counter[str]) -> Iterator[tuple[str, int]]:
    """A tokenizer may add a prefix to a text. So all but openings follow a word, which is then taken off."""
    yield from first.items()
    anchors = 0
    for text, times in chain(by_count(inner), last.items()):
        anchors += times
        yield f"{ANCHOR} {text}", times
    if anchors:
        yield ANCHOR, -anchors


def _is_lost(tokenizer: Tokenizer, character: str) -> bool:
    """Whether a character, or one of its bytes, leaves no token at all, not even the unknown one."""
    algorithm, words = tokenizer.algorithm, tokenizer.cutter.words
    if tokenizer.no_replay:
        return tokenizer.ids(ANCHOR + character) == tokenizer.ids(ANCHOR)
    if isinstance(algorithm, Bpe) and algorithm.unknown is None and not algorithm.fallback:
        units = algorithm.units("".join(words(character)).strip(" "))[0]
        if not all(unit in algorithm.tokens for unit in units):
            return True
    return "".join(words(ANCHOR + character)).rstrip(" ▁") == "".join(words(ANCHOR)).rstrip(" ▁")


def _worst_words(tokenizer: Tokenizer, frequent: Iterable[tuple[str, int]]) -> list[CostlyWord]:
    """The words that spend most tokens beyond one each. An unknown word counts as one token a letter."""
    adds_space = tokenizer.cutter.words(f"{ANCHOR} {ANCHOR}")[-1:] == tokenizer.cutter.words(ANCHOR)
    costs = []
    for word, times in frequent:
        text = word if adds_space or _UNSPACED_SCRIPTS.match(word) else " " + word
        try:
            ids = tokenizer.ids(text)
        except Problem:  # A model with no unknown token may lack the space.
            continue
        size = max(len(word), len(ids), 2) if tokenizer.algorithm.unknown in ids else len(ids)
        if size > 1:
            costs.append(((size - 1) * times, text, times, ids))
    costs.sort(key=lambda cost: -cost[0])
    return [
        CostlyWord(
            text, times, [WordToken(id, tokenizer.vocabulary[id].hex(), kind_of(tokenizer, id)) for id in ids]
        )
        for _, text, times, ids in costs[:WORST_WORDS]
    ]
