"""A training job, as its worker process runs it."""

import gc
from collections.abc import Callable
from time import monotonic

from app.models.stored_model import StoredModel
from app.training.tasks import JobSpec
from mergelab.errors import TooMuch, Unavailable
from mergelab.workers import report

_SECONDS_BETWEEN_REPORTS = 0.2


def run_job(spec: JobSpec, report: Callable[[tuple[str, int, int]], object] = report) -> StoredModel | bytes:
    """The job's result. Progress is reported as a stage, how much of it is done, and out of how much."""
    reported, due = "", 0.0

    def on_progress(stage: str, done: int, total: int) -> None:
        nonlocal reported, due
        if stage != reported or monotonic() > due:
            reported, due = stage, monotonic() + _SECONDS_BETWEEN_REPORTS
            report((stage, done, total))

    gc.collect()
    gc.disable()  # Training makes millions of objects and few cycles.
    return spec.run(on_progress)


def too_much_memory() -> TooMuch:
    return TooMuch("This job needs too much memory. Use less text or, to train, a finer split.")


def no_room() -> Unavailable:
    return Unavailable("The server cannot hold this text: its data folder is full or read-only.")
