"""The models that a picker offers."""

from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass

from app.language import LANGUAGES, Slider, _, translate
from mergelab.errors import Problem
from mergelab.messages import N_
from mergelab.registry import ModelInfo, ModelRegistry

OWN_COOKIE = "models"
OWN_LIMIT = 10
_SLIDERS = {info.opening_model: info.slider for info in LANGUAGES.values()}

own_models: ContextVar[tuple[str, ...]] = ContextVar("own_models", default=())
"""The names of the tokenizers that this browser trained; its cookie joins them with full stops."""

_GROUPS = {
    "novel": N_("Trained on the novel"),
    "teacher": N_("Added by your teacher"),
    "trained": N_("Trained here"),
    "published": N_("Published"),
}


@dataclass(frozen=True)
class ModelChoice:
    name: str
    title: str
    available: bool
    merges: int
    start: int

    @property
    def reach(self) -> int:
        return ranges_of(self.name)[0]


@dataclass(frozen=True)
class ChoiceGroup:
    title: str
    choices: tuple[ModelChoice, ...]


def title_of(entry: ModelInfo) -> str:
    if entry.group != "trained":
        return translate(entry.title)
    return entry.title or _("Shared tokenizer {code}", code=entry.name[2:6].upper())


def start_of(entry: ModelInfo) -> int:
    """Where the slider starts: early for the novel, where single merges show, and at the end for the rest."""
    return _SLIDERS.get(entry.name, Slider()).start if entry.group == "novel" else entry.merges


def ranges_of(model: str) -> tuple[int, ...]:
    """Where the slider may end, short of the last merge."""
    return _SLIDERS.get(model, Slider()).ends


def model_choices(models: ModelRegistry, *chosen: str) -> tuple[ChoiceGroup, ...]:
    """The listed models, the reader's own, and those already chosen, by where they come from."""
    entries = {entry.name: entry for entry in models.entries()}
    for name in (*own_models.get(), *chosen):
        if name not in entries:
            with suppress(Problem):
                entries[name] = models.entry(name)
    groups = (
        ChoiceGroup(translate(title), tuple(_choice(e) for e in entries.values() if e.group == group))
        for group, title in _GROUPS.items()
    )
    return tuple(group for group in groups if group.choices)


def _choice(entry: ModelInfo) -> ModelChoice:
    return ModelChoice(entry.name, title_of(entry), entry.available, entry.merges, start_of(entry))


def title_or_name(models: ModelRegistry, name: str) -> str:
    """The name, for a model that was deleted or never there."""
    try:
        return title_of(models.entry(name))
    except Problem:
        return name
