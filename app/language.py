"""The reader's language: messages, plurals and numbers. A language is a record here, and a catalogue."""

import gettext
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import date
from functools import cache, lru_cache, partial
from math import prod
from typing import Annotated, NamedTuple

from babel.core import get_global, parse_locale
from babel.dates import format_date
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, get_decimal_symbol, get_group_symbol
from pydantic import AfterValidator

from app.paths import LOCALE
from app.prepared import prepared
from mergelab.corpus.books import CHINESE_NOVELS, NOVELS
from mergelab.corpus.notes import Note
from mergelab.errors import Problem


class Slider(NamedTuple):
    """Where the lab's slider starts for a novel's model, and where it may end short of the last merge."""

    start: int = 300
    ends: tuple[int, ...] = (500, 5_000)


@dataclass(frozen=True)
class LanguageInfo:
    name: str
    """In the language itself."""
    locale: str
    """Babel's, for numbers, dates and plurals."""
    novel: str
    """The corpus of examples and questions, which has word counts: a key of `NOVELS`."""
    sample: str
    """The name of a sample text in the language."""
    quotes: tuple[str, ...] = ("“", "”", "‘", "’")
    """Opening and closing, then the same for a quotation within another."""
    spaces: Mapping[str, str] = field(default_factory=dict)
    """Each pattern that finds a space beside punctuation, with the no-break space that replaces it."""
    example_quotes: Mapping[int, int] = field(default_factory=dict)
    """A table for `str.translate`. Our Simplified files mark with 「 」 what must not be converted."""
    own_novel: str | None = None
    """The name of a novel in the language itself, where `novel` is in another."""
    slider: Slider = field(default_factory=Slider)
    """For `opening_model`."""
    declaration: str = "fra"
    """The translation of the Declaration that a tool offers first, beside the English."""
    written_from: str | None = None
    """The language whose files this one's are derived from, and fall back on."""
    latin: bool = True
    """If not, the glossary gives the English beside each term."""
    stop: str = "."
    space: str = " "
    """What follows a stop or a colon. A full-width mark has its own."""
    comma: str = ", "
    """What stands between the items of a list."""
    colon: str = ": "
    brackets: tuple[str, str] = (" (", ")")

    def model(self, base: str = "bytes") -> str:
        """The built-in model of `novel`, from `bytes` or `chars`."""
        return f"{NOVELS[self.novel]}-{base}"

    @property
    def opening_model(self) -> str:
        """The byte model that the home page and the tools open on."""
        return f"{self.own_novel}-bytes" if self.own_novel else self.model()

    @property
    def decimal_sign(self) -> str:
        return get_decimal_symbol(self.locale)


SOURCE_LANGUAGE = "en"
"""The language in which messages are written, and that of a reader who accepts none of ours."""

_chinese = partial(
    LanguageInfo,
    novel="en",
    # The first few hundred merges go to making characters out of bytes; by 1,500 孫悟空 is one token.
    slider=Slider(500, (1_500, 5_000)),
    sample="chinese",
    latin=False,
    stop="。",
    space="",
    comma="、",
    colon="：",
    brackets=("（", "）"),
)

LANGUAGES = {
    "en": LanguageInfo("English", "en_GB", novel="en", sample="english"),
    "fr": LanguageInfo(
        "Français",
        "fr",
        novel="fr",
        sample="french",
        quotes=("«\xa0", "\xa0»", "“", "”"),
        spaces={" (?=[;!?])": "\u202f", " (?=[:»%])|(?<=«) ": "\xa0"},
        colon="\xa0: ",
    ),
    "zh-Hans": _chinese(
        "简体中文",
        "zh_Hans",
        own_novel=CHINESE_NOVELS["zh-Hans"],
        declaration="cmn_hans",
        example_quotes=str.maketrans("「」", "“”"),
    ),
    "zh-Hant": _chinese(
        "繁體中文",
        "zh_Hant",
        own_novel=CHINESE_NOVELS["zh-Hant"],
        declaration="cmn_hant",
        written_from="zh-Hans",
        quotes=("「", "」", "『", "』"),
    ),
}


def _offered(tag: str) -> str:
    if tag not in LANGUAGES:
        raise ValueError(f"choose one of {', '.join(LANGUAGES)}")
    return tag


Language = Annotated[str, AfterValidator(_offered)]
"""A key of `LANGUAGES`: a tag such as `fr` or `zh-Hant`."""

current: ContextVar[Language] = ContextVar("language", default=SOURCE_LANGUAGE)

CHINESE_SCALE = "[十百千]?[万萬亿億]|[百千]"
"""A pattern for what follows the digits of a round number, as in 12.8 万."""
_CHINESE_POWERS = {"十": 10, "百": 100, "千": 10**3, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}

_ACCEPTED = re.compile(r"(?:^|,)\s*([\w-]+)\s*(?:;\s*q=([01](?:\.\d*)?))?", re.IGNORECASE | re.ASCII)


def current_info() -> LanguageInfo:
    return LANGUAGES[current.get()]


