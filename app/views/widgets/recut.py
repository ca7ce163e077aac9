"""Same text, another cut: two prompts side by side, and what the model expects after each."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple, get_args
from urllib.parse import urlencode

from pydantic import Field

from app.inference.experiments.prompts import Change, Prediction, PromptPair, Variant, other_cut, other_ending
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
from app.views.model_cases import CaseTable, case_table
from app.views.query import Count, form_value
from app.views.registry import Widget
from app.views.signs import Sign, signs, spoken
from app.views.tools.controls import WORD_LIMIT, ShortText, example
from mergelab.messages import N_
from mergelab.registry import ModelRegistry

Control = Literal["text", "model", "examples", "change", "heal", "cases"]
_VARIANTS: dict[Change, tuple[Variant, ...]] = {
    "cut": ("usual", "cut"),
    "space": ("usual", "space", "space healed"),
    "word": ("usual", "word", "word healed"),
}


class RecutQuery(ModelQuery):
    text: ShortText = "The United States of"
    change: Change = "cut"
    cuts: tuple[Count, ...] = Field(
        (), max_length=WORD_LIMIT, description="The characters to cut before; by default, words are halved."
    )
    start: ShortText = Field("", description="The half-typed word; by default, most of the likeliest one.")
    heal: bool = False
    show: tuple[Control, ...] = get_args(Control)


class Letter(NamedTuple):
    """A character of the prompt, and the place before it."""

    signs: list[Sign]
    cut: bool
    action: str | None
    """What cuts or joins there. Two tokens cannot be joined unless they make a third."""
    label: str


@dataclass(frozen=True)
class PromptSide:
    tokens: list[Cluster]
    count: int
    removed: list[Cluster]
    bars: tuple[ProbabilityBar, ...]
    expected: Chip | None
    probability: float


@dataclass(frozen=True)
class RecutView:
    usual: PromptSide
    changed: PromptSide
    letters: tuple[Letter, ...]
    restore: str | None
    cases: CaseTable | None


def recut_view(query: RecutQuery, models: ModelRegistry) -> RecutView:
    if query.change == "cut":
        pair = run(models, query.model, other_cut, query.text, query.cuts)
    else:
        ending = " " if query.change == "space" else query.start and f" {query.start.removeprefix(' ')}"
        pair = run(models, query.model, other_ending, query.text, ending, query.heal)
    by_hand = query.change == "cut"
    return RecutView(
        _side(pair.usual),
        _side(pair.changed),
        _letters(query.text, pair) if by_hand else (),
        _cutting(pair.usual_cuts) if by_hand and pair.cuts != pair.usual_cuts else None,
        case_table(models, query.model, *_VARIANTS[query.change]) if "cases" in query.show else None,
    )


def _side(prediction: Prediction) -> PromptSide:
    expected = prediction.expected
    return PromptSide(
        model_clusters(prediction.tokens),
        len(prediction.tokens),
        model_clusters(prediction.removed),
        bars_of(prediction.likeliest, marked=expected.token.id if expected else None),
        model_chip(expected.token) if expected else None,
        expected.probability if expected else 0,
    )


def _letters(text: str, pair: PromptPair) -> tuple[Letter, ...]:
    letters = [Letter(signs(text[0].encode()), False, None, "")]
    for at, (before, letter) in enumerate(pairwise(text), 1):
        cut = at in pair.cuts
        action = _cutting(tuple(sorted({*pair.cuts} ^ {at}))) if not cut or at in pair.joinable else None
        label = _(
            "Cut between {left} and {right}", left=spoken(before.encode()), right=spoken(letter.encode())
        )
        letters.append(Letter(signs(letter.encode()), cut, action, label))
    return tuple(letters)


def _cutting(cuts: tuple[int, ...]) -> str:
    return urlencode({"cuts": form_value(cuts)})


def recut_controls(query: RecutQuery, models: ModelRegistry) -> ModelControls:
    prompts = (RecutQuery().text, "The Eiffel Tower is in the city of", "Once upon a")
    changes = ("change=cut", *(f"change={c}&heal={h}" for c in ("space", "word") for h in (0, 1)))
    states = [f"{urlencode({'text': text})}&{change}" for text in prompts for change in changes]
    return ModelControls(
        tuple(example(text, text=text, cuts="", start="") for text in prompts),
        (*states, *(f"model=gpt2&{change}" for change in changes)),
    )


WIDGET = Widget(
    "recut",
    N_("Same text, another cut"),
    RecutQuery,
    recut_view,
    recut_controls,
    intro=N_(
        "The model never sees your text, only its ids. Keep the text, change the ids, and see what moves."
    ),
    on_slides={"show": ("heal",)},
)
