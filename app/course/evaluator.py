"""Where a lesson's figures are computed: it turns names and calls into values, in one language."""

import inspect
import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, create_model

from app.course.computations import computations
from app.course.errors import LessonError, errors_at
from app.course.formula import evaluate
from app.course.lesson_file import LessonFile, in_language
from app.course.own_models import OwnModel, OwnModels
from app.course.precomputed import precomputed
from app.course.prose import Link
from app.course.records import RecordedResults, record_key
from app.course.values import Value
from app.language import LANGUAGES, Language
from mergelab.errors import NotDownloaded
from mergelab.registry import ModelRegistry
from mergelab.tokenizer import Tokenizer

_REFERENCE = re.compile(r"\$([a-z][a-z0-9_]*)")
_OVER_A_CORPUS = {"corpus_tokens", "occurrences", "distinct_words"}


class Evaluator:
    def __init__(
        self,
        models: ModelRegistry,
        language: Language,
        lesson_file: LessonFile | None = None,
        records: RecordedResults | None = None,
    ) -> None:
        self.models, self.language, self.lesson_file = models, language, lesson_file
        self.records = records or RecordedResults()
        self.entries: dict[str, Any] = (
            in_language(lesson_file.entries.model_dump(), language) if lesson_file else {}
        )
        self.recorded_uses = 0
        """Goes up whenever a recorded result is used."""
        self.slow_results: dict[str, Value] = {}
        """Those computed here that belong in the `precomputed` file."""
        self._figures: dict[str, Any] = self.entries.get("figures", {})
        self._known: dict[str, tuple[Value, bool]] = {}
        self._open: list[str] = []
        self._outside = False

    def knowing(self, answer: str, figures: Mapping[str, Any]) -> "Evaluator":
        """An evaluator for one reader's `answer`, with more figures that may depend on it."""
        evaluator = Evaluator(self.models, self.language, self.lesson_file)
        evaluator.records.stored = {**self.records.stored, **self.records.fresh}
        evaluator._figures = {**self._figures, **figures}
        evaluator._known = {name: known for name, known in self._known.copy().items() if name not in figures}
        evaluator._known["answer"] = answer, False
        return evaluator

    def figure(self, formula: str) -> tuple[Value, bool]:
        """A formula's value, and whether it rests on a recorded result."""
        before = self.recorded_uses
        return evaluate(formula, self.named), self.recorded_uses > before

    def named(self, name: str) -> Value:
        """A figure's value, or the full name of one of the lesson's own models."""
        if self.lesson_file and name in self.entries["models"]:
            return OwnModels.name(self.lesson_file.path.parent.name, name, self.language)
        if name not in self._known:
            self._known[name] = self._compute(name)
        value, recorded = self._known[name]
        self.recorded_uses += recorded
        return value

    def resolve(self, data: Any) -> Any:
        """The data with each `$name`, `{formula: …}` and `{compute: …}` replaced by its value."""
        match data:
            case str() if found := _REFERENCE.fullmatch(data):
                return self.named(found[1])
            case {"formula": str(formula)} if len(data) == 1:
                return evaluate(formula, self.named)
            case {"compute": str(name), **settings}:
                return self.run(name, **self.resolve(settings))
            case dict():
                return {str(key): self.resolve(value) for key, value in data.items()}
            case list():
                return tuple(map(self.resolve, data))
        return data

    def run(self, computation: str, /, **settings: Any) -> Any:
        """A computation's result. One that takes a `model` and is given none gets that of the lab."""
        if computation not in computations():
            raise LessonError(
                f"No computation is named “{computation}”. mergelab check --list names them all."
            )
        function = computations()[computation]
        form = _form(function)
        if "model" in form.model_fields and "model" not in settings:
            settings["model"] = self.usual_model
        key = record_key(computation, {name: v for name, v in settings.items() if v is not None})
        for results in (self.records.stored, self.records.fresh):
            if key in results:
                self.recorded_uses += 1
                return results[key]
        slow_key = self._slow_key(computation, settings)
        if slow_key in precomputed() and not self.records.live:
            return precomputed()[slow_key]
        around, self._outside = self._outside, False
        value = function(self, **dict(form.model_validate(settings)))
        if self._outside:
            self.recorded_uses += 1
            self.records.fresh[key] = value
        elif slow_key:
            self.slow_results[slow_key] = value
        self._outside = around
        return value

    def model(self, name: str) -> Tokenizer:
        """A tokenizer. Whatever is computed with a published one belongs in the lesson's records."""
        own = self.own_model(name)
        self._outside |= own.record if own else self.models.entry(name).group == "published"
        try:
            return self.models[name]
        except NotDownloaded:
            if not self.lesson_file:
                raise
            advice = f"Run mergelab vocab fetch {name}, then mergelab check --record."
            raise LessonError(f"This needs {name}, and no result is recorded. {advice}") from None

    def own_model(self, name: str) -> OwnModel | None:
        """The corpus and the recipe of a model that this lesson trains for itself."""
        for short, settings in self.entries.get("models", {}).items():
            if self.lesson_file and self.named(short) == name:
                with errors_at(self.lesson_file.place("models", short)):
                    return OwnModel.of(self.resolve(settings))
        return None

    def only_when_recording(self) -> None:
        """Declare that a result is too slow or too risky to compute while a reader waits."""
        if not self.records.live:
            raise LessonError("No result is recorded for this. Run mergelab check --record.")
        self._outside = True

    @property
    def usual_model(self) -> str:
        return str(self.resolve(self.entries.get("lab", {}).get("model", LANGUAGES[self.language].model())))

    def lab(self, change: str | Mapping[str, Any] | None = None) -> dict[str, Any]:
        """The lab's settings when the lesson opens, with a named try or other changes applied."""
        if isinstance(change, str):
            if change != "lab" and change not in self.entries.get("tries", {}):
                raise LessonError(f"lesson.yaml has no try named “{change}”.")
            change = self.resolve(self.entries["tries"].get(change, {}))
        opening = {"model": self.usual_model, **self.resolve(self.entries.get("lab", {}))}
        settings = {**opening, **(change or {})}
        if settings["model"] != opening["model"] and "merges" not in (change or {}):
            settings["merges"] = None  # One model's slider position means nothing to another.
        if isinstance(at := settings.get("at"), str):
            if at not in (text := str(settings.get("text", ""))):
                raise LessonError(f"“{at}” is not in the text, so it cannot be replayed.")
            settings["at"] = len(text[: text.index(at)].encode())
        return {name: value for name, value in settings.items() if value is not None}

    def link(self, kind: str, target: str) -> Link:
        match kind:
            case "try":
                return Link("try", target, self.lab(target))
            case "term" | "lesson":
                return Link("term" if kind == "term" else "lesson", target)
        raise LessonError("A link starts with try:, term:, lesson:, https: or /.")

    def _slow_key(self, computation: str, settings: Mapping[str, Any]) -> str:
        """A name for a call that reads a whole novel or needs a slow training, or "" for any other."""
        own = self.own_model(model) if isinstance(model := settings.get("model"), str) else None
        if own and not own.record and own.is_slow:
            return record_key(computation, {**settings, "recipe": own.model_dump_json()})
        return record_key(computation, settings) if not own and computation in _OVER_A_CORPUS else ""

    def _compute(self, name: str) -> tuple[Value, bool]:
        if not self.lesson_file or name not in self._figures:
            raise LessonError(f"lesson.yaml has no figure named “{name}”.")
        if name in self._open:
            raise LessonError(f"The figure “{name}” depends on itself.")
        before = self.recorded_uses
        self._open.append(name)
        try:
            if name not in self.entries["figures"]:
                return self.resolve(self._figures[name]), self.recorded_uses > before
            with errors_at(self.lesson_file.place("figures", name)):
                return self.resolve(self._figures[name]), self.recorded_uses > before
        finally:
            self._open.pop()


@cache
def _form(function: Callable[..., Any]) -> type[BaseModel]:
    """What a computation takes after the evaluator, as a model that checks a lesson's settings."""
    _evaluator, *parameters = inspect.signature(function).parameters.values()
    fields: Any = {p.name: (p.annotation, ... if p.default is p.empty else p.default) for p in parameters}
    return create_model(function.__name__, __config__=ConfigDict(extra="forbid"), **fields)
