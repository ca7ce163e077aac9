"""A whole comparison: survey the files, then count with each tokenizer, side by side if there are cores."""

import gc
from collections.abc import Callable, Sequence
from concurrent.futures import as_completed
from contextlib import closing
from functools import partial
from itertools import accumulate

from mergelab.comparison.results import ModelCounts
from mergelab.comparison.survey import Progress, Survey, survey
from mergelab.comparison.tally import tally
from mergelab.corpus.documents import File
from mergelab.corpus.notes import Note
from mergelab.garbage import collection_paused
from mergelab.tokenizer import Tokenizer
from mergelab.workers import WorkerPool, report

Loader = Callable[[str], Tokenizer]
PARALLEL_FROM_BYTES = 1_000_000
"""Less text is counted sooner than processes start."""


def compare(
    files: Sequence[File],
    names: Sequence[str],
    load: Loader,
    *,
    allow_special: bool = False,
    workers: int = 1,
    on_progress: Callable[[int, int], object] = lambda done, total: None,
) -> tuple[list[ModelCounts], list[tuple[str, Note]]]:
    """Each model's counts, and the reader's notes. Files are read once a model, so none may be a pipe."""
    size = sum(file.size for file in files)
    done = [0] * (len(names) + 1)

    def advance(reading: int, position: int) -> None:
        done[reading] = position
        on_progress(sum(done), size * len(done))

    corpus = survey(files, _positions(files, partial(advance, len(names))))
    advance(len(names), size)
    results: dict[int, ModelCounts] = {}
    if min(workers, len(names)) > 1 and size >= PARALLEL_FROM_BYTES:
        with closing(WorkerPool(workers)) as pool:
            places = {
                pool.submit(
                    _count, name, load, corpus, allow_special, report, on_report=partial(advance, place)
                ).future: place
                for place, name in enumerate(names)
            }
            for future in as_completed(places):
                results[places[future]] = future.result()
                advance(places[future], size)
    else:
        for place, name in enumerate(names):
            results[place] = _count(name, load, corpus, allow_special, partial(advance, place))
            advance(place, size)
    return [results[place] for place in range(len(names))], corpus.notes


def _count(name: str, load: Loader, corpus: Survey, allow_special: bool, tell: Progress) -> ModelCounts:
    gc.collect()  # The last tokenizer, whose caches refer back to it.
    # Reading is about half of the work; the words are encoded after it.
    positions = _positions([each.file for each in corpus.files], lambda position: tell(position // 2))
    with collection_paused():
        return tally(name, load(name), corpus, allow_special, positions)


def _positions(files: Sequence[File], tell: Progress) -> Callable[[int], Progress]:
    """From a file's place to a function that turns positions in it into positions in the corpus."""
    starts = list(accumulate((file.size for file in files), initial=0))
    return lambda place: lambda position: tell(starts[place] + position)
