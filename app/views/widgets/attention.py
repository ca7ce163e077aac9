"""Attention: a sentence's real map, and how much larger it is in a language that takes more tokens."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from app.inference.experiments.attention import (
    SENTENCES,
    AttentionCase,
    AttentionMap,
    attention_cases,
    attention_map,
    check_head,
)
from app.inference.runner import run
from app.language import _
from app.views.chips import Chip, Cluster
from app.views.experiments.controls import for_both_models
from app.views.experiments.labels import label_width, token_label
from app.views.language_model import ModelQuery, model_chip, model_clusters
from app.views.query import Count
from app.views.registry import Widget
from app.views.tools.controls import Example, ShortText, example
from mergelab.language_model.catalogue import LANGUAGE_MODELS
from mergelab.messages import N_
from mergelab.registry import ModelRegistry

Control = Literal["text", "other", "model", "head", "examples", "map", "sizes", "cases"]
_SIDE, _LARGEST_CELL, _SMALLEST_CELL = 520, 36, 15


class AttentionQuery(ModelQuery):
    text: ShortText = SENTENCES[0][0]
    other: ShortText = SENTENCES[0][1]
    layer: Count = 0
    head: Count = 0
    show: tuple[Control, ...] = get_args(Control)


class MapRow(NamedTuple):
    chip: Chip
    label: str
    cells: tuple[tuple[float, float], ...]
    """Each share with its opacity, which is its square root so that small shares can be seen."""


@dataclass(frozen=True)
class DrawnMap:
    found: AttentionMap
    rows: tuple[MapRow, ...]
    clusters: list[Cluster]
    cell: int
    margin: float
    """The room for the labels."""

    @property
    def side(self) -> float:
        return self.margin + self.cell * len(self.rows)


@dataclass(frozen=True)
class AttentionView:
    main: DrawnMap
    other: DrawnMap | None
    cases: tuple[AttentionCase, ...]

    @property
    def longest(self) -> int:
        return max(len(drawn.rows) for drawn in (self.main, self.other) if drawn)

    @property
    def growth(self) -> float:
        """How many times as many cells the larger map fills."""
        cells = [drawn.found.cells for drawn in (self.main, self.other) if drawn]
        return max(cells) / min(cells)


@dataclass(frozen=True)
class AttentionControls:
    examples: tuple[Example, ...]
    recorded: tuple[str, ...]
    layers: int = max(card.layers for card in LANGUAGE_MODELS.values())
    heads: int = max(card.heads for card in LANGUAGE_MODELS.values())


def attention_view(query: AttentionQuery, models: ModelRegistry) -> AttentionView | None:
    if not query.text:
        return None
    check_head(query.model, query.layer, query.head)
    main = _drawn(run(models, query.model, attention_map, query.text, query.layer, query.head))
    other = None
    if query.other and "sizes" in query.show:
        other = _drawn(run(models, query.model, attention_map, query.other, query.layer, query.head))
    return AttentionView(
        main, other, run(models, query.model, attention_cases) if "cases" in query.show else ()
    )


def _drawn(found: AttentionMap) -> DrawnMap:
    rows = tuple(
        MapRow(
            model_chip(token), token_label(token.data), tuple((share, round(share**0.5, 2)) for share in row)
        )
        for token, row in zip(found.tokens, found.rows, strict=True)
    )
    cell = max(min(_SIDE // len(rows), _LARGEST_CELL), _SMALLEST_CELL)
    return DrawnMap(
        found, rows, model_clusters(found.tokens), cell, max(label_width(row.label) for row in rows)
    )


def attention_controls(query: AttentionQuery, models: ModelRegistry) -> AttentionControls:
    english, greek = SENTENCES[0]
    means = for_both_models(
        example(_("All heads"), text=english, other=greek, layer="0", head="0"),
        example(_("The Greek sentence"), text=greek, other=english, layer="0", head="0"),
    )
    heads = (
        example(label, model="smollm2", text=english, other=greek, layer=layer, head=head)
        for label, layer, head in (
            (_("A head that looks one back"), "17", "1"),
            (_("From “it” to “cat”"), "14", "9"),
        )
    )
    return AttentionControls((*means.examples, *heads), means.recorded)


WIDGET = Widget(
    "attention",
    N_("Who looks at whom"),
    AttentionQuery,
    attention_view,
    attention_controls,
    intro=N_(
        "In attention, each token takes something from the tokens before it. More tokens make a larger map."
    ),
    on_slides={"show": ("map",)},
)
