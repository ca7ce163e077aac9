"""The Declaration's translations, ranked by their tokens relative to English."""

from dataclasses import dataclass
from statistics import median
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import AfterValidator, Field

from app import language
from app.models.declaration_counter import counts_so_far
from app.models.declaration_counts import ENGLISH, Count, Counts, recorded
from app.training.usage import NOTABLY_UNKNOWN
from app.views.choices import model_choices, title_of
from app.views.paging import Pager
from app.views.query import Count as Whole
from app.views.query import Query
from app.views.registry import Widget
from app.views.tools.article import Article, open_article
from app.views.tools.bill import Rates
from app.views.tools.controls import Controls
from app.views.tools.language_names import FEATURED, translation_names
from app.views.tools.model_set import Name
from app.views.tools.ranking_chart import RankingChart, ranking_chart
from mergelab.corpus.declaration import translation, translations
from mergelab.errors import NotDownloaded, Problem
from mergelab.messages import N_
from mergelab.registry import ModelRegistry

Control = Literal["model", "find", "scope", "rates"]
Amount = Annotated[str, Field(max_length=40)]
PAGE_ROWS = 50
MAX_CHOSEN = 30
REFERENCE_MODELS = ("gpt2", "cl100k_base", "o200k_base", "smollm2", "whisper")
"""Vocabularies built on bytes, whose counts no unknown token can flatter."""


class LanguagesQuery(Query):
    model: Name = "o200k_base"
    languages: Annotated[tuple[Name, ...], Field(max_length=MAX_CHOSEN)] = FEATURED
    picked: Annotated[tuple[Name, ...], AfterValidator(lambda codes: codes[-MAX_CHOSEN:])] = Field(
        (), description="The translations that the reader added."
    )
    scope: Literal["few", "all"] = "few"
    open: Name = Field("", description="The translation whose tokens are shown.")
    article: Whole = 1
    page: Whole = Field(1, description="An open translation brings its own page instead.")
    price: Amount = Field("", title=N_("Price of a million tokens"))
    context: Amount = Field("", title=N_("Context size, in tokens"))
    speed: Amount = Field("", title=N_("Speed, in tokens a second"))
    show: tuple[Control, ...] = get_args(Control)

    def models_needed(self) -> tuple[str, ...]:
        return ()  # Its counts for every published vocabulary come with MergeLab.

    @property
    def added(self) -> tuple[str, ...]:
        """The translations that are among the few only because the reader asked for them."""
        codes = dict.fromkeys((*self.picked, self.open))
        return tuple(code for code in codes if code not in ("", ENGLISH, *self.languages))

    def parameters(self) -> dict[str, str]:
        """A link carries the amounts as they were understood, for readers of any language."""
        rates = Rates.read(self.price, self.context, self.speed)
        return super().parameters() | {read.field: read.standard for read in rates.understood}


@dataclass(frozen=True)
class LanguageBar:
    code: str
    name: str
    count: Count
    rank: int | None
    """Among all translations, the cheapest first; None until all are counted."""
    percent: float
    articles: int | None
    """How many it has, if not all."""
    bill: list[tuple[str, str]]

    @property
    def unknown_percent(self) -> int:
        """0 unless enough is lost to make the count look better than it is."""
        share = self.count.unknown / max(self.count.tokens, 1)
        return round(100 * share) if share >= NOTABLY_UNKNOWN else 0


class OtherModelRatio(NamedTuple):
    """The open translation's ratio under another tokenizer."""

    name: str
    title: str
    ratio: float


@dataclass(frozen=True)
class TranslationDetail:
    article: Article | None
    problem: Problem | None
    """Why there is no article, such as a vocabulary to download. The bars do without it."""
    names: tuple[str, ...]
    elsewhere: tuple[OtherModelRatio, ...]


@dataclass(frozen=True)
class LanguagesView:
    model: str
    bars: tuple[LanguageBar, ...]
    english_percent: float
    pager: Pager
    counted: int
    total: int
    median: float | None
    """Of all translations' ratios, once they are counted."""
    recorded: bool
    rates: Rates
    opened: TranslationDetail | None
    ranking_chart: RankingChart | None


def languages_view(query: LanguagesQuery, models: ModelRegistry) -> LanguagesView:
    title, names = title_of(models.entry(query.model)), translation_names(language.current.get())
    chosen = [translation(code).code for code in (ENGLISH, *query.languages, *query.added)]
    counts = _counts(query, models, chosen)
    complete = len(counts) == len(translations())
    ranking = sorted(counts, key=lambda code: (counts[code].ratio, code != ENGLISH, code))
    ranks = {code: rank for rank, code in enumerate(ranking, 1)} if complete else {}
    listed = ranking if query.scope == "all" else [code for code in ranking if code in chosen]
    page = listed.index(query.open) // PAGE_ROWS + 1 if query.open else query.page
    pager = Pager.of(len(listed), PAGE_ROWS, page)
    longest = max(counts[listed[pager.stop - 1]].ratio, 1)
    rates = Rates.read(query.price, query.context, query.speed)

    def bar(code: str) -> LanguageBar:
        count = counts[code]
        # A translation that lacks articles is billed as if the missing ones were like the rest.
        bill = rates.bill(count.ratio * counts[ENGLISH].tokens)
        percent = round(100 * count.ratio / longest, 1)
        return LanguageBar(
            code, names[code], count, ranks.get(code), percent, recorded().incomplete.get(code), bill
        )

    return LanguagesView(
        model=title,
        bars=tuple(map(bar, listed[pager.start : pager.stop])),
        english_percent=round(100 / longest, 1),
        pager=pager,
        counted=len(counts),
        total=len(translations()),
        median=median(count.ratio for count in counts.values()) if complete else None,
        recorded=query.model in recorded().counts,
        rates=rates,
        opened=_opened(query, models) if query.open else None,
        ranking_chart=ranking_chart([counts[code].ratio for code in ranking], pager, names[ranking[-1]])
        if complete and query.scope == "all"
        else None,
    )


def _counts(query: LanguagesQuery, models: ModelRegistry, chosen: list[str]) -> Counts:
    if query.model in recorded().counts:
        return recorded().counts[query.model]
    return counts_so_far(models, query.model, chosen, more=query.scope == "all")


def _opened(query: LanguagesQuery, models: ModelRegistry) -> TranslationDetail:
    others = ((name, recorded().counts[name][query.open]) for name in REFERENCE_MODELS)
    elsewhere = tuple(
        OtherModelRatio(name, title_of(models.entry(name)), count.ratio) for name, count in others
    )
    try:
        article = open_article(models[query.model], query.open, query.article)
    except NotDownloaded as problem:
        return TranslationDetail(None, problem, (), elsewhere)
    names = translation_names(language.current.get())
    return TranslationDetail(
        article, None, tuple(names[v.translation.code] for v in article.versions), elsewhere
    )


@dataclass(frozen=True)
class LanguagesControls(Controls):
    translations: tuple[tuple[str, str], ...] = ()


def languages_controls(query: LanguagesQuery, models: ModelRegistry) -> LanguagesControls:
    names = tuple(translation_names(language.current.get()).items())
    return LanguagesControls(model_choices(models, query.model), translations=names)


WIDGET = Widget(
    "languages",
    N_("Who pays more?"),
    LanguagesQuery,
    languages_view,
    languages_controls,
    intro=N_(
        "The Universal Declaration of Human Rights says the same thing in every language, "
        "but not in the same number of tokens. Open a bar to see why."
    ),
    page="/languages",
    on_slides={"show": ("model", "find")},
    cached=True,
)
