"""Tokens played one by one, as a model writes them: a character waits for its last byte."""

from dataclasses import dataclass
from typing import Literal, get_args

from pydantic import Field

from app.language import _
from app.views.byte_view import Byte, byte_of
from app.views.chips import Chip, chip_for
from app.views.choices import model_choices
from app.views.paging import Player
from app.views.query import Count, ModelName, Query
from app.views.registry import Widget
from app.views.tools.controls import Controls, ShortText, example
from app.views.tools.model_set import ModelSet, load_model_set
from mergelab.messages import N_
from mergelab.registry import ModelRegistry
from mergelab.utf8 import Run, runs

Control = Literal["text", "model", "examples", "naive"]


class StreamingQuery(Query):
    model: ModelName
    text: ShortText = Field(default_factory=lambda: _("The parrot 🦜 says 好"))
    step: Count | None = Field(
        None, description="Tokens received; by default, until a character first waits."
    )
    show: tuple[Control, ...] = get_args(Control)


@dataclass(frozen=True)
class StreamingView:
    model_set: ModelSet
    player: Player
    arrived: tuple[Chip, ...]
    ahead: tuple[Chip, ...]
    screen: str
    waiting: tuple[Byte, ...]
    missing: int
    """How many bytes the waiting character still needs."""
    completed: str
    """The character that the latest token finished, if it had been waiting."""
    naive: str
    """What a program shows that decodes each token on its own."""


def streaming_view(query: StreamingQuery, models: ModelRegistry) -> StreamingView:
    model_set = load_model_set(models, [query.model])
    tokenizer = model_set.first.tokenizer
    ids = tokenizer.ids(query.text)

    def received(step: int) -> bytes:
        return tokenizer.decode(ids[:step])

    first_wait = next((step for step in range(len(ids)) if _unfinished(received(step))), 1)
    player = Player.of(len(ids), first_wait if query.step is None else query.step)
    data, before = received(player.step), received(player.previous)
    waiting, waited = _unfinished(data), _unfinished(before)
    whole = data.removesuffix(waiting.data) if waiting else data
    chips = [chip_for(tokenizer, id)._replace(fresh=at == player.step) for at, id in enumerate(ids, 1)]
    screen = whole.decode(errors="replace")
    cut_any = any(_unfinished(chip.data) for chip in chips[: player.step])
    return StreamingView(
        model_set,
        player,
        arrived=tuple(chips[: player.step]),
        ahead=tuple(chips[player.step :]),
        screen=screen,
        waiting=tuple(map(byte_of, waiting.data)) if waiting else (),
        missing=waiting.promised - len(waiting.data) if waiting else 0,
        completed=whole[len(before) - len(waited.data) :].decode(errors="replace")[:1] if waited else "",
        naive="".join(c.data.decode(errors="replace") for c in chips[: player.step]) if cut_any else screen,
    )


def _unfinished(data: bytes) -> Run | None:
    """The character that the bytes end in the middle of."""
    return next((run for run in list(runs(data[-4:]))[-1:] if run.error == "cut short"), None)


def streaming_controls(query: StreamingQuery, models: ModelRegistry) -> Controls:
    examples = tuple(
        example(text, text=text, step="") for text in ("🦜", "鹦鹉", "👩🏽‍🔬", "किताब", "Ἀθῆναι")
    )
    return Controls(model_choices(models, query.model), examples)


WIDGET = Widget(
    "streaming",
    N_("One token at a time"),
    StreamingQuery,
    streaming_view,
    streaming_controls,
    intro=N_(
        "A model writes tokens, not characters. When a token ends inside a character, the screen must wait."
    ),
    page="/streaming",
)
