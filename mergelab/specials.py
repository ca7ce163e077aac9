"""Finding special tokens: first in the typed text, then in what normalising makes of the rest."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby

import regex

from mergelab.changes import Change, TextInContext, changes_by, cut_changes
from mergelab.splits import Cutter
from mergelab.tokens import Special, TokenId

Stretch = tuple[str, TokenId | None]

_DEEPEST_FORK = 8
_WORD_CHARACTER = regex.compile(r"\w")


class SpecialFinder:
    """Cuts a text at its special tokens. Of those that start at one place, the longest wins.

    >>> list(SpecialFinder([Special("[FIN]", 7)]).stretches("a[FIN]", allow_special=True))
    [('a', None), ('[FIN]', 7)]
    """

    def __init__(self, specials: Collection[Special], cutter: Cutter | None = None) -> None:
        self._typed = _Matcher({s.text: s for s in specials if s.text and s.normalised is None})
        self._normalised = _Matcher({s.normalised: s for s in specials if s.normalised})
        self._cutter = cutter
        self._marks_start = getattr(cutter, "marks_start", False)

    def stretches(self, text: str, allow_special: bool) -> Iterator[Stretch]:
        """The text as ordinary stretches and special tokens."""
        for place, (stretch, special) in enumerate(self._typed.stretches(text, allow_special)):
            if special is None and (self._marks_start or self._normalised.is_needed(allow_special)):
                yield from self._after_normalising(stretch, allow_special, opens_text=not place)
            else:
                yield stretch, special

    def _after_normalising(self, text: str, allow_special: bool, opens_text: bool) -> Iterator[Stretch]:
        cutter = self._cutter
        if cutter is None:
            yield from self._normalised.stretches(text, allow_special)
            return
        normalised = cutter.normalise(text)
        found = list(self._normalised.stretches(normalised, allow_special))
        if all(special is None for _, special in found) and (opens_text or not self._marks_start):
            yield text, None
            return
        made = [Change(text, text)] if normalised == text else changes_by(cutter, text)
        parts = cut_changes(made, [len(seen) for seen, _ in found] or [0])
        for place, (part, (seen, special)) in enumerate(zip(parts, found or [("", None)], strict=True)):
            typed, first = "".join(change.before for change in part), opens_text and not place
            if special is not None or (cutter.normalise(typed) == seen and (first or not self._marks_start)):
                yield typed, special
            else:
                yield TextInContext.of(part, first), None


class _Matcher:
    """One search for special tokens, each by its spelling in the text that is searched."""

    def __init__(self, specials: Mapping[str, Special]) -> None:
        self._specials = specials
        self._any_always = any(special.always for special in specials.values())
        self._pattern = re.compile(_choice(sorted(specials)))

    def is_needed(self, allow_special: bool) -> bool:
        return bool(self._specials) and (allow_special or self._any_always)

    def stretches(self, text: str, allow_special: bool) -> list[Stretch]:
        found: list[Stretch] = []
        done = 0
        for match in self._pattern.finditer(text) if self.is_needed(allow_special) else ():
            special, (start, end) = self._specials[match[0]], match.span()
            if not (allow_special or special.always) or (special.single_word and _in_word(text, start, end)):
                continue
            if special.takes_spaces_before:
                start = max(start, done)
                while start > done and _is_space(text[start - 1]):
                    start -= 1
            while special.takes_spaces_after and end < len(text) and _is_space(text[end]):
                end += 1
            if start >= end:
                continue
            if start > done:
                found.append((text[done:start], None))
            elif start < done:  # A white-space token is found even among the spaces that the last one took.
                found[-1] = (found[-1][0][: start - done], found[-1][1])
            found.append((text[start:end], special.id))
            done = end
        return [*found, (text[done:], None)] if done < len(text) else found


def _in_word(text: str, start: int, end: int) -> bool:
    return bool(_WORD_CHARACTER.search(text[max(start - 1, 0) : start] + text[end : end + 1]))


def _choice(texts: Sequence[str], depth: int = 0) -> str:
    """A pattern for the longest of these sorted texts. It forks as they do, for Whisper has 1,608."""
    if len(texts) < 2 or depth == _DEEPEST_FORK:
        return "(?:" + "|".join(map(re.escape, reversed(texts))) + ")"
    forks = [
        re.escape(first) + _choice([text[1:] for text in group], depth + 1) if first else ""
        for first, group in groupby(texts, key=lambda text: text[:1])
    ]
    return "(?:" + "|".join(reversed(forks)) + ")"


def _is_space(character: str) -> bool:
    """Unicode's white space, to which Python adds four control characters."""
    return character.isspace() and not "\x1c" <= character <= "\x1f"
