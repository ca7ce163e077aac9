"""Whisper's tags: special tokens that choose a language and a task, and that tell the time."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field

from app import language
from app.language import _
from app.models.excerpts.registries import with_excerpts
from app.models.whisper_tags import whisper_tags
from app.views.chips import Cluster, chip_for
from app.views.query import Query
from app.views.registry import Widget
from app.views.tools.controls import ShortText
from app.views.tools.cuts import cut
from app.views.tools.language_names import language_name
from mergelab.errors import Problem
from mergelab.messages import N_
from mergelab.registry import ModelRegistry
from mergelab.tokens import Special, TokenId

Control = Literal["text", "spoken", "task", "timestamps"]
MODEL = "whisper"
# Whisper has its own code for Javanese.
_STANDARD_CODES = {"jw": "jv"}
_EXAMPLE_END = "<|2.40|>"


class WhisperQuery(Query):
    text: ShortText = Field(default_factory=lambda: " " + _("Here I am, gentlemen!"))
    spoken: Annotated[str, Field(max_length=10)] = Field(default_factory=lambda: language.current.get()[:2])
    task: Literal["transcribe", "translate"] = "transcribe"
    timestamps: bool = False
    show: tuple[Control, ...] = get_args(Control)

    def models_needed(self) -> tuple[str, ...]:
        return (MODEL,)


@dataclass(frozen=True)
class WhisperPart:
    clusters: list[Cluster]
    ids: list[TokenId]
    meaning: str


@dataclass(frozen=True)
class WhisperView:
    parts: tuple[WhisperPart, ...]
    count: int
    languages: int
    timestamps: int
    typed_time: bool
    """Whether the text holds a timestamp, which Whisper's library always takes for the real thing."""


def whisper_view(query: WhisperQuery, models: ModelRegistry) -> WhisperView:
    tokenizer = models[MODEL]
    tags, said = whisper_tags(tokenizer), cut(tokenizer, query.text)
    if query.spoken not in tags.languages:
        raise Problem("Whisper has no tag for the language “{code}”.", code=query.spoken)

    def part(tag: Special, meaning: str) -> WhisperPart:
        return WhisperPart([Cluster((chip_for(tokenizer, tag.id),))], [tag.id], meaning)

    times = {tag.text: tag for tag in tags.timestamps}
    tasks = {"transcribe": _("Write what is said."), "translate": _("Write what is said, but in English.")}
    typed_time = not tokenizer.special_ids.isdisjoint(said.ids)
    meaning = _("What the model writes.") if typed_time else _("What the model writes, in ordinary tokens.")
    body = [WhisperPart(said.clusters, said.ids, meaning)] if said.ids else []
    if query.timestamps:
        body.insert(0, part(times["<|0.00|>"], _("The speech starts here, in seconds.")))
        body.append(part(times[_EXAMPLE_END], _("It ends here, in this example.")))
    else:
        body.insert(0, part(tags.no_timestamps, _("Do not say when.")))
    parts = (
        part(tags.start, _("A transcript begins.")),
        part(tags.languages[query.spoken], _("The language spoken: {name}.", name=_name(query.spoken))),
        part(tags.tasks[query.task], tasks[query.task]),
        *body,
        part(tags.end, _("The model has finished.")),
    )
    return WhisperView(parts, sum(len(p.ids) for p in parts), len(tags.languages), len(times), typed_time)


def _name(code: str) -> str:
    return language_name(_STANDARD_CODES.get(code, code), language.current.get()) or code


def whisper_controls(query: WhisperQuery, models: ModelRegistry) -> list[tuple[str, str]]:
    codes, _recorded = with_excerpts(models, lambda at_hand: whisper_tags(at_hand[MODEL]).languages)
    return sorted(
        ((code, _name(code)) for code in {*codes, query.spoken}), key=lambda o: language.alphabetical(o[1])
    )


WIDGET = Widget(
    "whisper",
    N_("Special tokens beyond chat"),
    WhisperQuery,
    whisper_view,
    whisper_controls,
    intro=N_(
        "Whisper turns speech into text. It has no settings panel: its first few tokens are its settings."
    ),
)
