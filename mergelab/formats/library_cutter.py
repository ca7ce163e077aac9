"""A tokenizer.json's normalising and splitting, run by the `tokenizers` library and traced to the input."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from re import Pattern
from typing import Protocol

from mergelab.changes import Change, TextInContext, changes, origins
from mergelab.splits import chunks
from mergelab.tokens import Span, Word
from mergelab.word_cache import cache_words

_SPACES = (" ", "▁")


class Normaliser(Protocol):
    def normalize_str(self, sequence: str, /) -> str: ...


class Splitter(Protocol):
    def pre_tokenize_str(self, sequence: str, /) -> list[tuple[str, Span]]: ...


@dataclass(frozen=True, eq=False)
class LibraryCutter:
    normaliser: Normaliser | None
    splitter: Splitter | None
    unspell: Callable[[str], str]
    """From a word as the library spells it to the word that our algorithm takes."""
    by_chunks: bool
    """Whether these steps are known never to reach across the end of a chunk."""
    splitting: tuple[str, ...]
    """The library's names for the steps that split."""
    byte_level: bool
    """Whether a typed `▁` is an ordinary character, and not a space."""
    later_splitter: Splitter | None = None
    """The splitter for what follows a special token, where only the start of the text gets a `▁`."""
    word_starts: Pattern[str] | None = None
    """Places that no token reaches across. A model that does not split its text can still be cut there."""

    @property
    def marks_start(self) -> bool:
        return self.later_splitter is not None

    def normalise(self, text: str) -> str:
        if isinstance(text, TextInContext):
            return "".join(change.after for change in text.changes)
        return self.normaliser.normalize_str(text) if self.normaliser else text

    def changes(self, text: str) -> list[Change]:
        if isinstance(text, TextInContext):
            return list(text.changes)
        if own_record := getattr(self.normaliser, "changes", None):
            return list(own_record(text))
        # The library's own record comes second: it loses its place when a first character is dropped.
        return changes(text, self.normalise) or self._recorded_changes(text)

    def chunks(self, text: str) -> list[str]:
        return chunks(text) if self.by_chunks and not isinstance(text, TextInContext) else [text]

    def words(self, text: str) -> list[str]:
        return [word for word, _ in self._split(text, self.normalise(text))]

    def cut(self, text: str) -> list[Word]:
        words: list[Word] = []
        start = 0
        for chunk in self.chunks(text):
            words += (word.moved(start) for word in self._placed(chunk))
            start += len(chunk.encode())
        return words

    @cached_property
    def _placed(self) -> Callable[[str], tuple[Word, ...]]:
        return cache_words(lambda chunk: tuple(self._place(chunk)), maxsize=1 << 12)

    def _split(self, text: str, normalised: str) -> list[tuple[str, Span]]:
        """Each word, with the characters of the normalised text that it covers."""
        follows = isinstance(text, TextInContext) and not text.opens_text
        splitter = (follows and self.later_splitter) or self.splitter
        found = splitter.pre_tokenize_str(normalised) if splitter else [(normalised, (0, len(normalised)))]
        words = [(self.unspell(word), span) for word, span in found if word]
        if self.word_starts is None:
            return words
        return [part for word, span in words for part in _parts(self.word_starts.split(word), span)]

    def _place(self, text: str) -> Iterator[Word]:
        normalised = self.normalise(text)
        places = _Places(normalised, [Change(text, text)] if normalised == text else self.changes(text))
        end, spaces = 0, " " if self.byte_level else _SPACES
        for word, (start, _) in self._split(text, normalised):
            spans, rest = [], word
            if word.startswith(spaces) and not normalised.startswith(spaces, start):
                # An added space stands for the white space dropped before the word, or else for nothing.
                rest, here = word[1:], places.of(normalised[start], start)[0][0]
                spans = (
                    places.of(word[0], start - 1) if start > end else [(here, here)] * len(word[0].encode())
                )
            spans += places.of(rest, start)
            end = start + len(rest)
            first, last = spans[0][0], spans[-1][1]
            plain = spans == list(pairwise(range(first, first + len(spans) + 1)))
            yield Word(word, first, last, None if plain else tuple(spans))

    def _recorded_changes(self, text: str) -> list[Change]:
        # Imported late: with a normaliser and a splitter of our own, a cutter needs no native library.
        from tokenizers import PreTokenizedString, Regex
        from tokenizers.pre_tokenizers import Split

        record = PreTokenizedString(text)
        if normalise := getattr(self.normaliser, "normalize", None):
            record.normalize(normalise)
        Split(Regex(r"[\s\S]"), "isolated").pre_tokenize(record)
        found: list[Change] = []
        done = 0
        for character, (start, end), _ in record.get_splits("original", "char"):
            if start > done:
                found.append(Change(text[done:start], ""))
            if end > done or not found:
                found.append(Change(text[max(start, done) : end], character))
            else:
                found[-1] = Change(found[-1].before, found[-1].after + character)
            done = max(done, end)
        return [*found, Change(text[done:], "")] if done < len(text) else found


def _parts(words: list[str], span: Span) -> Iterator[tuple[str, Span]]:
    """Places are counted back from the end, because the first word may begin with an added space."""
    start = span[1] - sum(map(len, words))
    for word in words:
        yield word, (max(start, span[0]), start + len(word))
        start += len(word)


class _Places:
    """Where the characters of a normalised text were typed."""

    def __init__(self, normalised: str, made_by: list[Change]) -> None:
        self._text = normalised
        self._origins = origins(made_by)
        self._bytes_before = list(accumulate(map(len, map(str.encode, normalised)), initial=0))

    def of(self, part: str, start: int) -> list[Span]:
        """The origin of each byte of `part`, which stands at `start` but may spell its spaces otherwise."""
        spans = self._origins[self._bytes_before[start] : self._bytes_before[start + len(part)]]
        if self._text.startswith(part, start):
            return spans
        if len(part) == 1:
            return [(spans[0][0], spans[-1][1])] * len(part.encode())
        return [span for at, character in enumerate(part, start) for span in self.of(character, at)]
