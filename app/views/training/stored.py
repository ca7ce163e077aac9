"""A trained tokenizer's page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from app.language import long_date, ngettext
from app.models.stored_model import MAX_TITLE
from app.models.trained import TrainedSource, trained_source
from app.store import quota
from app.training.journal import Journal
from app.views.choices import title_of
from app.views.query import form_value
from app.views.registry import PlacedWidget, place
from app.views.training.extension import ExtensionView, extension_view
from app.views.widgets.training import cautions, summary
from mergelab.corpus.notes import Note
from mergelab.errors import NotFound, Problem
from mergelab.extension.model import Extension, extension_of
from mergelab.formats.export import FORMATS
from mergelab.formats.extension_export import NEW_TOKENS
from mergelab.formats.model_file import dump_model
from mergelab.loaded import cache_by_tokenizer
from mergelab.registry import ModelRegistry
from mergelab.tokenizer import Tokenizer

OWN_FORMAT = "mergelab"
OWN_FILE = "model.json"
_TINY_VOCABULARY = 100


@dataclass(frozen=True)
class ExportOffer:
    format: str
    title: str
    files: tuple[str, ...]
    lines: str
    refusal: Problem | None = None


@dataclass(frozen=True)
class StoredView:
    name: str
    title: str
    summary: str
    size: int
    cautions: tuple[str, ...]
    stopped: Problem | None
    until: str
    is_owner: bool
    sample: str
    """For a tiny vocabulary, a few words of its corpus: it would know little of any other text."""
    again: str
    """The Train page with this tokenizer's settings."""
    steps: PlacedWidget | None
    judge: PlacedWidget
    downloads: tuple[ExportOffer, ...]
    extension: ExtensionView | None
    extendable: bool
    notes: Sequence[tuple[str, Note]]
    """How an extension's files were read, for its owner. Other trainings say so beside their steps."""
    longest_title: int = MAX_TITLE
    days: int = quota.LIFETIME_DAYS
    most: int = quota.MAX_TOKENIZERS
    megabytes: int = quota.MAX_STORED_BYTES // 10**6


def stored_view(name: str, given: Mapping[str, Any], models: ModelRegistry) -> StoredView:
    entry, is_owner = models.entry(name), trained_source(models).is_own(name)
    trained = trained_source(models).trained(name)
    recipe = trained.model.recipe
    extension = trained.model if isinstance(trained.model, Extension) else None

    def placed(widget: str, **fixed: str) -> PlacedWidget:
        state = given if given.get("widget") == widget else {}
        return place(widget, {**state, **fixed}, models, uid=widget, action=f"/train/{name}")

    walkable = is_owner and _has_steps(trained_source(models), name)
    settings = {
        key: form_value(value) for key, value in vars(recipe).items() if key not in ("merges", "vocab_size")
    }
    settings |= {"specials": " ".join(recipe.specials), "coverage": f"{100 * recipe.coverage:g}"}
    settings |= {
        "size": form_value(recipe.vocab_size or recipe.merges),
        "unit": "tokens" if recipe.vocab_size else "merges",
    }
    return StoredView(
        name=name,
        title=title_of(entry),
        summary=_extension_summary(extension) if extension else summary(recipe, sized=False),
        size=entry.vocab_size,
        cautions=() if extension else cautions(recipe),
        stopped=trained.model.stopped,
        until=long_date(trained.expires),
        is_owner=is_owner,
        sample=_sample(models, name) if walkable and entry.vocab_size < _TINY_VOCABULARY else "",
        again=f"/train?corpus=files&{urlencode(settings)}",
        steps=placed("training", trained=name, show="exercises,vocabulary") if walkable else None,
        judge=placed("judge", model=name, show="text,kinds,size,longest,unused"),
        downloads=_downloads(models[name]),
        extension=extension_view(name, extension, given) if extension else None,
        notes=trained_source(models).background(name).notes if extension and is_owner else (),
        extendable=recipe.algorithm == "bpe",
    )


def _extension_summary(extension: Extension) -> str:
    return ngettext("BPE, extended by {n} merge", "BPE, extended by {n} merges", len(extension.merges))


def _sample(models: ModelRegistry, name: str) -> str:
    examples = Journal.parse(trained_source(models).background(name).journal).examples
    return " ".join(word.strip() for word in examples)


@lru_cache(maxsize=256)
def _has_steps(source: TrainedSource, name: str) -> bool:
    return bool(source.background(name).journal)


@cache_by_tokenizer(maxsize=64)
def _downloads(tokenizer: Tokenizer) -> tuple[ExportOffer, ...]:
    lines = f"echo 'Hello, world' | mergelab encode --model {OWN_FILE}\nmergelab serve --model {OWN_FILE}"
    found = [ExportOffer(OWN_FORMAT, "MergeLab", (OWN_FILE,), lines)]
    for key, format in FORMATS.items():
        refusal = format.refusal(tokenizer)
        lines = "" if refusal else format.lines(tokenizer)
        names = (*format.file_names, *[NEW_TOKENS] * bool(extension_of(tokenizer)))
        found.append(ExportOffer(key, format.title, names, lines, refusal))
    return tuple(found)


def download(models: ModelRegistry, name: str, format: str) -> tuple[str, bytes]:
    """A file's name and content."""
    model = trained_source(models).trained(name).model
    if format == OWN_FORMAT:
        return OWN_FILE, dump_model(model).encode()
    for key, known in FORMATS.items():
        if key == format:
            return known.download(model.tokenizer)
    raise NotFound("There is nothing at this address.")
