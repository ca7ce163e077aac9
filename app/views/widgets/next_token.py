"""The next token: what a model expects after a prompt, one choice at a time."""

from codecs import getincrementaldecoder
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args
from urllib.parse import urlencode

from pydantic import Field

from app.inference.calls import PROMPT_LIMIT
from app.inference.experiments.prompts import continuation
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
from app.views.paging import Player
from app.views.query import Count, form_value
from app.views.registry import Widget
from app.views.tools.controls import Passage, example
from mergelab.language_model.catalogue import LANGUAGE_MODELS
from mergelab.messages import N_
from mergelab.registry import ModelRegistry

Control = Literal["text", "model", "examples", "cases"]
RUN_LENGTH = 16


class NextTokenQuery(ModelQuery):
    text: Passage = "The Eiffel Tower is in the city of"
    chosen: tuple[Count, ...] = Field((), max_length=PROMPT_LIMIT, description="Ids that follow the text.")
    step: Count = Field(0, description="How many tokens the model has then written by itself.")
    show: tuple[Control, ...] = get_args(Control)


class Written(NamedTuple):
    """A token after the prompt, on its way from id to text."""

    chip: Chip
    hex: str
    text: str
    """The characters that it completes."""
    waiting: bool
    """Whether it ends inside a character."""


@dataclass(frozen=True)
class NextTokenView:
    prompt: list[Cluster]
    added: list[Cluster]
    written: tuple[Written, ...]
    text: str
    bars: tuple[ProbabilityBar, ...]
    rest: float
    """The probability of all the tokens that have no bar."""
    player: Player
    ends: bool
    """Whether the likeliest token is the one by which the model stops."""
    undo: str
    cases: CaseTable | None


def next_token_view(query: NextTokenQuery, models: ModelRegistry) -> NextTokenView:
    result = run(
        models, query.model, continuation, query.text, query.chosen, RUN_LENGTH + 1 if query.step else 1
    )
    ends = LANGUAGE_MODELS[query.model].end_ids
    stopped = result.steps[-1][0].token.id in ends
    player = Player.of(len(result.steps) - 1 if stopped else RUN_LENGTH, query.step)
    added = (*result.chosen, *(step[0].token for step in result.steps[: player.step]))
    ids, likeliest = [token.id for token in added], result.steps[player.step]
    decoder = getincrementaldecoder("utf-8")("backslashreplace")
    written = tuple(
        Written(model_chip(t), t.data.hex(" "), decoder.decode(t.data), bool(decoder.getstate()[0]))
        for t in added
    )

    def choose(id: int) -> str:
        if id == likeliest[0].token.id and player.step < player.last:
            return f"step={player.next}"
        return urlencode({"chosen": form_value([*ids, id]), "step": ""})

    return NextTokenView(
        prompt=model_clusters(result.prompt),
        added=model_clusters(added),
        written=written,
        text="".join(token.text for token in written),
        bars=bars_of(likeliest, choose, likeliest[0].token.id),
        rest=max(0.0, 1 - sum(probability for _token, probability in likeliest)),
        player=player,
        ends=likeliest[0].token.id in ends,
        undo=f"step={player.previous}" if player.step else urlencode({"chosen": form_value(ids[:-1])}),
        cases=case_table(models, query.model, "usual") if "cases" in query.show else None,
    )


def next_token_controls(query: NextTokenQuery, models: ModelRegistry) -> ModelControls:
    prompts = {
        _("A fact"): NextTokenQuery().text,
        _("A story"): "Once upon a",
        _("Some code"): "def add(a, b):\n    return",
        _("Half a character"): "🍎 apple, 🍌 banana, 🍎 apple, 🍌 banana,",
    }
    examples = tuple(example(label, text=text, chosen="", step="") for label, text in prompts.items())
    states = [f"{urlencode({'text': text})}&{more}" for text in prompts.values() for more in _RECORDED]
    return ModelControls(examples, (*states, "model=gpt2&step=1"))


_RECORDED = ("step=1", "model=gpt2")

WIDGET = Widget(
    "next_token",
    N_("The next token"),
    NextTokenQuery,
    next_token_view,
    next_token_controls,
    intro=N_(
        "A real language model, small enough for a laptop. "
        "It reads ids, and gives every token a chance of coming next."
    ),
    page="/model",
    companions=("recut", "vectors", "untrained", "attention", "surprise", "forged_turn"),
    on_slides={"show": ("text",)},
)
