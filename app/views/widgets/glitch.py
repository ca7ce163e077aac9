"""Glitch tokens: strings that were common in a tokenizer's corpus, and almost nowhere else."""

from dataclasses import dataclass
from typing import Literal, get_args

from pydantic import Field

from app.language import _
from app.views.chips import Chip, chip_for
from app.views.choices import model_choices
from app.views.registry import Widget
from app.views.tools.controls import Controls, ShortText, example
from app.views.tools.cuts import Cut, cut
from app.views.tools.model_set import Member, ModelSet, ModelSetQuery, Names, load_model_set
from mergelab.messages import N_
from mergelab.registry import ModelRegistry

Control = Literal["text", "models", "examples", "ordinary", "neighbours"]
_NEIGHBOURS = 3


class GlitchQuery(ModelSetQuery):
    models: Names = ("gpt2", "cl100k_base", "o200k_base")
    text: ShortText = " SolidGoldMagikarp"
    ordinary: ShortText = Field(default_factory=lambda: " " + _("teapot"))
    show: tuple[Control, ...] = get_args(Control)


@dataclass(frozen=True)
class GlitchRow:
    title: str
    cut: Cut
    ordinary: Cut
    neighbours: tuple[Chip, ...]
    """If the text is one learned token, the vocabulary around it."""


@dataclass(frozen=True)
class GlitchView:
    model_set: ModelSet
    sightings: tuple[GlitchRow, ...]

    @property
    def has_own_token(self) -> bool:
        return any(sighting.neighbours for sighting in self.sightings)


def glitch_view(query: GlitchQuery, models: ModelRegistry) -> GlitchView:
    model_set = load_model_set(models, query.models)
    return GlitchView(model_set, tuple(_sighting(member, query) for member in model_set.members))


def _sighting(member: Member, query: GlitchQuery) -> GlitchRow:
    tokenizer, found = member.tokenizer, cut(member.tokenizer, query.text)
    neighbours: tuple[Chip, ...] = ()
    # A single character may have a token without ever having been frequent.
    if found.count == 1 and not found.unknown and len(found.tokens[0].data.decode(errors="ignore")) > 1:
        own = found.ids[0]
        near = (id for id in range(own - _NEIGHBOURS, own + _NEIGHBOURS + 1) if id in tokenizer.vocabulary)
        neighbours = tuple(chip_for(tokenizer, id)._replace(fresh=id == own) for id in near)
    return GlitchRow(member.title, found, cut(tokenizer, query.ordinary), neighbours)


def glitch_controls(query: GlitchQuery, models: ModelRegistry) -> Controls:
    names = ("SolidGoldMagikarp", "TheNitromeFan", "RandomRedditorWithNo", "davidjl", "Passepartout")
    examples = tuple(example("␣" + name, text=" " + name) for name in names)
    return Controls(model_choices(models, *query.models), examples)


WIDGET = Widget(
    "glitch",
    N_("Glitch tokens"),
    GlitchQuery,
    glitch_view,
    glitch_controls,
    intro=N_(
        "A string that was frequent in the tokenizer’s corpus gets a token. "
        "If the model then hardly meets it in training, it never learns what that id means."
    ),
)
