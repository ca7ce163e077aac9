"""Comparing tokenizers on uploaded files: the form, and the result's tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from pydantic import Field

from app.language import _, explain
from app.training.comparison import StoredComparison
from app.training.tasks import MAX_UPLOAD_BYTES
from app.views.chips import Chip
from app.views.choices import ChoiceGroup, model_choices, title_or_name
from app.views.query import Query
from app.views.tools.model_set import Names, usual_models
from mergelab.comparison.results import FileCounts, ModelCounts
from mergelab.corpus.encodings import ENCODINGS
from mergelab.corpus.notes import Note
from mergelab.errors import Problem
from mergelab.registry import ModelRegistry


class FileComparisonQuery(Query):
    models: Names = ()
    field: str = Field("", max_length=200)
    encoding: str = Field("", max_length=40)


@dataclass(frozen=True)
class ComparisonForm:
    query: FileComparisonQuery
    groups: tuple[ChoiceGroup, ...]
    ticked: tuple[str, ...]
    encodings: list[tuple[str, str]]
    problem: Problem | None
    megabytes: int = MAX_UPLOAD_BYTES >> 20


@dataclass(frozen=True)
class CountsRow:
    name: str
    title: str
    counts: FileCounts
    percent: float
    """Its tokens, beside the most that any tokenizer needs."""
    fewest: bool
    vocabulary_percent: float


@dataclass(frozen=True)
class CostlyWordRow:
    word: str
    count: int
    chips: list[Chip]
    link: str


@dataclass(frozen=True)
class ComparisonView:
    total: list[CountsRow]
    files: list[list[CountsRow]]
    """Empty if there is only one."""
    words: list[tuple[str, list[CostlyWordRow]]]
    notes: list[tuple[str, str]]


def comparison_form(
    query: FileComparisonQuery, models: ModelRegistry, problem: Problem | None
) -> ComparisonForm:
    ticked = query.models or usual_models()
    encodings = [("", _("Detect it")), *ENCODINGS.items()]
    return ComparisonForm(query, model_choices(models, *ticked), ticked, encodings, problem)


def comparison_view(stored: StoredComparison, models: ModelRegistry) -> ComparisonView:
    results = stored.models
    titles = [title_or_name(models, result.model) for result in results]
    by_file = [*zip(*(result.files for result in results), strict=True)]
    return ComparisonView(
        _rows(results, titles, [result.total for result in results]),
        [_rows(results, titles, counts) for counts in by_file] if len(by_file) > 1 else [],
        [(title, _words(result)) for title, result in zip(titles, results, strict=True)],
        [(note.file, explain(Note(note.message, note.values))) for note in stored.notes],
    )


def _rows(results: Sequence[ModelCounts], titles: list[str], counts: Sequence[FileCounts]) -> list[CountsRow]:
    """Fewest tokens first. A tokenizer that loses part of the text cannot be the best at it."""
    most = max(1, *(each.tokens for each in counts))
    fewest = min((each.tokens for each in counts if each.is_whole), default=None)
    rows = (
        CountsRow(
            result.model,
            title,
            each,
            round(100 * each.tokens / most, 1),
            len(counts) > 1 and each.is_whole and each.tokens == fewest,
            100 * each.vocabulary_used / result.vocab_size,
        )
        for result, title, each in zip(results, titles, counts, strict=True)
    )
    return sorted(rows, key=lambda row: row.counts.tokens)


def _words(result: ModelCounts) -> list[CostlyWordRow]:
    return [
        CostlyWordRow(
            word.text.strip(),
            word.count,
            [Chip(token.id, bytes.fromhex(token.hex), token.kind) for token in word.tokens],
            "/lab?" + urlencode({"model": result.model, "text": word.text, "merges": "all", "at": 0}),
        )
        for word in result.worst_words
    ]
