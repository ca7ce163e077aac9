"""The vocabularies that a process holds in memory, within a budget."""

import gc
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from threading import Lock
from typing import Any, TypeVar, cast
from weakref import ref

from cachetools import LRUCache

from mergelab.garbage import collection_paused
from mergelab.tokenizer import Tokenizer

BUDGET_BYTES = 650_000_000
LARGE_FILE_BYTES = 5_000_000
_PARSING_BYTES_A_BYTE = 10

Function = TypeVar("Function", bound=Callable[..., Any])

_dependent_caches: list[Callable[[], None]] = []
_reading_large = Lock()


def weight(tokenizer: Tokenizer) -> int:
    """About how many bytes it takes once its word caches are full, fitted to Llama 3, Gemma 3 and XLM-R."""
    each_token = 1_000 if tokenizer.no_replay else 350
    return 25_000_000 + each_token * tokenizer.vocab_size() + 170 * tokenizer.merge_count


def cache_by_tokenizer(maxsize: int) -> Callable[[Function], Function]:
    """`lru_cache` for a function whose first argument is a tokenizer, which it does not keep alive.

    A result may, so the cache is also emptied when a tokenizer is unloaded.
    """

    def decorate(function: Function) -> Function:
        cached = lru_cache(maxsize)(lambda held, *arguments: function(held(), *arguments))
        _dependent_caches.append(cached.cache_clear)
        return cast(Function, lambda tokenizer, *arguments: cached(ref(tokenizer), *arguments))

    return decorate


class LoadedTokenizers:
    """Unloads the least recently used to make room. Safe to call from any thread."""

    def __init__(self, budget: int = BUDGET_BYTES) -> None:
        self._cache = LRUCache[Hashable, Tokenizer](budget, lambda held: min(weight(held), budget))
        self._lock = Lock()
        self._loading: dict[Hashable, Lock] = {}
        self._on_unload: dict[Hashable, Callable[[], object]] = {}

    def get(self, key: Hashable) -> Tokenizer | None:
        with self._lock:
            return self._cache.get(key)

    def load(
        self,
        key: Hashable,
        read: Callable[[], Tokenizer],
        file_size: int = 0,
        on_unload: Callable[[], object] = lambda: None,
    ) -> Tokenizer:
        """`on_unload` tells a caller that holds the tokenizer to let go of it."""
        # A whole class may ask at once: one of them loads, and the others wait for that.
        with self._loading.setdefault(key, Lock()):
            if tokenizer := self.get(key):
                return tokenizer
            with _large_read() if file_size > LARGE_FILE_BYTES else nullcontext():
                with self._unloading():
                    room = self._cache.maxsize - _PARSING_BYTES_A_BYTE * file_size
                    while self._cache and self._cache.currsize > room:
                        self._cache.popitem()
                tokenizer = read()
                tokenizer.prepare()
                with self._unloading():
                    self._cache[key], self._on_unload[key] = tokenizer, on_unload
            return tokenizer

    @contextmanager
    def _unloading(self) -> Iterator[None]:
        """Holds the lock, and afterwards frees whatever left the cache."""
        with self._lock:
            yield
            callbacks = [self._on_unload.pop(key) for key in self._on_unload.keys() - self._cache.keys()]
        if callbacks:
            for let_go in (*callbacks, *_dependent_caches):
                let_go()
            gc.collect()  # A tokenizer and its caches refer to each other.


@contextmanager
def _large_read() -> Iterator[None]:
    """One at a time, as parsing takes ten times the file's size. The collector would double the time."""
    with _reading_large, collection_paused():
        yield
