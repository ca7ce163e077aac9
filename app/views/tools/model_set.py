"""The models that a widget shows side by side. One that cannot be had never takes the others with it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from app.language import LANGUAGES
from app.views.choices import own_models, title_of, title_or_name
from app.views.query import Query, novel_model
from mergelab.errors import NotDownloaded, NotFound, Problem, TooMuch
from mergelab.registry import ModelRegistry
from mergelab.tokenizer import Tokenizer

MAX_MODELS = 16


def _distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(names))
    if len(names) > MAX_MODELS:
        raise TooMuch("Choose at most {most} tokenizers at a time.", most=MAX_MODELS)
    return names


Name = Annotated[str, Field(max_length=200)]
Names = Annotated[tuple[Name, ...], AfterValidator(_distinct)]


class ModelSetQuery(Query):
    """A query whose `models` are ticked in a list."""

    models: Names = ()

    def models_needed(self) -> tuple[str, ...]:
        return self.models

    @classmethod
    def reconcile(cls, parameters: dict[str, Any]) -> None:
        """Boxes are sent in the list's order, and not at all if none is ticked. Rows keep their `order`."""
        if isinstance(order := parameters.get("order"), str):
            ticked = parameters.get("models", [])
            names = ticked.split(",") if isinstance(ticked, str) else ticked
            places = {name: place for place, name in enumerate(order.split(","))}
            parameters["models"] = sorted(names, key=lambda name: places.get(name, len(places)))


@dataclass(frozen=True)
class Member:
    name: str
    title: str
    tokenizer: Tokenizer


@dataclass(frozen=True)
class Absence:
    name: str
    title: str
    problem: Problem

    @property
    def downloadable(self) -> bool:
        return isinstance(self.problem, NotDownloaded)


@dataclass(frozen=True)
class ModelSet:
    members: tuple[Member, ...]
    """Never empty."""
    absences: tuple[Absence, ...]

    @property
    def first(self) -> Member:
        return self.members[0]


def load_model_set(models: ModelRegistry, names: Iterable[str]) -> ModelSet:
    """With no model to show, the first one's problem is raised."""
    members, absences = [], []
    for name in names:
        try:
            members.append(_member(models, name))
        except Problem as problem:
            # The browser remembers its tokenizers for longer than the server keeps them.
            if not (isinstance(problem, NotFound) and name in own_models.get()):
                absences.append(Absence(name, title_or_name(models, name), problem))
    if not members:
        raise absences[0].problem if absences else Problem("Choose at least one tokenizer.")
    return ModelSet(tuple(members), tuple(absences))


def usual_models() -> tuple[str, ...]:
    """The reader's latest tokenizer, the novel's two, and an early and a recent published one."""
    return (*own_models.get()[:1], novel_model(), other_novel_model(), "gpt2", "o200k_base")


def other_novel_model() -> str:
    """The byte model of the novel that is not the reader's: English for all but its own readers."""
    return next(info.model() for info in LANGUAGES.values() if info.model() != novel_model())


def _member(models: ModelRegistry, name: str) -> Member:
    return Member(name, title_of(models.entry(name)), models[name])
