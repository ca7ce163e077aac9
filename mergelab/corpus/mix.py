"""A corpus made of several parts, each counted as many times as its weight."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from mergelab.corpus.books import NOVELS, novel_counts, novel_manifest
from mergelab.corpus.counting import Counting, add_counts
from mergelab.corpus.declaration import declaration_text
from mergelab.corpus.documents import File as File
from mergelab.corpus.documents import open_documents
from mergelab.corpus.notes import Note
from mergelab.corpus.reader import NoText
from mergelab.corpus.samples import sample_text
from mergelab.errors import Problem
from mergelab.messages import N_
from mergelab.recipe import Recipe
from mergelab.tokenizer import check_text
from mergelab.workers import parallel_map

MAX_WEIGHT = 1000
HELD_OUT_SHARE = 0.1
MAX_HELD_OUT = 20_000
SHORTEST_TO_HOLD_OUT = 5_000
"""In characters. A shorter text is an example to follow by hand, and its tenth would prove nothing."""
STRETCH_CHARACTERS = 500_000
"""How much text is counted at a time."""
_PARALLEL_FROM_STRETCHES = 16


@dataclass(frozen=True)
class Text:
    """A text that is taken exactly as it is."""

    text: str


@dataclass(frozen=True)
class Counts:
    """Chunks with their counts: a textbook's few words, or a novel's table."""

    counts: Mapping[str, int]


@dataclass(frozen=True)
class Novel:
    language: str


Source = Text | Counts | Novel | File


@dataclass(frozen=True)
class WeightedSource:
    source: Source
    weight: int = 1
    title: str = ""

    def __post_init__(self) -> None:
        if not 1 <= self.weight <= MAX_WEIGHT:
            raise Problem("A weight is how many times a text counts: choose 1 to {limit}.", limit=MAX_WEIGHT)

    @property
    def size(self) -> int:
        """About how many bytes there are to read; 0 for a pipe."""
        match self.source:
            case Text(text):
                return len(text.encode(errors="replace"))
            case Counts(counts):
                return sum(map(len, counts))
            case Novel(language):
                return novel_manifest(language).bytes
            case File() as file:
                return file.size


@dataclass
class Mix:
    """The parts, counted together."""

    counts: dict[str, int] = field(default_factory=dict)
    notes: list[tuple[str, Note]] = field(default_factory=list)
    """Each with the name of the file that it is about."""
    held_out: str = ""
    ends: list[tuple[list[str], int]] = field(default_factory=list)
    """In its place with `count_held_out`: the end of each text or its last records, and their weight."""
    sources: list[tuple[str, int]] = field(default_factory=list)
    """The parts that have titles, with their weights."""


def built_in(name: str) -> Source | None:
    """The text that a name such as `verne-fr`, `udhr:fra` or `sample:python` stands for."""
    kind, _, key = name.partition(":")
    if key and kind in ("udhr", "sample"):
        return Text(declaration_text(key) if kind == "udhr" else sample_text(key))
    return next((Novel(language) for language, novel in NOVELS.items() if novel == name), None)


def count_mix(
    parts: Sequence[WeightedSource],
    recipe: Recipe | Counting,
    on_progress: Callable[[int, int], object] = lambda done, total: None,
    workers: int = 1,
    hold_out: bool = False,
    count_held_out: bool = False,
) -> Mix:
    """Count for a recipe. With `hold_out`, the end of each long text is kept aside, not counted.

    With `count_held_out` as well it is counted all the same, for a caller that trains with and without it.
    """
    mix = Mix(sources=[(part.title, part.weight) for part in parts if part.title])
    counting = Counting(recipe) if isinstance(recipe, Recipe) else recipe
    reading = _Reading(
        mix, counting, on_progress, MAX_HELD_OUT // len(parts) if hold_out else 0, count_held_out
    )
    # Starting processes takes longer than counting a few megabytes.
    if (
        all(part.size for part in parts)
        and sum(part.size for part in parts) < _PARALLEL_FROM_STRETCHES * STRETCH_CHARACTERS
    ):
        workers = 1
    count = partial(_count, reading.counting)
    for counts, weight in parallel_map(count, reading.batches(parts), workers):
        add_counts(mix.counts, counts.items(), weight)
    return mix


_Content = list[str] | Mapping[str, int]
"""Texts that no word reaches across, or counts."""
_Batch = tuple[_Content, int]


def _count(counting: Counting, batch: _Batch) -> tuple[Mapping[str, int], int]:
    content, weight = batch
    return counting.count(*content) if isinstance(content, list) else content, weight


@dataclass
class _Reading:
    mix: Mix
    counting: Counting
    on_progress: Callable[[int, int], object]
    hold_out: int
    count_held_out: bool
    weight: int = 1
    """That of the part being read."""

    def batches(self, parts: Sequence[WeightedSource]) -> Iterator[_Batch]:
        sizes = [part.size for part in parts]
        done, total = 0, sum(sizes)
        for part, size in zip(parts, sizes, strict=True):
            self.weight = part.weight
            for content, position in self._contents(part.source):
                yield content, part.weight
                self.on_progress(done + min(position, size), total)
            done += size
        self.on_progress(total, total)

    def _contents(self, source: Source) -> Iterator[tuple[_Content, int]]:
        """What there is to count, each with how far into the source it ends."""
        match source:
            case Counts(counts):
                check_text("".join(counts))
                yield dict(counts), 0
            case Novel(language):
                if self.counting.recipe.split == "none":
                    raise Problem("The novel is kept as word counts, so it needs a split other than “none”.")
                yield dict(novel_counts(language)), 0
            case Text(text):
                check_text(text)
                yield from (([stretch], 0) for stretch in self._stretches([text], ""))
            case File():
                try:
                    yield from self._file(source)
                except NoText as reason:
                    if not source.in_folder:
                        raise
                    note = Note(N_("Passed over: {reason}"), {"reason": str(reason)})
                    self.mix.notes.append(("", note))

    def _file(self, file: File) -> Iterator[tuple[_Content, int]]:
        first = len(self.mix.notes)
        with open_documents(file) as documents:
            if documents.layout:
                batches = self._record_batches(documents.records(), file.name)
            else:
                batches = ([stretch] for stretch in self._stretches(documents.reader, file.name))
            yield from ((batch, documents.position()) for batch in batches)
        self.mix.notes[first:first] = ((file.name, note) for note in documents.notes)

    def _record_batches(self, records: Iterable[str], name: str) -> Iterator[list[str]]:
        batch: list[str] = []
        size = 0
        for record in self._holding_out_records(records, name) if self.hold_out else records:
            batch.append(record)
            if (size := size + len(record)) >= STRETCH_CHARACTERS:
                yield batch
                batch, size = [], 0
        yield batch

    def _holding_out_records(self, records: Iterable[str], name: str) -> Iterator[str]:
        """All but the last records."""
        tail: deque[str] = deque()
        held = length = 0
        for record in records:
            tail.append(record)
            held, length = held + len(record), length + len(record)
            while held > self.hold_out:
                held -= len(tail[0])
                yield tail.popleft()
        while held > _share(length):
            held -= len(tail[0])
            yield tail.popleft()
        yield from self._keep_aside(list(tail), name)

    def _stretches(self, blocks: Iterable[str], name: str) -> Iterator[str]:
        return self.counting.stretches(
            self._holding_out(blocks, name) if self.hold_out else blocks, STRETCH_CHARACTERS
        )

    def _holding_out(self, blocks: Iterable[str], name: str) -> Iterator[str]:
        """All but the text's last words."""
        tail, length = "", 0
        for block in blocks:
            tail, length = tail + block, length + len(block)
            yield tail[: -self.hold_out]
            tail = tail[-self.hold_out :]
        cut = len(tail) - min(len(tail), _share(length))
        if (space := tail.find(" ", cut, cut + 40)) >= 0:
            cut = space
        yield tail[:cut]
        yield from self._keep_aside([tail[cut:]], name)

    def _keep_aside(self, texts: list[str], name: str) -> Iterator[str]:
        if self.count_held_out:
            self.mix.ends.append((texts, self.weight))
            yield from texts
        elif kept := "\n".join(texts):
            self.mix.held_out += ("\n" if self.mix.held_out else "") + kept
            message = N_("Kept the last {count} characters aside, to judge the tokenizer on unseen text.")
            self.mix.notes.append((name, Note(message, {"count": len(kept)})))


def _share(length: int) -> int:
    return int(length * HELD_OUT_SHARE) if length >= SHORTEST_TO_HOLD_OUT else 0