@lru_cache(maxsize=256)
def preferred(accept_language: str) -> Language:
    """The language that best suits an Accept-Language header."""
    offered = {_language_and_script(tag): tag for tag in LANGUAGES}
    for tag, weight in sorted(_ACCEPTED.findall(accept_language), key=lambda pair: -float(pair[1] or 1)):
        with suppress(ValueError, KeyError):
            if float(weight or 1):
                return offered[_language_and_script(tag)]
    return SOURCE_LANGUAGE


def _language_and_script(tag: str) -> tuple[str, str | None]:
    """Browsers name a region rather than a script: `zh-TW` stands for `zh-Hant`."""
    language, territory, script, *_rest = parse_locale(tag, sep="-")
    likely = get_global("likely_subtags")
    return language, script or parse_locale(likely.get(f"{language}_{territory}") or likely[language])[2]


@contextmanager
def use_language(language: Language) -> Iterator[None]:
    """Make `language` the reader's for the length of a block."""
    before = current.set(language)
    try:
        yield
    finally:
        current.reset(before)


@cache
@prepared()
def catalogue(language: Language) -> dict[str, tuple[str, ...]]:
    """Each English message with its translated forms, from all of a language's gettext files."""
    forms: dict[str, tuple[str, ...]] = {}
    for path in sorted((LOCALE / language).glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file, LANGUAGES[language].locale):
                strings = (message.string,) if isinstance(message.string, str) else message.string or ()
                if message.id and any(strings):
                    key = message.id if isinstance(message.id, str) else "\0".join(message.id)
                    forms[key] = tuple(s.translate(LANGUAGES[language].example_quotes) for s in strings if s)
    return forms


def translate(message: str) -> str:
    """A message in the reader's language, with its `{blanks}` unfilled."""
    return catalogue(current.get()).get(message, (message,))[0]


def translate_plural(singular: str, plural: str, n: int) -> str:
    """The form of a message that goes with `n`, with its `{blanks}` unfilled."""
    if forms := catalogue(current.get()).get(f"{singular}\0{plural}"):
        # A catalogue may leave out its last forms, as ours does the French for whole millions.
        return forms[min(_plural_rule(current.get())(n), len(forms) - 1)]
    return (singular, plural)[_plural_rule(SOURCE_LANGUAGE)(n)]


@cache
def _plural_rule(language: Language) -> Callable[[int], int]:
    return gettext.c2py(get_plural(LANGUAGES[language].locale).plural_expr)


def localise(values: Mapping[str, object]) -> dict[str, object]:
    """The values, with quantities written the reader's way. Pass an id as a string to keep it plain."""
    return {
        name: number(value) if isinstance(value, int | float) else value for name, value in values.items()
    }


def _(message: str, /, **values: object) -> str:
    """A message in the reader's language, with its blanks filled."""
    return translate(message).format_map(localise(values))


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """A message about `n` things, which it may name as `{n}`."""
    return translate_plural(singular, plural, n).format_map(localise({"n": n, **values}))


def explain(problem: Problem | Note) -> str:
    """What went wrong, or what was noticed in a file, in the reader's language."""
    values = {name: explain(v) if isinstance(v, Problem) else v for name, v in problem.values.items()}
    return _(problem.message, **values)


def listed(items: Iterable[object]) -> str:
    """The items with the reader's commas between them."""
    return current_info().comma.join(map(str, items))


def bracketed(text: object, language: Language | None = None) -> str:
    """An aside, to be put straight after what it is about."""
    opening, closing = LANGUAGES[language or current.get()].brackets
    return f"{opening}{text}{closing}"


@lru_cache(maxsize=4096)  # A class's dashboard sorts its names every few seconds.
def alphabetical(name: str) -> str:
    """A key that sorts names as a dictionary does: accents last, and Chinese by its pinyin."""
    return (
        unicodedata.normalize("NFKD", re.sub("[\u4e00-\u9fff]+", _with_pinyin, name)).casefold().lstrip("(")
    )


def _with_pinyin(found: re.Match[str]) -> str:
    """Each character after its syllable and tone, which keeps together all names that start alike."""
    from pypinyin import Style, lazy_pinyin  # Its tables are slow to load, and few pages need them.

    return "".join(map(str.__add__, lazy_pinyin(found[0], Style.TONE3), found[0]))


def chinese_scale(unit: str) -> int:
    """What a match of `CHINESE_SCALE` multiplies by.

    >>> chinese_scale("百万")
    1000000
    """
    return prod(_CHINESE_POWERS[character] for character in unit)


def number(value: float, decimals: int | None = None) -> str:
    """A quantity as the reader writes it; a fraction has two decimals unless told otherwise."""
    if decimals is None:
        decimals = 0 if isinstance(value, int) else 2
    if isinstance(value, int) and not decimals:
        return f"{value:,d}".replace(",", _thousands_sign(current.get()))
    return _decimal(value, decimals, current.get())


@cache
def _thousands_sign(language: Language) -> str:
    return get_group_symbol(LANGUAGES[language].locale)


@lru_cache(maxsize=4096)
def _decimal(value: float, decimals: int, language: Language) -> str:
    pattern = "#,##0" + ("." + "0" * decimals if decimals else "")
    return format_decimal(value, pattern, locale=LANGUAGES[language].locale)


def long_date(seconds: float) -> str:
    """The day of a timestamp, in this machine's time zone."""
    return format_date(date.fromtimestamp(seconds), "long", current_info().locale)
