"""Encoding a text of any length a block at a time, with the tokens that the whole text would have.

Most texts are cut before a space, where no word reaches across. Where there is no such place, or the
tokenizer does not promise that, blocks overlap, and are joined where both give the same tokens.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from mergelab.bpe.fast_encoder import Bpe
from mergelab.errors import Problem
from mergelab.tokenizer import Tokenizer
from mergelab.tokens import Token, TokenId, Word

OVERLAP_TOKENS = 256
OVERLAP_BYTES = 1024
_CHUNK_END = re.compile(r"(?s:.*)(?:\S(?= )|[^\W_](?=[\r\n]))")
_START = attrgetter("start")


@dataclass(frozen=True)
class InputBlock:
    """A part of the input, whose tokens are either known or those of `text` alone."""

    offset: int
    """Where the spans of its tokens count from, in the input's bytes."""
    text: str = ""
    tokens: Sequence[Token] | None = None


@dataclass(frozen=True)
class StreamEncoder:
    tokenizer: Tokenizer
    merges: int | None = None
    allow_special: bool = False

    def ids(self, block: InputBlock) -> list[TokenId]:
        if block.tokens is None:
            return self.tokenizer.ids(block.text, self.merges, self.allow_special)
        return [token.id for token in block.tokens]

    def tokens(self, block: InputBlock) -> Sequence[Token]:
        return self._encode(block.text) if block.tokens is None else block.tokens

    def blocks(self, texts: Iterable[str]) -> Iterator[InputBlock]:
        """The blocks of the text that arrives in these parts."""
        held, offset, wanted = "", 0, 0
        last: Token | None = None  # If `held` starts with an overlap, the last token already given.
        for text in texts:
            # Trying only once there is more means that a short text is simply encoded whole.
            if held and len(held) >= wanted:
                before = len(held)
                if (end := self._chunk_end(held)) and not (last and len(held[:end].encode()) < last.end):
                    yield self._block(offset, held[:end], last)
                    offset, held, last = offset + len(held[:end].encode()), held[end:], None
                elif joined := self._overlap(held, last):
                    tokens, restart = joined
                    yield InputBlock(offset, tokens=tokens)
                    offset, held = offset + restart, held.encode()[restart:].decode()
                    last = tokens[-1].moved(-restart)
                # Doubling keeps the time linear in a stretch that cannot be cut.
                wanted = 2 * before if len(held) == before else 0
            held += text
        yield self._block(offset, held, last)

    def blocks_with_layout(self, texts: Iterable[str]) -> Iterator[InputBlock]:
        """The same, between the special tokens that the model expects around a text."""
        size = 0

        def measured() -> Iterator[str]:
            nonlocal size
            for text in texts:
                size += len(text.encode())
                yield text

        around = self.tokenizer.encode("", add_special=True)
        opening = [slot.special for slot in self.tokenizer.layout].index(None)
        yield InputBlock(0, tokens=around[:opening])
        yield from self.blocks(measured())
        yield InputBlock(size, tokens=around[opening:])

    def _encode(self, text: str) -> list[Token]:
        return self.tokenizer.encode(text, self.merges, self.allow_special)

    def _block(self, offset: int, text: str, last: Token | None) -> InputBlock:
        return (
            InputBlock(offset, tokens=_after(last, self._encode(text))) if last else InputBlock(offset, text)
        )

    def _chunk_end(self, text: str) -> int:
        """The last place where the text can simply be cut in two; 0 if there is none."""
        if len(self.tokenizer.cutter.chunks("a b")) == 1:
            return 0
        reach = max((len(special.text) for special in self.tokenizer.specials), default=0) + 1
        stop = len(text) - reach
        while stop > 0 and (found := _CHUNK_END.match(text, 0, stop)):
            around = text[max(0, found.end() - reach) : found.end() + reach]
            if all(special is None for _, special in self.tokenizer.stretches(around, self.allow_special)):
                return found.end()
            stop = found.end()
        return 0

    def _overlap(self, text: str, last: Token | None) -> tuple[Sequence[Token], int] | None:
        """The tokens that no later text can change, and the byte at which the next block starts."""
        data, words = text.encode(), self.tokenizer.cut(text, self.allow_special)
        if not words or _may_move(words):
            return None
        # Only BPE decides locally inside a word. Unigram's ties depend on the rounding of all before them.
        starts = None if isinstance(self.tokenizer.algorithm, Bpe) else {word.start for word in words}
        if starts is not None and len(starts) < 3:
            return None
        tokens = [token for word in words for token in self.tokenizer.encode_word(word, self.merges)]
        if not (join := _boundary(tokens, len(tokens) - 1, data, starts)):
            return None
        # Digits are grouped from a word's start, so the next block starts at one if that is near.
        restart = _boundary(tokens, join, data, {word.start for word in words[-2 * OVERLAP_BYTES :]})
        if not restart or join - restart > 8 * OVERLAP_BYTES:
            restart = _boundary(tokens, join, data, starts)
        if not restart or (last and tokens[join].start <= last.end):
            return None
        start = tokens[restart].start
        again = [token.moved(start) for token in self._encode(data[start:].decode())]
        if (
            again[bisect_left(again, tokens[join - 1].start, key=_START) :]
            != tokens[bisect_left(tokens, tokens[join - 1].start, key=_START) :]
        ):
            return None
        return _after(last, tokens[:join]), start


def _boundary(tokens: Sequence[Token], end: int, data: bytes, starts: set[int] | None) -> int:
    """The index of a token that starts a character, an overlap or more before token `end`; 0 if none does."""
    for index in range(end - OVERLAP_TOKENS, 0, -1):
        before, start = tokens[index - 1], tokens[index].start
        if (
            before.start < before.end <= start <= tokens[end].start - OVERLAP_BYTES
            and data[start] & 0xC0 != 0x80
            and (starts is None or start in starts)
        ):
            return index
    return 0


def _may_move(words: Sequence[Word]) -> bool:
    """Whether later text could change where a long last word starts, or cut it far from its end.

    The split patterns look that far ahead in white space, for a line end, and in capitals that follow a
    letter with no case, for a small letter.
    """
    word, before = words[-1].text, words[-2].text[-1:] if len(words) > 1 else "."
    if len(word) < OVERLAP_TOKENS:
        return False
    if word.isspace():
        return before.isspace() or len(set(word)) > 1
    return word.isupper() and not before.isascii()


def _after(last: Token | None, tokens: Sequence[Token]) -> Sequence[Token]:
    """The tokens that follow `last`, which the block before has given."""
    if last is None:
        return tokens
    index = bisect_left(tokens, last.start + 1, key=_START)
    if not index or tokens[index - 1] != last:
        raise Problem(
            "This model’s tokens depend on text too far ahead to be streamed. Encode smaller files."
        )
    return tokens[index:]
