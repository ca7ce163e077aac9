"""Hunt a glitch token: the suspects that the table points to, and the test that confirms one."""

from dataclasses import dataclass
from math import log10
from typing import Annotated, Literal, NamedTuple, get_args
from urllib.parse import urlencode

from pydantic import Field

from app.inference.experiments.untrained import (
    BINS,
    LISTED,
    TESTED,
    GlitchSearch,
    Ranked,
    RepeatTrial,
    hunt,
    repeat,
    repeat_prompt,
)
from app.inference.runner import run
from app.language import _
from app.views.chips import Chip, Cluster
from app.views.language_model import (
    ModelControls,
    ModelQuery,
    ProbabilityBar,
    bars_of,
    model_chip,
    model_clusters,
)
from app.views.registry import Widget
from app.views.tools.controls import ShortText, example
from mergelab.messages import N_
from mergelab.registry import ModelRegistry

Control = Literal["text", "ordinary", "model", "examples", "histogram", "suspects", "test", "cases"]


class UntrainedQuery(ModelQuery):
    text: ShortText = ""
    """If empty, the first suspect that starts with a space, as the ordinary word does."""
    ordinary: ShortText = " strawberry"
    page: Annotated[int, Field(ge=0, lt=LISTED // TESTED)] = 0
    show: tuple[Control, ...] = get_args(Control)


class ShownTrial(NamedTuple):
    title: str
    trial: RepeatTrial
    clusters: list[Cluster]
    bars: tuple[ProbabilityBar, ...]


class LikenessBin(NamedTuple):
    start: float
    end: float
    tokens: int
    height: float
    """From 0 to 1, on a scale of powers of ten."""
    suspect: bool


class TrialGroup(NamedTuple):
    title: str
    trials: tuple[tuple[Chip, RepeatTrial], ...]
    repeated: int


@dataclass(frozen=True)
class UntrainedView:
    unused: tuple[Chip, ...]
    readable: int
    bins: tuple[LikenessBin, ...]
    suspects: tuple[tuple[Chip, Ranked], ...]
    next_page: int
    prompt: str
    trials: tuple[ShownTrial, ...]
    groups: tuple[TrialGroup, ...]


def untrained_view(query: UntrainedQuery, models: ModelRegistry) -> UntrainedView:
    found = run(models, query.model, hunt)
    known = {trial.text: trial for trial in (*found.suspect_trials, *found.control_trials)}
    text = query.text or next(trial.text for trial in found.suspect_trials if trial.text.startswith(" "))
    words = (
        ((_("The suspect"), text), (_("An ordinary word"), query.ordinary)) if "test" in query.show else ()
    )
    trials = (
        _shown(title, known.get(word) or run(models, query.model, repeat, word))
        for title, word in words
        if word
    )
    return UntrainedView(
        tuple(map(model_chip, found.unused)),
        sum(found.histogram),
        _bins(found),
        tuple((_suspect(entry, text), entry) for entry in found.suspects[query.page * TESTED :][:TESTED]),
        (query.page + 1) % (LISTED // TESTED),
        text.join(repeat_prompt(text)),
        tuple(trials),
        (
            _group(_("The first suspects"), found.suspect_trials),
            _group(_("Words from all over the ranking"), found.control_trials),
        ),
    )


def _suspect(entry: Ranked, picked: str) -> Chip:
    text = entry.token.data.decode()
    return model_chip(entry.token, urlencode({"text": text}))._replace(selected=text == picked)


def _shown(title: str, trial: RepeatTrial) -> ShownTrial:
    return ShownTrial(
        title, trial, model_clusters(trial.tokens), bars_of(trial.choices, marked=trial.tokens[0].id)
    )


def _group(title: str, trials: tuple[RepeatTrial, ...]) -> TrialGroup:
    shown = tuple((model_chip(trial.tokens[0]), trial) for trial in trials)
    return TrialGroup(title, shown, sum(trial.repeated for trial in trials))


def _bins(found: GlitchSearch) -> tuple[LikenessBin, ...]:
    tallest, least = log10(2 * max(found.histogram)), found.suspects[TESTED - 1].likeness
    return tuple(
        LikenessBin(at / BINS, end, tokens, log10(2 * tokens) / tallest, end >= least)
        for at, tokens in enumerate(found.histogram)
        if tokens and (end := (at + 1) / BINS)
    )


def untrained_controls(query: UntrainedQuery, models: ModelRegistry) -> ModelControls:
    examples = (
        example(_("One of SmolLM2’s own"), model="smollm2", text="", page="0"),
        example(_("␣SolidGoldMagikarp in GPT-2"), model="gpt2", text=" SolidGoldMagikarp"),
        example(_("␣SolidGoldMagikarp in SmolLM2"), model="smollm2", text=" SolidGoldMagikarp"),
    )
    return ModelControls(examples, ("model=gpt2",))


WIDGET = Widget(
    "untrained",
    N_("Hunt a glitch token"),
    UntrainedQuery,
    untrained_view,
    untrained_controls,
    intro=N_(
        "Some tokens were almost never met in training. Their rows give them away, and a test confirms it."
    ),
    on_slides={"show": ("test",)},
)
