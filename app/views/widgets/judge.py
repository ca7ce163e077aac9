"""Judging a tokenizer: what unseen text costs, what its size costs, and what it learned in vain."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from heapq import nlargest
from typing import Annotated, Literal, get_args

from pydantic import Field

from app.language import _, ngettext, translate
from app.models.trained import TrainedSource, trained_source
from app.training.shrinking import tokens_by_size
from app.training.usage import Usage, measure
from app.views.charts import LineChart, line_chart
from app.views.chips import Chip, chip_for
from app.views.choices import ChoiceGroup, model_choices, title_of
from app.views.query import ModelName, Query, novel_model, typed_text
from app.views.registry import Widget
from mergelab.corpus.books import novel_counts
from mergelab.corpus.declaration import declaration_text
from mergelab.corpus.samples import SAMPLES, sample_text
from mergelab.loaded import cache_by_tokenizer
from mergelab.messages import N_
from mergelab.registry import ModelRegistry
from mergelab.tokenizer import Tokenizer

Control = Literal["model", "text", "kinds", "size", "longest", "unused"]
TEXT_LIMIT = 20_000
_LISTED = 16
_LARGELY_LOST = 0.2
_SECOND = {
    "samples": N_("The samples, and the Declaration in English and French"),
    "verne-fr": N_("The novel in French"),
    "verne-en": N_("The novel in English"),
}


class JudgeQuery(Query):
    model: ModelName
    against: str = Field("", max_length=200, description="A second model; the novel's by default.")
    text: Annotated[str, typed_text(TEXT_LIMIT)] = ""
    second: Literal["samples", "verne-fr", "verne-en"] = "samples"
    width: int = Field(768, ge=1, le=100_000, title=N_("Numbers in each embedding"))
    show: tuple[Control, ...] = get_args(Control)

    def models_needed(self) -> tuple[str, ...]:
        return self.model, self.against


@dataclass(frozen=True)
class JudgedKind:
    title: str
    usages: tuple[Usage, ...]
    percent: int


@dataclass(frozen=True)
class Size:
    title: str
    tokens: int
    bytes_per_token: float
    parameters: int


@dataclass(frozen=True)
class Judgement:
    titles: tuple[str, ...]
    kinds: tuple[JudgedKind, ...]
    any_unknown: bool
    mostly_unknown: bool
    """Whether even the best-suited text is largely lost, as with an alphabet learned from five words."""
    reference: str
    sizes: tuple[Size, ...]
    curve: LineChart | None
    estimated: bool
    """Whether the smaller sizes only approximate what training to them would give."""
    longest: tuple[Chip, ...]
    unused: tuple[Chip, ...]
    unused_count: int
    learned_count: int
    second: str
    second_bytes: int


@dataclass(frozen=True)
class JudgeControls:
    models: tuple[ChoiceGroup, ...]
    against: str
    seconds: Mapping[str, str]


def judge(query: JudgeQuery, models: ModelRegistry) -> Judgement:
    names = tuple(dict.fromkeys((query.model, query.against or novel_model())))
    titles = tuple(title_of(models.entry(name)) for name in names)
    texts = _texts(query, models)
    usages = {title: tuple(_usage(models[name], text) for name in names) for title, text in texts.items()}
    kinds = _kinds(usages)
    # Sizes are compared on the reader's text or the held-out one; or else on the best-suited sample.
    given = [kind for kind in kinds[: len(kinds) - len(SAMPLES)] if kind.usages[0].tokens]
    reference = given[0] if given else max(kinds[-len(SAMPLES) :], key=_suitability)
    sizes, curve = _sizes(query, models, names, reference, texts[reference.title])
    longest, unused, unused_count, learned_count, second_bytes = _tokens(models[query.model], query.second)
    return Judgement(
        titles=titles,
        kinds=kinds,
        any_unknown=any(usage.unknown for kind in kinds for usage in kind.usages),
        mostly_unknown=min(kind.usages[0].unknown_share for kind in kinds if kind.usages[0].tokens)
        > _LARGELY_LOST,
        reference=reference.title,
        sizes=sizes,
        curve=curve,
        estimated=bool(curve) and models[query.model].algorithm.name == "unigram",
        longest=longest,
        unused=unused,
        unused_count=unused_count,
        learned_count=learned_count,
        second=translate(_SECOND[query.second]),
        second_bytes=second_bytes,
    )


def _kinds(usages: Mapping[str, tuple[Usage, ...]]) -> tuple[JudgedKind, ...]:
    """A figure that unknown tokens inflate does not set the bars' scale."""
    firsts = [row[0] for row in usages.values()]
    best = max(usage.bytes_per_token for usage in [u for u in firsts if not u.notably_unknown] or firsts) or 1
    return tuple(
        JudgedKind(title, row, min(int(100 * row[0].bytes_per_token / best), 100))
        for title, row in usages.items()
    )


