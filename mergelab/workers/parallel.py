"""One piece of work, spread over several processes."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from typing import TypeVar

from mergelab.workers.pool import WorkerPool

Item = TypeVar("Item")
Result = TypeVar("Result")


def parallel_map(work: Callable[[Item], Result], items: Iterable[Item], workers: int) -> Iterator[Result]:
    """Like `map`, with only a few items in memory at once. Processes start only for two items or more."""
    items = iter(items)
    first = list(islice(items, 2 if workers > 1 else 0))
    if len(first) < 2:
        yield from map(work, chain(first, items))
        return
    with closing(WorkerPool(workers)) as pool:
        pending = deque(pool.submit(work, first.pop(0)) for _ in range(2))
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > workers:
                yield pending.popleft().future.result()
        while pending:
            yield pending.popleft().future.result()
