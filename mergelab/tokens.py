"""The values that every algorithm speaks in. Positions count UTF-8 bytes."""

from typing import NamedTuple

TokenId = int
Span = tuple[int, int]


class Word(NamedTuple):
    """One piece of the first split, as the algorithm will see it, and where it lies in the input."""

    text: str
    start: int
    end: int
    origins: tuple[Span, ...] | None = None
    """For each byte of a word that normalising changed, the bytes of the input that it came from."""
    special: TokenId | None = None
    """The id of the special token that this word is."""

    def locate(self, start: int, end: int) -> Span:
        """Where the word's own bytes from `start` to `end` lie in the input."""
        if self.origins is None:
            return self.start + start, self.start + end
        return self.origins[start][0], self.origins[end - 1][1]

    def moved(self, by: int) -> "Word":
        """The same word, `by` bytes further into the input."""
        origins = self.origins and tuple([(start + by, end + by) for start, end in self.origins])
        return Word(self.text, self.start + by, self.end + by, origins, self.special)


class Piece(NamedTuple):
    """A token's place within one word."""

    id: TokenId
    start: int
    end: int


class Token(NamedTuple):
    """A token's place in the input, with the bytes that it stands for."""

    id: TokenId
    data: bytes
    start: int
    end: int

    def moved(self, by: int) -> "Token":
        return Token(self.id, self.data, self.start + by, self.end + by)


class Special(NamedTuple):
    """A token that is added to the vocabulary rather than learned."""

    text: str
    id: TokenId
    always: bool = False
    """Whether typed text becomes this token even when special tokens are not allowed."""
    takes_spaces_before: bool = False
    takes_spaces_after: bool = False
    normalised: str | None = None
    """Its spelling in the normalised text, if it is looked for there, after the other special tokens."""
    single_word: bool = False
    """Whether it is found only with no letter or digit beside it."""


class Slot(NamedTuple):
    """One place in what a model receives: a special token, or else the first or second text."""

    special: TokenId | None = None
    text: int = 0
    type: int = 0
    """The token type, by which BERT tells two sentences apart."""
