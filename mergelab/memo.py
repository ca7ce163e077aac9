"""The encoders' cache of words, which is as quick as a dictionary, because it is one.

Encoding is mostly look-ups here: `cachetools` doubles its time, and `lru_cache` adds a quarter.
"""

from collections.abc import Callable
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Memo(dict[str, Result], Generic[Result]):
    """The results of `work` on short texts. When it is full it starts afresh.

    >>> lengths = Memo(len, capacity=2)
    >>> lengths["a"], lengths["bb"], lengths["ccc"], list(lengths)
    (1, 2, 3, ['ccc'])
    """

    LONGEST = 48
    """A longer text seldom comes again, and would leave the cache without a bound in bytes."""

    def __init__(self, work: Callable[[str], Result], capacity: int = 1 << 15) -> None:
        self._work = work
        self._capacity = capacity

    def __missing__(self, text: str) -> Result:
        result = self._work(text)
        if len(text) <= self.LONGEST:
            if len(self) >= self._capacity:
                self.clear()
            self[text] = result
        return result
