"""What normalising did to a text, stretch by stretch, so that tokens can be traced back to what was typed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import regex

from mergelab.splits import Cutter
from mergelab.tokens import Span

# A character with all that may combine with it. Unlike `\X`, this stays quick on thousands of flags.
_CLUSTER = regex.compile(r"(?s)\r\n|.[\p{GCB=Extend}\p{GCB=SpacingMark}\p{GCB=ZWJ}\p{GCB=V}\p{GCB=T}]*")


class Change(NamedTuple):
    """A short stretch of text, and what it became. The two may be the same."""

    before: str
    after: str


class TextInContext(str):
    """Typed text beside a special token, which would be read otherwise if it stood alone."""

    changes: tuple[Change, ...]
    opens_text: bool

    @classmethod
    def of(cls, made: Sequence[Change], opens_text: bool) -> "TextInContext":
        text = cls("".join(change.before for change in made))
        text.changes, text.opens_text = tuple(made), opens_text
        return text

    # Caches must not take it for the same characters on their own.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, TextInContext) and vars(self) == vars(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.changes, self.opens_text))


def changes_by(cutter: Cutter, text: str) -> list[Change]:
    """What a cutter's normalising does to a text, in stretches as short as can be found."""
    if (normalised := cutter.normalise(text)) == text:
        return [Change(text, text)]
    if own_record := getattr(cutter, "changes", None):
        return list(own_record(text))
    if len(normalised) == len(text) + 1 and normalised[0] == " ":
        return [Change("", " "), *map(Change, text, normalised[1:])]
    return changes(text, cutter.normalise) or [Change(text, normalised)]


def cut_changes(made: Iterable[Change], lengths: Sequence[int]) -> Iterator[list[Change]]:
    """The changes in parts whose normalised texts have these lengths.

    >>> [[tuple(change) for change in part] for part in cut_changes([Change("ß", "ss")], [1, 1])]
    [[('ß', 's')], [('', 's')]]
    """
    rest = iter(made)
    before, after, used = "", "", 0
    for place, length in enumerate(lengths, 1):
        part = []
        while length:
            if used == len(after):
                (before, after), used = next(rest), 0
            taken = after[used : used + length]
            part.append(Change(taken if before == after else "" if used else before, taken))
            used, length = used + len(taken), length - len(taken)
        yield part if place < len(lengths) else [*part, *rest]


def changes(text: str, normalise: Callable[[str], str]) -> list[Change] | None:
    """The text in the shortest stretches that normalise on their own; None if they depend on each other.

    >>> [f"{before}>{after}" for before, after in changes("Maß", str.upper)]
    ['M>M', 'a>A', 'ß>SS']
    """
    clusters = _CLUSTER.findall(text)
    known = {cluster: _within(cluster, normalise) for cluster in set(clusters)}
    found = [change for cluster in clusters for change in known[cluster]]
    return found if "".join(change.after for change in found) == normalise(text) else None


def origins(found: Iterable[Change]) -> list[Span]:
    """For each byte of the normalised text, the bytes of the input that it came from.

    >>> origins([Change("é", "e"), Change("t", "t")])
    [(0, 2), (2, 3)]
    """
    spans: list[Span] = []
    end = 0
    for before, after in found:
        start, end = end, end + len(before.encode())
        if before == after:
            spans += ((at, at + 1) for at in range(start, end))
        else:
            spans += [(start, end)] * len(after.encode())
    return spans


def _within(cluster: str, normalise: Callable[[str], str]) -> list[Change]:
    """A cluster is taken apart unless its characters merge or vanish, as a stripped accent does."""
    whole = normalise(cluster)
    if len(cluster) > 1:
        parts = [Change(character, normalise(character)) for character in cluster]
        if all(after for _, after in parts) and "".join(after for _, after in parts) == whole:
            return parts
    return [Change(cluster, whole)]
