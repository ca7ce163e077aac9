"""The lab's panels. Only the one that is open is computed; `templates/lab/<panel>.html` renders it."""

from dataclasses import dataclass
from itertools import takewhile
from operator import eq
from typing import Any

from app import language
from app.language import _
from app.views.byte_view import byte_view
from app.views.charts import LineChart, line_chart
from app.views.chips import Chip, chip_for
from app.views.encoded_text import TokensAtMerges
from app.views.lab.query import LabQuery
from app.views.query import LINK_LIMIT
from app.views.signs import Sign, signs
from app.views.stages import stages_view
from mergelab.errors import Problem
from mergelab.ids import decode_within_limit, parse_ids
from mergelab.tokenizer import Tokenizer

_DECODED_CHIPS = 200
_EXCERPT = 60


@dataclass(frozen=True)
class CountsPanel:
    characters: int
    bytes: int
    words: int
    tokens: int
    bytes_per_token: float | None
    vocabulary: int
    curve: LineChart | None


@dataclass(frozen=True)
class Ids:
    ids: str
    bytes: int
    exact: bool
    typed: list[Sign]
    """Where the round trip fails, the text from just before the first difference."""
    decoded: list[Sign]


@dataclass(frozen=True)
class Decoded:
    chips: tuple[Chip, ...] = ()
    text: str = ""
    valid: bool = True
    count: int = 0
    problem: Problem | None = None


@dataclass(frozen=True)
class LinkPanel:
    path: str | None
    has_text: bool
    limit: int = LINK_LIMIT


def panel_of(query: LabQuery, position: TokensAtMerges, chosen: int | None) -> object:
    match query.panel:
        case "counts":
            return _counts(query, position)
        case "ids":
            return _ids(position)
        case "decode":
            return _decoded(position.encoded.tokenizer, query)
        case "bytes":
            return byte_view(position, query.bytes_page, None if chosen is None else query.at, query.spelled)
        case "stages":
            encoded = position.encoded
            return stages_view(
                encoded.tokenizer, encoded.text, position.merges, encoded.allow_special, query.spelled
            )
        case "link":
            return _link(query, position.merges)
    return None


def _counts(query: LabQuery, position: TokensAtMerges) -> CountsPanel:
    encoded, merges = position.encoded, position.merges
    curve = None
    if encoded.tokenizer.merge_count and position.count:
        points = encoded.curve(query.reach(merges, encoded.tokenizer.merge_count))
        title = _("This text’s tokens against the number of merges")
        curve = line_chart(title, _("merges"), _("tokens"), points, (merges, position.count), stepped=True)
    return CountsPanel(
        characters=len(encoded.text),
        bytes=len(encoded.source),
        words=len(encoded.words),
        tokens=position.count,
        bytes_per_token=len(encoded.source) / position.count if position.count else None,
        vocabulary=encoded.tokenizer.vocab_size(merges),
        curve=curve,
    )


def _ids(position: TokensAtMerges) -> Ids:
    encoded, ids = position.encoded, position.ids()
    decoded = encoded.tokenizer.decode(ids)
    texts = [encoded.text, decoded.decode(errors="surrogateescape")]
    same = sum(takewhile(bool, map(eq, *texts)))
    start = max(same - 10, 0)
    typed, back = (signs(text[start : start + _EXCERPT].encode(errors="surrogateescape")) for text in texts)
    return Ids(" ".join(map(str, ids)), len(encoded.source), decoded == encoded.source, typed, back)


def _decoded(tokenizer: Tokenizer, query: LabQuery) -> Decoded:
    try:
        ids = parse_ids(query.ids)
        data = decode_within_limit(tokenizer, ids)
    except Problem as problem:
        return Decoded(problem=problem)
    text = data.decode(errors="backslashreplace")
    chips = tuple(chip_for(tokenizer, id, query.spelled) for id in ids[:_DECODED_CHIPS])
    return Decoded(chips, text, text.encode() == data, len(ids))


def _link(query: LabQuery, merges: int) -> LinkPanel:
    changed = {name: value for name, value in query if value != LabQuery.model_fields[name].default}
    state: dict[str, Any] = changed | {"merges": merges, "panel": None, "show": None, "ids": None}
    fits = len(query.text) <= LINK_LIMIT
    if not fits:
        state |= {"text": ""} | dict.fromkeys(("at", "nth", "step", "page", "bytes_page"))
    return LinkPanel(
        LabQuery.model_construct(set(state), **state).link("/lab", lang=language.current.get()), fits
    )
