"""One text under the split patterns, each taken apart alternative by alternative."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, get_args

import regex
from pydantic import Field

from app.language import _, translate
from app.views.query import Count, Query
from app.views.registry import Widget
from app.views.signs import Sign, signs, spoken
from app.views.tools.controls import Controls, Passage, example
from app.views.tools.split_meanings import MEANINGS, TITLES
from mergelab.display.chips import HUES
from mergelab.messages import N_
from mergelab.registry import ModelRegistry
from mergelab.splits import ALTERNATIVES, SPLIT_NAMES, SplitName

Control = Literal["text", "examples", "splits", "apart", "regex"]


class SplitQuery(Query):
    text: Passage = Field(default_factory=lambda: _("I'll say IT'S 20000 pounds,  Mr. McFogg!"))
    splits: Annotated[tuple[SplitName, ...], Field(max_length=12)] = ("gpt2", "cl100k", "o200k")
    split: SplitName | None = Field(None, description="The pattern to take apart; by default the first.")
    word: Count | None = Field(None, description="The word, counted from 0, whose alternative is marked.")
    show: tuple[Control, ...] = get_args(Control)

    @classmethod
    def reconcile(cls, parameters: dict[str, Any]) -> None:
        """A form with no box ticked sends no list, which must not bring the usual patterns back."""
        if "listed" in parameters:
            parameters.setdefault("splits", [])


class Match(NamedTuple):
    text: str
    alternative: int
    """Counted from 1."""

    @property
    def hue(self) -> int:
        return (3 * self.alternative + 7) % HUES

    @property
    def signs(self) -> list[Sign]:
        return signs(self.text.encode())

    @property
    def said(self) -> str:
        return spoken(self.text.encode())

    @property
    def ends_line(self) -> bool:
        return self.text.endswith("\n")


@dataclass(frozen=True)
class Alternative:
    number: int
    pattern: list[Sign]
    meaning: str
    words: tuple[Match, ...]


@dataclass(frozen=True)
class SplitPattern:
    name: SplitName
    title: str
    words: list[Match]


@dataclass(frozen=True)
class SplitView:
    patterns: tuple[SplitPattern, ...]
    opened: SplitPattern
    alternatives: tuple[Alternative, ...]
    chosen: Match | None


def split_view(query: SplitQuery, models: ModelRegistry) -> SplitView:
    names = query.splits or (query.split or "gpt2",)
    patterns = {
        name: SplitPattern(name, translate(TITLES[name]), matches(name, query.text)) for name in names
    }
    opened = patterns[query.split if query.split in patterns else names[0]]
    alternatives = tuple(
        Alternative(
            number,
            signs(pattern.encode()),
            translate(meaning),
            tuple(dict.fromkeys(word for word in opened.words if word.alternative == number)),
        )
        for number, (pattern, meaning) in enumerate(
            zip(ALTERNATIVES[opened.name], MEANINGS[opened.name], strict=True), 1
        )
    )
    chosen = opened.words[query.word] if query.word is not None and query.word < len(opened.words) else None
    return SplitView(tuple(patterns.values()), opened, alternatives, chosen)


def matches(name: SplitName, text: str) -> list[Match]:
    """The text's words, each with the alternative that made it."""
    return [Match(match[0], match.lastindex or 0) for match in _numbered(name).finditer(text)]


@cache
def _numbered(name: SplitName) -> regex.Pattern[str]:
    return regex.compile("|".join(f"({alternative})" for alternative in ALTERNATIVES[name]))


@dataclass(frozen=True)
class SplitControls(Controls):
    splits: tuple[tuple[SplitName, str], ...] = ()


def split_controls(query: SplitQuery, models: ModelRegistry) -> SplitControls:
    texts = (
        (_("Punctuation"), "dog. dog! dog? (dog)"),
        (_("Apostrophes"), "don't DON'T don’t l'été"),
        (_("Numbers"), "80 1872 20000 3.14159"),
        (_("Code"), "if isLate:\n    loseWager()\n\n"),
        (_("Other scripts"), "किताब 八十天环游地球 שלום"),
    )
    return SplitControls(
        examples=tuple(example(label, text=text, word="") for label, text in texts),
        splits=tuple((name, translate(TITLES[name])) for name in SPLIT_NAMES),
    )


WIDGET = Widget(
    "split",
    N_("Cutting first"),
    SplitQuery,
    split_view,
    split_controls,
    intro=N_(
        "Before any merge, a pattern cuts the text into words. No token ever reaches across those cuts."
    ),
    page="/split",
)
