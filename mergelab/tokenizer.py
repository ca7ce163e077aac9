"""A whole tokenizer: find special tokens, cut the rest into words, and let an algorithm cut each word."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Protocol

from mergelab.bpe.fast_encoder import Bpe
from mergelab.errors import Problem
from mergelab.specials import SpecialFinder
from mergelab.splits import Cutter
from mergelab.tokens import Piece, Slot, Special, Token, TokenId, Word
from mergelab.word_cache import LONGEST_CACHED

_ToIds = Callable[[str], Sequence[TokenId]]


class Algorithm(Protocol):
    """A vocabulary, and a way to cut one word into its tokens."""

    @property
    def name(self) -> str: ...

    @property
    def vocabulary(self) -> Mapping[TokenId, bytes]:
        """The bytes that each id stands for: no `##`, and `▁` as a space. Unknown is its spelling."""

    @property
    def unknown(self) -> TokenId | None: ...

    @property
    def merge_count(self) -> int:
        """How far the slider goes; 0 for an algorithm that does not encode by merging."""

    def encode(self, word: str, merges: int | None = None) -> Sequence[Piece]:
        """The word's tokens, using only the first `merges` merges."""

    @property
    def ids(self) -> Callable[[str], Sequence[TokenId]]:
        """From a word to the ids that `encode` gives with all merges."""

    def spelling(self, id: TokenId) -> str:
        """The token as the libraries print it, with `Ġ`, `▁` or `##`."""


