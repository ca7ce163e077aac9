"""The byte view on its own: from what a reader sees down to bits, and up again to tokens."""

from dataclasses import dataclass
from typing import Literal

from app.views.byte_view import ByteView, byte_view
from app.views.choices import model_choices
from app.views.encoded_text import read
from app.views.lab.query import Merges
from app.views.merge_limit import MergeLimit, merge_limit
from app.views.query import Count, ModelName, Query, Text
from app.views.registry import Widget
from mergelab.messages import N_
from mergelab.registry import ModelRegistry


class BytesQuery(Query):
    model: ModelName
    text: Text = "aé好🙂"
    merges: Merges | None = None
    bytes_page: Count | None = None
    show: tuple[Literal["text", "tokens", "model"], ...] = ("text", "tokens", "model")


@dataclass(frozen=True)
class BytesView:
    picture: ByteView
    merges: MergeLimit


def bytes_view(query: BytesQuery, models: ModelRegistry) -> BytesView:
    merges = merge_limit(models, query.model, query.merges)
    return BytesView(
        byte_view(read(models[query.model], query.text).at(merges.used), query.bytes_page), merges
    )


WIDGET = Widget(
    "bytes",
    N_("Characters and bytes"),
    BytesQuery,
    bytes_view,
    lambda query, models: model_choices(models, query.model),
    intro=N_(
        "A computer stores no letters, only bytes. Type anything, "
        "and read down from what you see to what a model gets."
    ),
    page="/bytes",
    companions=("utf8",),
)
