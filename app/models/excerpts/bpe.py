"""BPE with only the tokens and merges that some words need. The slider and the replay work on those words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

from app.models.excerpts.facts import Facts, NotRecorded
from mergelab.bpe.fast_encoder import Bpe, History
from mergelab.bpe.joins import joins
from mergelab.bpe.merges import Rule
from mergelab.printable import from_printable, printable
from mergelab.tokenizer import Tokenizer
from mergelab.tokens import TokenId


def is_plain_bpe(tokenizer: Tokenizer) -> bool:
    """Whether it starts from bytes, and each of its merges makes a token of its own."""
    bpe = tokenizer.algorithm
    if type(bpe) is not Bpe or bpe.base != "bytes" or bpe.unknown is not None or bpe.fallback:
        return False
    return bpe.merges.tokens_from(0) == bpe.merge_count


class RecordedMerges:
    """The table `tokens` holds each token's id, the rank of its merge and the length of its left half."""

    def __init__(self, facts: Facts, total: int, ranked: bool) -> None:
        self.facts, self.total, self.ranked = facts, total, ranked
        self.ids: dict[bytes, TokenId] = {}
        self.data: dict[TokenId, bytes] = {}
        self._ranks: dict[bytes, int] = {}
        self._rules: dict[int, Rule] = {}
        for spelling, row in facts.tables.get("tokens", {}).items():
            self._index(from_printable(spelling), *row)

    def __len__(self) -> int:
        return self.total

    def __getitem__(self, rank: int) -> Rule:
        if rank not in self._rules:
            left, right, _ = self._full.merges[rank]
            self._record_token(left + right)
        return self._rules[rank]

    def rank(self, left: bytes, right: bytes) -> int | None:
        rank = self._ranks.get(left + right)
        return rank if rank is None or self.ranked or self._rules[rank].left == left else None

    def making(self, token: bytes) -> int | None:
        if token not in self.ids:
            self._record_token(token)
        return self._ranks.get(token)

    def tokens_from(self, rank: int) -> int:
        return max(0, self.total - rank)

    def record_word(self, word: str) -> int:
        """Record every merge that the encoder considers for the word. The result is its size in bytes."""
        full = self._full

        def rank(left: bytes, right: bytes) -> int | None:
            if (found := full.merges.rank(left, right)) is not None:
                self._record_token(left + right)
            return found

        units = full.history(word).units
        joins(units, rank)
        for token in (*units, word.encode()):
            self._record_token(token)
        return len(word.encode())

    def _record_token(self, token: bytes) -> None:
        full = self._full
        if token in self.ids or token not in full.tokens:
            return
        row = [full.tokens[token]]
        if (rank := full.merges.making(token)) is not None:
            left, right, _ = full.merges[rank]
            self._record_token(left)
            self._record_token(right)
            row += [rank, len(left)]
        self.facts.tables.setdefault("tokens", {})[printable(token)] = row
        self._index(token, *row)

    def _index(self, token: bytes, id: TokenId, rank: int | None = None, cut: int = 0) -> None:
        self.ids[token], self.data[id] = id, token
        if rank is not None:
            self._ranks[token], self._rules[rank] = rank, Rule(token[:cut], token[cut:])

    @property
    def _full(self) -> Bpe:
        if self.facts.full is None:
            raise NotRecorded(self.facts.name)
        return cast(Bpe, self.facts.full.algorithm)


class RecordedVocabulary(Mapping[TokenId, bytes]):
    """The `known` tokens, and any other id that was asked for. It cannot be listed."""

    def __init__(self, facts: Facts, size: int, *known: Mapping[TokenId, bytes]) -> None:
        self._facts, self._size, self._known = facts, size, known

    def __getitem__(self, id: TokenId) -> bytes:
        for tokens in self._known:
            if id in tokens:
                return tokens[id]
        spelling = self._facts.recall(
            "ids", str(id), lambda full: printable(full.vocabulary[id]) if id in full.vocabulary else None
        )
        if spelling is None:
            raise KeyError(id)
        return from_printable(spelling)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[TokenId]:
        raise NotRecorded(self._facts.name)


@dataclass(frozen=True, eq=False, repr=False)
class RecordedBpe(Bpe):
    """Our own encoder. It refuses a word that was not recorded, whose merges it might lack."""

    merges: RecordedMerges
    size: int = field(default=0, kw_only=True)

    @cached_property
    def vocabulary(self) -> Mapping[TokenId, bytes]:
        return RecordedVocabulary(self.merges.facts, self.size, self.merges.data)

    def _compute(self, word: str) -> History:
        self.merges.facts.recall("words", word, lambda _: self.merges.record_word(word))
        return super()._compute(word)

    def _find_ids(self, word: str) -> tuple[TokenId, ...]:
        return tuple(piece.id for piece in self.encode(word))
