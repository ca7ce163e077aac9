"""The Declaration's counts for tokenizers that have none on record.

Counting every translation takes seconds, so each request counts some more, and the page asks until all are
there. Nothing is counted for a reader who has left.
"""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from time import monotonic
from typing import cast

from app.models.declaration_counts import Count, Counts, count_translations
from mergelab.corpus.declaration import translations
from mergelab.registry import ModelRegistry

SECONDS_A_REQUEST = 1.0


def counts_so_far(models: ModelRegistry, name: str, codes: Sequence[str], more: bool) -> Counts:
    """The counts of these translations, of those counted before, and with `more` of some others."""
    tokenizer, known = models[name], _known(cast(Hashable, models.sources), name)
    if missing := [code for code in codes if code not in known]:
        known.update(dict(count_translations(tokenizer, missing)))
    if more and (missing := [code for code in translations() if code not in known]):
        deadline = monotonic() + SECONDS_A_REQUEST
        for code, count in count_translations(tokenizer, missing):
            known[code] = count
            if monotonic() >= deadline:
                break
    return known.copy()


@lru_cache(maxsize=64)
def _known(sources: Hashable, name: str) -> dict[str, Count]:
    """By name, since the counts are slow to make and outlast the tokenizer's stay in memory."""
    return {}
