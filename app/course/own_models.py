"""Small tokenizers that a lesson trains for itself. They are in the model registry, unlisted, for the lab."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from functools import cache
from threading import RLock
from typing import Any

from pydantic import BaseModel, ConfigDict, NonNegativeInt, PositiveInt, TypeAdapter

from app.course.errors import LessonError
from app.language import LANGUAGES, Language
from mergelab.builtin import built_in_model, entry_of
from mergelab.corpus.books import RECIPES, novel_counts
from mergelab.messages import N_
from mergelab.model import Model
from mergelab.recipe import Recipe
from mergelab.registry import ModelInfo
from mergelab.splits import Split
from mergelab.superwords import train_superwords
from mergelab.tokenizer import Tokenizer
from mergelab.training import train

_PREFIX = "lesson"


class OwnCorpusPart(BaseModel):
    """Part of a corpus, counted `times` over."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    text: str = ""
    words: dict[str, PositiveInt] = {}
    novel: Language | None = None
    times: PositiveInt = 1


class OwnModel(BaseModel):
    model_config = ConfigDict(frozen=True)

    corpus: tuple[OwnCorpusPart, ...]
    settings: dict[str, Any]
    record: bool = False
    """Whether training is so slow that the figures which need it are recorded."""
    superwords: NonNegativeInt = 0
    """How many more merges are learned after the recipe's, with no split."""

    @classmethod
    def of(cls, entry: Mapping[str, Any]) -> "OwnModel":
        settings = dict(entry)
        alone = {name: settings.pop(name) for name in OwnCorpusPart.model_fields if name in settings}
        corpus, record = settings.pop("mix", [alone]), settings.pop("record", False)
        superwords = settings.pop("superwords", 0)
        for name, value in settings.items():
            settings[name] = _setting(name).validate_python(value)
        return cls(corpus=corpus, settings=settings, record=record, superwords=superwords)

    @property
    def is_slow(self) -> bool:
        unigram = self.settings.get("algorithm") == "unigram"
        return any(part.novel or (unigram and part.text) for part in self.corpus)

    @property
    def recipe(self) -> Recipe:
        # A lesson's answers follow from its models, so its WordPiece does not take the trainer's default.
        settings = dict(self.settings)
        if settings.get("algorithm") == "wordpiece":
            settings.setdefault("split", "whitespace")
        return Recipe(**settings)

    def train(self) -> Model:
        if not self.superwords:
            return self._start_of_built_in() or train(self.chunk_counts(), self.recipe)
        lines: Counter[str] = Counter()
        for part in self.corpus:
            if part.words or part.novel:
                raise LessonError("Superwords are learned from a text: a list of words has no neighbours.")
            lines.update({line: n * part.times for line, n in Counter(part.text.splitlines()).items()})
        return train_superwords(lines, self.recipe, self.superwords)

    def _start_of_built_in(self) -> Model | None:
        """On a novel alone, the built-in model's recipe would only learn that model's first merges again."""
        recipe, built_in, novel = self.recipe, RECIPES["bytes"], self.corpus and self.corpus[0].novel
        if not novel or self.corpus != (OwnCorpusPart(novel=novel),) or recipe.merges is None:
            return None
        if replace(recipe, merges=built_in.merges, specials=()) != built_in:
            return None
        text = "".join(novel_counts(LANGUAGES[novel].novel)) if recipe.specials else ""
        if any(special in text for special in recipe.specials):
            return None
        merges = built_in_model(LANGUAGES[novel].model()).merges
        return Model(recipe, merges=merges[: recipe.merges]) if recipe.merges <= len(merges) else None

    def chunk_counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        cut = Split("none" if self.recipe.split == "none" else "gpt2").chunks
        for part in self.corpus:
            chunks = Counter(cut(part.text) if part.text else ())
            for found in (
                chunks,
                part.words,
                novel_counts(LANGUAGES[part.novel].novel) if part.novel else {},
            ):
                counts.update({chunk: times * part.times for chunk, times in found.items()})
        return counts


@cache
def _setting(name: str) -> TypeAdapter[Any]:
    types: dict[str, Any] = {field.name: field.type for field in fields(Recipe)}
    if name not in types:
        raise LessonError(f"A model has no setting “{name}”.")
    return TypeAdapter(types[name])


class OwnModels:
    """A source for the model registry. `find` gives the model that a lesson defines under a full name."""

    def __init__(self, find: Callable[[str, Language, str], OwnModel | None]) -> None:
        self._find = find
        self._trained: dict[str, Tokenizer] = {}
        self._by_definition: dict[str, Tokenizer] = {}
        self._training = RLock()

    @staticmethod
    def name(slug: str, short: str, language: Language) -> str:
        return f"{_PREFIX}.{slug}.{short}.{language}"

    def entries(self) -> Sequence[ModelInfo]:
        return ()

    def entry(self, name: str) -> ModelInfo | None:
        if name not in self._trained and not self._defined(name):
            return None
        return entry_of(self.load(name), name, N_("This lesson’s model"), "teacher")

    def load(self, name: str) -> Tokenizer:
        with self._training:
            if name not in self._trained and (model := self._defined(name)):
                # Languages and lessons that define the same model share one training.
                if (definition := model.model_dump_json()) not in self._by_definition:
                    self._by_definition[definition] = model.train().tokenizer
                self._trained[name] = self._by_definition[definition]
            return self._trained[name]

    def loaded(self, name: str) -> Tokenizer | None:
        return self._trained.get(name)

    def _defined(self, name: str) -> OwnModel | None:
        match name.split("."):
            case [prefix, slug, _, language] if prefix == _PREFIX and language in LANGUAGES:
                return self._find(slug, language, name)
        return None
