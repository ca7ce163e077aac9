"""A training job, as its worker process runs it."""

import gc
from collections.abc import Callable, Mapping
from time import monotonic
from typing import Protocol

from app.models.job_status import JobStatus
from app.models.stored_model import StoredModel, Ticket
from app.training.tasks import JobSpec
from mergelab.errors import TooMuch, Unavailable
from mergelab.workers import report

_SECONDS_BETWEEN_REPORTS = 0.2


class Jobs(Protocol):
    """What `app.state.jobs` is: a server's `Pool`, or the workers of a static site."""

    def submit(self, spec: JobSpec, earlier: Mapping[str, str] = {}) -> Ticket: ...

    def status(self, name: str) -> JobStatus: ...

    def cancel(self, name: str, secret: str) -> None: ...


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
