"""How a tokenizer fares on a text: what it costs, and which tokens it needs."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from mergelab.bpe.fast_encoder import Bpe
from mergelab.splits import count_words
from mergelab.tokenizer import Tokenizer
from mergelab.tokens import TokenId

NOTABLY_UNKNOWN = 0.01


@dataclass(frozen=True)
class Usage:
    bytes: int
    tokens: int
    unknown: int
    ids: frozenset[TokenId]
    saved: Mapping[int, int]
    """For BPE, the tokens that each merge saves, by the merge's number."""

    @property
    def bytes_per_token(self) -> float:
        return self.bytes / self.tokens if self.tokens else 0.0

    @property
    def unknown_share(self) -> float:
        return self.unknown / self.tokens if self.tokens else 0.0

    @property
    def notably_unknown(self) -> bool:
        """Whether enough is lost to make the cost look better than it is."""
        return self.unknown_share >= NOTABLY_UNKNOWN

    def tokens_at(self, merges: int) -> int:
        return self.tokens + sum(saved for merge, saved in self.saved.items() if merge > merges)


def measure(tokenizer: Tokenizer, texts: Mapping[str, int], by_merge: bool = False) -> Usage:
    """The usage of counted texts."""
    algorithm = tokenizer.algorithm
    ids: Counter[TokenId | None] = Counter()
    saved: Counter[int] = Counter()
    for word, times in count_words(texts, tokenizer.cutter).items():
        for id in algorithm.ids(word):
            ids[id] += times
        if by_merge and isinstance(algorithm, Bpe):
            for merge in algorithm.history(word).needs:
                saved[merge] += times * (merge <= algorithm.merge_count)
    size = sum(len(text.encode()) * times for text, times in texts.items())
    used = frozenset(id for id in ids if id is not None)
    return Usage(size, ids.total(), ids[algorithm.unknown], used, saved)
