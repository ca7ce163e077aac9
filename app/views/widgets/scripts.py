"""One sentence in Simplified and in Traditional characters, and what each tokenizer charges for it."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field

from app.language import _
from app.views.choices import model_choices
from app.views.registry import Widget
from app.views.tools.controls import Controls, ShortText, example
from app.views.tools.cuts import Cut, cut
from app.views.tools.model_set import ModelSet, ModelSetQuery, Names, load_model_set
from mergelab.messages import N_
from mergelab.registry import ModelRegistry

Control = Literal["text", "examples", "models", "cuts"]
_ANSWER = {"simplified": "这个问题没有标准答案", "traditional": "這個問題沒有標準答案"}


class ScriptsQuery(ModelSetQuery):
    simplified: Annotated[ShortText, Field(title=N_("Simplified"))] = _ANSWER["simplified"]
    traditional: Annotated[ShortText, Field(title=N_("Traditional"))] = _ANSWER["traditional"]
    models: Names = ("xiyouji-hans-bytes", "xiyouji-hant-bytes", "cl100k_base", "o200k_base")
    cuts: bool = Field(False, description="Whether the tokens are drawn, as well as counted.")
    show: tuple[Control, ...] = get_args(Control)


@dataclass(frozen=True)
class ScriptsRow:
    name: str
    title: str
    simplified: Cut
    traditional: Cut


@dataclass(frozen=True)
class ScriptsView:
    model_set: ModelSet
    charges: tuple[ScriptsRow, ...]

    def percent(self, cut: Cut) -> float:
        most = max(max(charge.simplified.count, charge.traditional.count) for charge in self.charges)
        return round(100 * cut.count / max(most, 1), 1)


def scripts_view(query: ScriptsQuery, models: ModelRegistry) -> ScriptsView:
    model_set = load_model_set(models, query.models)
    charges = (
        ScriptsRow(
            member.name,
            member.title,
            cut(member.tokenizer, query.simplified),
            cut(member.tokenizer, query.traditional),
        )
        for member in model_set.members
    )
    return ScriptsView(model_set, tuple(charges))


def scripts_controls(query: ScriptsQuery, models: ModelRegistry) -> Controls:
    examples = (
        example(_("No standard answer"), **_ANSWER),
        example(_("The bridge"), simplified="南京市长江大桥", traditional="南京市長江大橋"),
        example(_("The Monkey King"), simplified="孙悟空去西天取经", traditional="孫悟空去西天取經"),
    )
    return Controls(model_choices(models, *query.models), examples)


WIDGET = Widget(
    "scripts",
    N_("One sentence, two scripts"),
    ScriptsQuery,
    scripts_view,
    scripts_controls,
    intro=N_("Simplified and Traditional characters say the same thing with other bytes, at another price."),
)
