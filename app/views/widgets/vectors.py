"""From id to vector: a token's row of the table, its nearest rows, and a map of a few tokens."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from app.inference.experiments.vectors import (
    SHADES,
    TokenMap,
    TokenVector,
    WordVariantCounts,
    capital_twins,
    token_map,
)
from app.inference.runner import run
from app.language import _
from app.views.chips import Chip
from app.views.experiments.controls import for_both_models
from app.views.experiments.labels import Box, label_width, spread, token_label
from app.views.language_model import ModelControls, ModelQuery, model_chip
from app.views.query import Count
from app.views.registry import Widget
from app.views.tools.controls import ShortText, example
from mergelab.messages import N_
from mergelab.registry import ModelRegistry

Control = Literal["text", "model", "examples", "row", "neighbours", "map", "cases"]
WIDTH, HEIGHT, _MARGIN = 380, 300, 48
COLUMNS = 96


class VectorsQuery(ModelQuery):
    text: ShortText = "cat cat Cat dog Monday Friday red blue"
    picked: Count = 1
    """A place among the text's different tokens."""
    show: tuple[Control, ...] = get_args(Control)


class MapPoint(NamedTuple):
    chip: Chip
    label: str
    dot: Box
    box: Box
    cosine: float
    """With the picked token."""


@dataclass(frozen=True)
class VectorsView:
    found: TokenMap
    picked: TokenVector
    chip: Chip
    points: tuple[MapPoint, ...]
    neighbours: tuple[tuple[Chip, float], ...]
    shades: dict[int, str]
    """The row's picture: for each shade from -SHADES to SHADES, the path of its cells."""
    twins: WordVariantCounts | None
    size: tuple[int, int] = (WIDTH, HEIGHT)

    @property
    def row_size(self) -> tuple[int, int]:
        return COLUMNS, len(self.picked.shades) // COLUMNS


def vectors_view(query: VectorsQuery, models: ModelRegistry) -> VectorsView | None:
    if not query.text:
        return None
    found = run(models, query.model, token_map, query.text)
    at = min(query.picked, len(found.vectors) - 1)
    picked = found.vectors[at]
    shades: dict[int, str] = {}
    for place, shade in enumerate(picked.shades):
        line, column = divmod(place, COLUMNS)
        shades[shade - SHADES] = shades.get(shade - SHADES, "") + f"M{column} {line}h.86v.86h-.86z"
    return VectorsView(
        found,
        picked,
        model_chip(picked.token),
        _points(found, at),
        tuple((model_chip(token), cosine) for token, cosine in picked.neighbours),
        shades,
        run(models, query.model, capital_twins) if "cases" in query.show else None,
    )


def _points(found: TokenMap, picked: int) -> tuple[MapPoint, ...]:
    """Both directions have the same scale, so that distances can be compared."""
    xs, ys = zip(*(vector.place for vector in found.vectors), strict=True)
    scale = min(
        (side - 2 * _MARGIN) / max(max(values) - min(values), 0.01)
        for side, values in ((WIDTH, xs), (HEIGHT, ys))
    )
    labels = [token_label(vector.token.data) for vector in found.vectors]
    dots = [
        Box(
            round(WIDTH / 2 + (x - (min(xs) + max(xs)) / 2) * scale, 1),
            round(HEIGHT / 2 + (y - (min(ys) + max(ys)) / 2) * scale, 1),
            label_width(label),
        )
        for x, y, label in zip(xs, ys, labels, strict=True)
    ]
    chips = (
        model_chip(vector.token, f"picked={at}")._replace(selected=at == picked)
        for at, vector in enumerate(found.vectors)
    )
    return tuple(
        map(MapPoint, chips, labels, dots, spread(dots, WIDTH, HEIGHT), found.vectors[picked].cosines)
    )


def vectors_controls(query: VectorsQuery, models: ModelRegistry) -> ModelControls:
    return for_both_models(
        example(_("Animals, days, colours"), text=VectorsQuery().text, picked="1"),
        example(_("Opposites"), text=" hot cold warm big small happy sad", picked="0"),
        example(_("Countries and cities"), text=" France Paris Japan Tokyo Italy Rome", picked="0"),
        example(_("French words"), text=" chat chien cat dog", picked="0"),
    )


WIDGET = Widget(
    "vectors",
    N_("From id to vector"),
    VectorsQuery,
    vectors_view,
    vectors_controls,
    intro=N_(
        "An id picks one row of a table. Training gives similar rows to tokens that are used in similar ways."
    ),
    on_slides={"show": ("text", "neighbours", "map")},
)
