"""One text as characters, as words and as subwords, all three learned from the novel."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, get_args

from pydantic import Field

from app import language
from app.language import _
from app.views.query import Count, Query
from app.views.registry import Widget
from app.views.tools.controls import Controls, Passage, example
from app.views.tools.cuts import Cut, cut
from mergelab.corpus.books import novel_counts
from mergelab.messages import N_
from mergelab.recipe import Recipe
from mergelab.registry import ModelRegistry
from mergelab.tokenizer import Tokenizer
from mergelab.training import train

Control = Literal["text", "examples", "characters", "words", "subwords", "vocabulary", "attention"]
_FINEST_GRID = 64


def _first_sentence() -> str:
    return _("Passepartout photographed the travellers with his smartphone")


class GranularityQuery(Query):
    text: Passage = Field(default_factory=_first_sentence)
    novel: language.Language = Field(default_factory=lambda: language.current.get())
    merges: Count | None = Field(None, description="For the subwords; all by default.")
    show: tuple[Control, ...] = get_args(Control)


@dataclass(frozen=True)
class GranularityRow:
    title: str
    cut: Cut
    vocab_size: int

    @property
    def pairs(self) -> int:
        return self.cut.count**2

    @property
    def grid(self) -> str:
        """An SVG path that rules the n × n square, unless its cells would be too small to see."""
        n = self.cut.count
        return "".join(f"M{at} 0V{n}M0 {at}H{n}" for at in range(1, n)) if n <= _FINEST_GRID else ""


@dataclass(frozen=True)
class GranularityView:
    grains: tuple[GranularityRow, ...]
    longest: int


def granularity_view(query: GranularityQuery, models: ModelRegistry) -> GranularityView:
    ways = (
        ("characters", _("Characters"), models[language.LANGUAGES[query.novel].model("chars")], 0),
        ("words", _("Words"), _whole_words(query.novel), None),
        ("subwords", _("Subwords"), models[language.LANGUAGES[query.novel].model()], query.merges),
    )
    shown = [way for way in ways if way[0] in query.show] or ways
    grains = tuple(
        GranularityRow(title, cut(tokenizer, query.text, merges), tokenizer.vocab_size(merges))
        for _name, title, tokenizer, merges in shown
    )
    return GranularityView(grains, max(1, *(grain.cut.count for grain in grains)))


@cache
def _whole_words(novel: language.Language) -> Tokenizer:
    """A token for every word of the novel."""
    counts = novel_counts(language.LANGUAGES[novel].novel)
    return train(counts, Recipe("words", vocab_size=2 * len(counts), split="words")).tokenizer


def granularity_controls(query: GranularityQuery, models: ModelRegistry) -> Controls:
    texts = (
        (_("New words"), _first_sentence()),
        (_("Familiar words"), _("The train left the station at eight")),
        (_("Typing slips"), _("The trian left the statoin at eihgt")),
        (_("Chinese"), "八十天环游地球"),
    )
    return Controls(examples=tuple(example(label, text=text) for label, text in texts))


WIDGET = Widget(
    "granularity",
    N_("Characters, words or subwords?"),
    GranularityQuery,
    granularity_view,
    granularity_controls,
    intro=N_("Small tokens make long sequences. Whole words leave some out. Subwords lie between the two."),
)
