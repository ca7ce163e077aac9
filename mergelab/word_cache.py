"""The encoders' cache of words. It is `lru_cache`, since `cachetools` would double the time to encode."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

Result = TypeVar("Result")

LONGEST_CACHED = 48
"""A longer text seldom comes again, and would leave the cache without a bound in bytes."""


def cache_words(work: Callable[[str], Result], maxsize: int = 1 << 15) -> Callable[[str], Result]:
    """`work`, which now keeps its results for short texts.

    >>> letters = cache_words(list)
    >>> letters("a") is letters("a"), letters("a" * 49) is letters("a" * 49)
    (True, False)
    """
    cached = lru_cache(maxsize)(work)
    return lambda text: cached(text) if len(text) <= LONGEST_CACHED else work(text)
