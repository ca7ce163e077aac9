"""One call that a pool has been asked to make."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field
from math import inf
from time import monotonic
from typing import IO, TYPE_CHECKING, Any, Generic, TypeVar

from mergelab.workers.process import Cancelled, WorkerProcess

if TYPE_CHECKING:
    from mergelab.workers.pool import WorkerPool

Result = TypeVar("Result")

_LEAST_CPU_SHARE = 0.25
"""A task that only waits, as a download does, counts as computing for this share of its time."""


@dataclass(eq=False)
class Task(Generic[Result]):
    pool: "WorkerPool"
    owner: Hashable
    call: IO[bytes]
    size: int
    on_report: Callable[[Any], object]
    future: Future[Result] = field(default_factory=Future)
    started: float | None = None
    deadline: float = inf
    stopped: Exception | None = None
    worker: WorkerProcess | None = None
    cpu_before: float | None = None
    is_long: bool = False

    def cancel(self, reason: Exception | None = None) -> None:
        """Make the task fail with `reason`, unless it has ended. This does not wait for its process."""
        self.pool._stop(self, reason or Cancelled("This work was cancelled."))

    def check_if_long(self, seconds: float) -> None:
        """Set `is_long` once it has computed for so many seconds since this was first called."""
        if self.worker and self.started and not self.is_long:
            used = self.worker.cpu_seconds()
            self.cpu_before = used if self.cpu_before is None else self.cpu_before
            least = (monotonic() - self.started) * _LEAST_CPU_SHARE
            self.is_long = max(used - self.cpu_before, least) >= seconds
