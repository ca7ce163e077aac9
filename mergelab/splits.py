"""The first split: text into words, across which no token may reach."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal, Protocol, get_args

import regex

from mergelab.tokens import Word

SplitName = Literal["none", "whitespace", "bert", "words", "gpt2", "cl100k", "o200k"]
SPLIT_NAMES: tuple[SplitName, ...] = get_args(SplitName)
DROPPING_SPACES: tuple[SplitName, ...] = ("whitespace", "bert")

# BERT counts every ASCII sign as punctuation, even these, which Unicode calls symbols.
_PUNCTUATION = r"\p{P}$+<=>^`|~"
PUNCTUATION_MARK = f"[{_PUNCTUATION}]"

_RUNS = (r" ?\p{L}+", r" ?\p{N}+", r" ?[^\s\p{L}\p{N}]+", r"\s+(?!\S)", r"\s+")
_LEAD = r"[^\r\n\p{L}\p{N}]?"
_UPPER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]"
_LOWER = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_CONTRACTION = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)"

# At each place in the text, the first alternative that matches makes the next word.
ALTERNATIVES: Mapping[SplitName, tuple[str, ...]] = {
    "none": (r"(?s:.+)",),
    "whitespace": (r"\S+",),
    "bert": (rf"[^\s{_PUNCTUATION}]+", PUNCTUATION_MARK),
    "words": _RUNS,
    "gpt2": (r"'(?:[sdmt]|ll|ve|re)", *_RUNS),
    "cl100k": (
        r"'(?i:[sdmt]|ll|ve|re)",
        _LEAD + r"\p{L}+",
        r"\p{N}{1,3}",
        r" ?[^\s\p{L}\p{N}]+[\r\n]*",
        r"\s++$",
        r"\s*[\r\n]",
        r"\s+(?!\S)",
        r"\s",
    ),
    "o200k": (
        f"{_LEAD}{_UPPER}*{_LOWER}+{_CONTRACTION}?",
        f"{_LEAD}{_UPPER}+{_LOWER}*{_CONTRACTION}?",
        r"\p{N}{1,3}",
        r" ?[^\s\p{L}\p{N}]+[\r\n/]*",
        r"\s*[\r\n]+",
        r"\s+(?!\S)",
        r"\s+",
    ),
}

# A chunk ends before a space, or where a line end follows a letter or a digit. No pattern above reaches
# across such a place, so each distinct chunk needs the slow pattern only once. The first alternative
# is the usual case of the second, and quicker.
_CHUNK = re.compile(r" \S++(?= )|\s*+\S++(?:(?! |(?<=[^\W_])[\r\n])\s++\S*+)*+|\s++")
_CLASS = re.compile(r"\[.+?\]|\\p\{\w+\}|\\[sS]")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def chunks(text: str) -> list[str]:
    """The text in stretches that every split but `none` can cut one at a time.

    >>> chunks("Oui, dit-il.\\nNon  !")
    ['Oui,', ' dit-il.\\nNon', '  !']
    """
    return _CHUNK.findall(text)


class Cutter(Protocol):
    """Everything that happens to a text before the algorithm sees it."""

    def normalise(self, text: str) -> str:
        """The text as it is about to be split."""

    def chunks(self, text: str) -> list[str]:
        """The text in stretches whose words can be found one stretch at a time."""

    def words(self, text: str) -> list[str]:
        """The text's words."""

    def cut(self, text: str) -> list[Word]:
        """The text's words, with their places."""


@dataclass(frozen=True)
class Split:
    """A cutter that applies one of the named patterns and changes nothing.

    >>> Split("gpt2").words("It's 1872!")
    ['It', "'s", ' 1872', '!']
    """

    name: SplitName

    @property
    def drops_spaces(self) -> bool:
        return self.name in DROPPING_SPACES

    @cached_property
    def pattern(self) -> regex.Pattern[str]:
        return regex.compile("|".join(ALTERNATIVES[self.name]))

    def _pattern_for(self, text: str) -> regex.Pattern[str] | re.Pattern[str]:
        if text.isascii():  # A pattern of its own, only because it is ready sooner.
            return _spelled_out(self.name, 0x80)
        return self.pattern if _ASTRAL.search(text) else _spelled_out(self.name, 0x10000)

    def normalise(self, text: str) -> str:
        return text

    def chunks(self, text: str) -> list[str]:
        return [text] if self.name == "none" else chunks(text)

    def words(self, text: str) -> list[str]:
        return self._pattern_for(text).findall(text)

    def cut(self, text: str) -> list[Word]:
        words = []
        read = end = 0
        for match in self._pattern_for(text).finditer(text):
            start = end + len(text[read : match.start()].encode())
            end = start + len(match[0].encode())
            read = match.end()
            words.append(Word(match[0], start, end))
        return words


@cache
def _spelled_out(name: SplitName, end: int) -> re.Pattern[str]:
    """The pattern with each class spelled out below code point `end`, which the much quicker `re` can run."""
    characters = "".join(map(chr, range(end)))

    @cache
    def ranges(members: str) -> str:
        runs = regex.findall(f"{members}+", characters)
        return "[" + "".join(f"{re.escape(run[0])}-{re.escape(run[-1])}" for run in runs) + "]"

    return re.compile(_CLASS.sub(lambda found: ranges(found[0]), "|".join(ALTERNATIVES[name])))


def count_words(chunk_counts: Mapping[str, int], cutter: Cutter) -> Counter[str]:
    """How often each word occurs, in order of first appearance, given how often each chunk does."""
    counts: Counter[str] = Counter()
    for chunk, times in chunk_counts.items():
        for word in cutter.words(chunk):
            counts[word] = counts.get(word, 0) + times
    return counts
