"""The form that extends a vocabulary, and what a tokenizer's page says of an extension."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from pydantic import Field

from app import language
from app.language import _, ngettext, translate
from app.models.trained import trained_source
from app.training.tasks import MAX_MERGES, MAX_UPLOAD_BYTES
from app.views.chips import Chip
from app.views.choices import title_of
from app.views.query import LINK_LIMIT, Count, Query, typed_text
from app.views.tools.language_names import translation_names
from app.views.training import recipes
from app.views.training.query import PASTE_LIMIT, TrainingQuery
from mergelab.corpus.encodings import ENCODINGS
from mergelab.errors import NotFound, Problem
from mergelab.extension.model import Extension, Gain, NewToken
from mergelab.registry import ModelRegistry

PAGE_SIZE = 50


class ExtensionQuery(Query):
    model: str = Field("", max_length=200)
    merges: Count = 500
    corpus: Literal["udhr", "files", "text"] = "udhr"
    translation: str = Field("ike", max_length=40)
    text: Annotated[str, typed_text(PASTE_LIMIT)] = ""
    field: str = Field("", max_length=200)
    encoding: str = Field("", max_length=40)

    @property
    def training(self) -> TrainingQuery:
        return TrainingQuery.model_construct(corpus=self.corpus, translation=self.translation, text=self.text)


@dataclass(frozen=True)
class ExtensionForm:
    query: ExtensionQuery
    menus: Mapping[str, Sequence[tuple[str, str]]]
    problem: Problem | None
    most_merges: int = MAX_MERGES
    megabytes: int = MAX_UPLOAD_BYTES >> 20


def extension_form(query: ExtensionQuery, models: ModelRegistry, problem: Problem | None) -> ExtensionForm:
    query = query.model_copy(
        update={"model": query.model or language.LANGUAGES[language.current.get()].model()}
    )
    names = [query.model, *(work.name for work in trained_source(models).own_work() if work.vocab_size)]
    entries = {entry.name: entry for entry in models.entries()}
    for name in names:
        with suppress(NotFound):
            entries.setdefault(name, models.entry(name))
    menus = {
        "model": [(name, title_of(e)) for name, e in entries.items() if e.algorithm == "bpe" and e.available],
        "corpus": [(name, translate(recipes.CORPUS_TITLES[name])) for name in ("udhr", "files", "text")],
        "translation": [*translation_names(language.current.get()).items()],
        "encoding": [("", _("Detect it")), *ENCODINGS.items()],
    }
    return ExtensionForm(query, menus, problem)


def extension_title(query: ExtensionQuery, models: ModelRegistry) -> str:
    entry = models.entry(query.model)
    merges = ngettext("up to {n} merge", "up to {n} merges", query.merges)
    return f"{title_of(entry)[:50]} + {merges}"


@dataclass(frozen=True)
class NewTokenRow:
    token: Chip
    old: tuple[Chip, ...]
    cut_short: bool
    replay: str


@dataclass(frozen=True)
class ExtensionView:
    gain: Gain | None
    percent: float
    rows: tuple[NewTokenRow, ...]
    earlier: int | None
    later: int | None
    """Where the neighbouring pages of new tokens start."""


def extension_view(name: str, extension: Extension, given: Mapping[str, Any]) -> ExtensionView:
    tokens, asked = extension.new_tokens, str(given.get("first", ""))
    first = min(int(asked) if asked.isdecimal() and len(asked) < 10 else 0, max(0, len(tokens) - 1))
    old, end = extension.base.vocabulary, first + PAGE_SIZE
    rows = tuple(
        NewTokenRow(
            Chip(token.id, token.data),
            tuple(Chip(id, old[id]) for id in token.old_ids[:PAGE_SIZE]),
            len(token.old_ids) > PAGE_SIZE,
            _replay(name, token, extension),
        )
        for token in tokens[first:end]
    )
    return ExtensionView(
        extension.gain,
        round(100 * extension.gain.saved, 1) if extension.gain else 0,
        rows,
        max(0, first - PAGE_SIZE) if first else None,
        end if end < len(tokens) else None,
    )


def _replay(name: str, token: NewToken, extension: Extension) -> str:
    """The lab on this token. Part of a character cannot be typed, so its merges show in the vocabulary."""
    try:
        text = token.data.decode()
    except UnicodeDecodeError:
        return f"/vocabulary?{urlencode({'model': name, 'search': token.id, 'token': token.id})}"
    merges = extension.tokenizer.merge_count
    return f"/lab?{urlencode({'model': name, 'text': text[:LINK_LIMIT], 'merges': merges, 'at': 0})}"