def _suitability(kind: JudgedKind) -> tuple[float, bool, float]:
    """First that little is lost, then that it is prose, then that it takes few tokens."""
    usage = kind.usages[0]
    prose = kind.title in (translate(SAMPLES[name]) for name in ("english", "french", "chinese"))
    return -usage.unknown_share * usage.notably_unknown, prose, usage.bytes_per_token


def _texts(query: JudgeQuery, models: ModelRegistry) -> dict[str, str]:
    """The texts by title."""
    own = models.entry(query.model).group == "trained" and trained_source(models).is_own(query.model)
    held_out = _held_out(trained_source(models), query.model) if own else ""
    given = _("Your text") if "text" in query.show else _("The lesson’s text")
    texts = {given: query.text, _("The text kept aside"): held_out}
    texts |= {translate(SAMPLES[name]): sample_text(name) for name in SAMPLES}
    return {title: text for title, text in texts.items() if text}


@lru_cache(maxsize=64)
def _held_out(source: TrainedSource, name: str) -> str:
    return source.background(name).held_out


@cache_by_tokenizer(maxsize=512)
def _usage(tokenizer: Tokenizer, text: str) -> Usage:
    return measure(tokenizer, {text: 1}, by_merge=True)


def _sizes(
    query: JudgeQuery, models: ModelRegistry, names: tuple[str, ...], kind: JudgedKind, text: str
) -> tuple[tuple[Size, ...], LineChart | None]:
    """The model cut short at several sizes, where its algorithm allows that; then each model whole."""
    rows, points = _cut_short(models, query.model, kind.usages[0], text)
    for name, whole in zip(names, kind.usages, strict=True):
        rows.append((title_of(models.entry(name)), models[name].vocab_size(), whole.bytes_per_token))
    curve = None
    if len(points) > 1:
        title = _("Bytes per token against the size of the vocabulary")
        curve = line_chart(title, _("tokens in the vocabulary"), _("bytes per token"), points, points[-1])
    return tuple(Size(title, size, rate, size * query.width) for title, size, rate in rows), curve


def _cut_short(
    models: ModelRegistry, name: str, usage: Usage, text: str
) -> tuple[list[tuple[str, int, float]], list[tuple[int, float]]]:
    """A few titled rows, and the curve's points: each a size with its bytes per token."""
    if not usage.tokens:
        return [], []
    tokenizer = models[name]
    if not (total := tokenizer.merge_count):
        points = [(size, usage.bytes / tokens) for size, tokens in _tokens_by_size(tokenizer, text)]
        return [(_cut_title(size - points[0][0]), size, rate) for size, rate in points[:-1:3]], points

    def point(merges: int) -> tuple[int, float]:
        return tokenizer.vocab_size(merges), usage.bytes / usage.tokens_at(merges)

    counts = [merges for merges in (0, 100, 1_000, 10_000) if merges < total]
    rows = [(_("With {count} merges", count=n) if n else _("No merges yet"), *point(n)) for n in counts]
    return rows, [point(merges) for merges in sorted({total * n * n // 1600 for n in range(41)})]


def _cut_title(longer: int) -> str:
    if not longer:
        return _("Characters only")
    return ngettext("With {n} longer token", "With {n} longer tokens", longer)


_tokens_by_size = cache_by_tokenizer(maxsize=128)(tokens_by_size)


@cache_by_tokenizer(maxsize=128)
def _tokens(tokenizer: Tokenizer, second: str) -> tuple[tuple[Chip, ...], tuple[Chip, ...], int, int, int]:
    """The longest tokens; the longest unused; how many are unused, of how many; the second corpus's size."""
    if second == "samples":
        texts = [*map(sample_text, SAMPLES), declaration_text("eng"), declaration_text("fra")]
        usage = measure(tokenizer, dict.fromkeys(texts, 1))
    else:
        usage = measure(tokenizer, novel_counts(second.removeprefix("verne-")))
    reserved = {*tokenizer.special_ids, tokenizer.algorithm.unknown}
    sizes = {
        id: len(data) for id, data in tokenizer.vocabulary.items() if len(data) > 1 and id not in reserved
    }
    unused = [id for id in sizes if id not in usage.ids]
    longest, longest_unused = (
        tuple(chip_for(tokenizer, id) for id in nlargest(_LISTED, ids, key=sizes.__getitem__))
        for ids in (list(sizes), unused)
    )
    return longest, longest_unused, len(unused), len(sizes), usage.bytes


def judge_controls(query: JudgeQuery, models: ModelRegistry) -> JudgeControls:
    against = query.against or novel_model()
    return JudgeControls(model_choices(models, query.model, against), against, _SECOND)


WIDGET = Widget(
    "judge",
    N_("Judge a tokenizer"),
    JudgeQuery,
    judge,
    judge_controls,
    intro=N_("A good tokenizer needs few tokens for text that it has never seen, and wastes few entries."),
    slow=True,
)