@dataclass(frozen=True, eq=False, repr=False)
class Tokenizer:
    cutter: Cutter
    algorithm: Algorithm
    specials: tuple[Special, ...] = ()
    decoder: Callable[["Tokenizer", Sequence[TokenId]], bytes] | None = None
    """How tokens become text again, where laying their bytes end to end is not enough."""
    layout: tuple[Slot, ...] = (Slot(),)
    """The special tokens that the model expects around a text, such as `[CLS]` and `[SEP]`."""
    pair_layout: tuple[Slot, ...] = (Slot(), Slot(text=1, type=1))
    no_replay: Problem | None = None
    """Why there is no slider and no replay, for a file that only its own library can run."""
    source: Mapping[str, Any] | None = None
    """The tokenizer.json that it was read from, without its vocabulary and merges."""

    def __repr__(self) -> str:
        return f"<Tokenizer: {self.algorithm.name}, {self.vocab_size():,} tokens>"

    def cut(self, text: str, allow_special: bool = False) -> list[Word]:
        """The text's words; a special token is a word of its own."""
        words: list[Word] = []
        start = 0
        for stretch, special in self.stretches(text, allow_special):
            end = start + len(stretch.encode())
            if special is not None:
                words.append(Word(stretch, start, end, special=special))
            else:
                found = self.cutter.cut(stretch)
                words += (word.moved(start) for word in found) if start else found
            start = end
        return words

    def encode_word(self, word: Word, merges: int | None = None) -> list[Token]:
        """One word's tokens, placed in the input."""
        vocabulary = self.vocabulary
        if word.special is not None:
            return [Token(word.special, vocabulary[word.special], word.start, word.end)]
        pieces = self.algorithm.encode(word.text, merges)
        return [Token(id, vocabulary[id], *word.locate(start, end)) for id, start, end in pieces]

    def encode(
        self, text: str, merges: int | None = None, allow_special: bool = False, add_special: bool = False
    ) -> list[Token]:
        """The text's tokens, using only the first `merges` merges; all of them by default.

        `allow_special` lets typed text become special tokens. `add_special` puts the model's own around it.
        """
        tokens = [token for word in self.cut(text, allow_special) for token in self.encode_word(word, merges)]
        if not add_special:
            return tokens
        before, after = self._around
        size = len(text.encode())
        opening = [Token(id, self.vocabulary[id], 0, 0) for id in before]
        return opening + tokens + [Token(id, self.vocabulary[id], size, size) for id in after]

    def ids(
        self, text: str, merges: int | None = None, allow_special: bool = False, add_special: bool = False
    ) -> list[TokenId]:
        """The ids that `encode` gives, without the work of placing them."""
        chunk_ids, cached = self._chunk_ids
        if merges is not None and merges < self.merge_count:
            chunk_ids, cached = self._by_chunk(
                lambda word: [p.id for p in self.algorithm.encode(word, merges)]
            )
        ids: list[TokenId] = []
        for stretch, special in self.stretches(text, allow_special):
            if special is not None:
                ids.append(special)
            else:
                for chunk in self.cutter.chunks(stretch):
                    ids += cached(chunk) if len(chunk) <= LONGEST_CACHED else chunk_ids(chunk)
        return self._around[0] + ids + self._around[1] if add_special else ids

    def decode(self, ids: Sequence[TokenId]) -> bytes:
        """The bytes that the ids stand for. They need not be valid UTF-8."""
        try:
            data = b"".join(map(self.vocabulary.__getitem__, ids))
        except KeyError as error:
            raise Problem(
                "No token has the id {id} in this vocabulary, whose highest id is {last}.",
                id=str(error.args[0]),
                last=str(max(self.vocabulary)),
            ) from None
        return self.decoder(self, ids) if self.decoder else data

    def spelling(self, id: TokenId) -> str:
        """The token as the libraries print it."""
        return self._special_texts[id] if id in self._special_texts else self.algorithm.spelling(id)

    @cached_property
    def vocabulary(self) -> Mapping[TokenId, bytes]:
        """The bytes that each id stands for, special tokens included."""
        # Gemma adds its runs of spaces, spelled with `▁`, although its merges make them too.
        space = " " if getattr(self.algorithm, "metaspace", False) else "▁"
        added = {s.id: (s.text.replace("▁", space) if s.always else s.text).encode() for s in self.specials}
        return {**self.algorithm.vocabulary, **added}

    @cached_property
    def special_ids(self) -> frozenset[TokenId]:
        return frozenset(self._special_texts)

    @property
    def merge_count(self) -> int:
        return self.algorithm.merge_count

    def vocab_size(self, merges: int | None = None) -> int:
        """How many tokens there are after `merges` merges, unknown and special ones included."""
        if merges is None or not isinstance(self.algorithm, Bpe):
            return len(self.vocabulary)
        return len(self.vocabulary) - self.algorithm.merges.tokens_from(merges)

    def prepare(self) -> None:
        """Build the tables that are otherwise left to the first text, so that no visitor waits for them."""
        with suppress(Problem):  # A model with no unknown token may lack these letters.
            for token in self.encode("MergeLab"):
                self.spelling(token.id)

    def stretches(self, text: str, allow_special: bool) -> Iterator[tuple[str, TokenId | None]]:
        """The text as ordinary stretches and special tokens."""
        check_text(text)
        return self._special_finder.stretches(text, allow_special)

    @cached_property
    def _special_finder(self) -> SpecialFinder:
        return SpecialFinder(self.specials, self.cutter)

    @cached_property
    def _special_texts(self) -> Mapping[TokenId, str]:
        return {special.id: special.text for special in self.specials}

    @cached_property
    def _around(self) -> tuple[list[TokenId], list[TokenId]]:
        ids = [slot.special for slot in self.layout]
        at = ids.index(None)
        return [id for id in ids[:at] if id is not None], [id for id in ids[at:] if id is not None]

    @cached_property
    def _chunk_ids(self) -> tuple[_ToIds, _ToIds]:
        return self._by_chunk(self.algorithm.ids)

    def _by_chunk(self, word_ids: _ToIds) -> tuple[_ToIds, _ToIds]:
        """A chunk's ids, without and with a cache. `cache_words` would add a call to the innermost loop."""
        words = self.cutter.words

        def chunk_ids(chunk: str) -> tuple[TokenId, ...]:
            ids: list[TokenId] = []
            for word in words(chunk):
                ids += word_ids(word)
            return tuple(ids)

        return chunk_ids, lru_cache(1 << 15)(chunk_ids)


def check_text(text: str) -> None:
    """Refuse a string that is not Unicode text, as JSON's `\\ud800` can make."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise Problem(
            "Character {position} is U+{code}, half of a surrogate pair, which UTF-8 cannot hold. Remove it.",
            position=error.start + 1,
            code=f"{ord(text[error.start]):04X}",
        ) from None
