"""A first reading of a corpus, for all that does not depend on the tokenizer."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import regex

from mergelab.corpus.documents import File, open_documents
from mergelab.corpus.notes import Note
from mergelab.corpus.reader import NoText
from mergelab.errors import Problem
from mergelab.messages import N_

FREQUENT_WORDS = 2_000
LONGEST_WORD = 30
_BATCH = 1_000
# Nothing marks where a Chinese word ends, so each character stands for one.
_WORD = regex.compile(r"(?V1)\p{Han}|[\p{L}--\p{Han}][[\p{L}\p{M}]--\p{Han}]+")
_MAX_HELD = 8_000_000

Progress = Callable[[int], object]
"""Told how many of the present file's stored bytes have been read."""


@dataclass
class SurveyedFile:
    file: File
    documents: int = 0
    bytes: int = 0
    words: int = 0
    """Runs of characters between white space."""
    characters: Counter[str] = field(default_factory=Counter)
    """All but white space."""


@dataclass
class Survey:
    files: list[SurveyedFile]
    frequent: list[tuple[str, int]]
    notes: list[tuple[str, Note]]


def read_documents(
    file: File, on_progress: Progress, notes: list[tuple[str, Note]] | None = None
) -> Iterator[Iterable[str]]:
    """Each document, in blocks."""
    with open_documents(file) as documents:

        def reporting(texts: Iterable[str]) -> Iterator[str]:
            unreported = 0
            for text in texts:
                yield text
                if (unreported := unreported + len(text)) > 50_000:
                    unreported = 0
                    on_progress(documents.position())

        if documents.layout:
            yield from ([record] for record in reporting(documents.records()))
        else:
            yield reporting(documents.reader)
        if notes is not None:
            notes += ((file.name, note) for note in documents.notes)


def split_blocks(blocks: Iterable[str], separator: re.Pattern[str]) -> Iterator[list[str]]:
    """What `separator.split` gives the whole text, a few parts at a time. The last part comes alone.

    >>> list(split_blocks(["a b", "c", "d e"], re.compile(" ")))
    [['a'], ['bcd'], ['e']]
    """
    held: list[str] = []
    for block in blocks:
        first, *rest = separator.split(block)
        held.append(first)
        if rest:
            yield ["".join(held), *rest[:-1]]
            held = rest[-1:]
    yield ["".join(held)]


def by_count(counts: Mapping[str, int]) -> Iterator[tuple[str, int]]:
    """Texts that occur equally often, joined by spaces, so that one call can work on many."""
    groups = defaultdict(list)
    for text, times in counts.items():
        groups[times].append(text)
    for times, texts in groups.items():
        for start in range(0, len(texts), _BATCH):
            yield " ".join(texts[start : start + _BATCH]), times


def add_times(total: Counter[str], items: Iterable[str], times: int) -> None:
    if times == 1:
        total.update(items)
    else:
        for item, count in Counter(items).items():
            total[item] = total.get(item, 0) + count * times


def survey(files: Sequence[File], progress_of: Callable[[int], Progress]) -> Survey:
    found = Survey([], [], [])
    words: Counter[str] = Counter()
    for place, file in enumerate(files):
        try:
            found.files.append(_survey_file(file, words, progress_of(place), found.notes))
        except NoText as reason:
            if not file.in_folder:
                raise
            found.notes.append(("", Note(N_("Passed over: {reason}"), {"reason": str(reason)})))
    if not found.files:
        raise Problem("None of these files holds any text.")
    short = Counter({word: times for word, times in words.items() if len(word) <= LONGEST_WORD})
    commonest = short.most_common(FREQUENT_WORDS)
    found.frequent = [(word, times) for word, times in commonest if times > 1] or commonest
    return found


def _survey_file(
    file: File, words: Counter[str], on_progress: Progress, notes: list[tuple[str, Note]]
) -> SurveyedFile:
    found, held = SurveyedFile(file), 0
    runs: Counter[str] = Counter()

    def settle() -> None:
        found.words += runs.total()
        for text, times in by_count(runs):
            add_times(found.characters, text, times)
            add_times(words, _WORD.findall(text), times)
        del found.characters[" "]
        runs.clear()

    for blocks in read_documents(file, on_progress, notes):
        found.documents += 1
        unfinished: list[str] = []
        for block in filter(None, blocks):
            found.bytes += len(block.encode())
            # The marks show whether a run of characters goes on from the last block, or into the next.
            first, *rest = f".{block}.".split()
            unfinished.append(first[1:] if rest else block)
            if rest:
                runs.update(filter(None, ["".join(unfinished)]))
                unfinished = [rest.pop()[:-1]]
                runs.update(rest)
            if (held := held + len(block)) > _MAX_HELD:
                held = 0
                settle()
        runs.update(filter(None, ["".join(unfinished)]))
    settle()
    return found
