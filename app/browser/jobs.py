"""A static site's trainings. Each runs in a worker of its own, which is ended to cancel it."""

import logging
import pickle
from collections.abc import Callable, Mapping
from typing import Protocol

from app.errors import Forbidden, TooOften
from app.models.folder_store import FolderStore
from app.models.job_status import JobStatus, State, dump_problem, parse_problem, unknown_job
from app.models.stored_model import OwnerKey, StoredModel, tidy_title
from app.models.trained import NAME
from app.models.trained_store import UnfinishedJob
from app.store.quota import MAX_OWN_JOBS
from app.store.secret import hashed, matches
from mergelab.errors import Problem, Unavailable


class JobWorkers(Protocol):
    """`js/worker.js`, which calls back `report` and `finish`."""

    def start(self, name: str, spec: bytes) -> None: ...

    def stop(self, name: str) -> None: ...


class BrowserJobs:
    """One job runs at a time, and the others wait."""

    def __init__(self, store: FolderStore, workers: JobWorkers) -> None:
        self._store, self._workers = store, workers
        self._queue: dict[str, tuple[OwnerKey, bytes]] = {}

    def submit(self, spec: object, earlier: Mapping[str, str] = {}) -> OwnerKey:
        if len(self._queue) >= MAX_OWN_JOBS:
            raise TooOften(
                "You already have {count} trainings waiting or running. Cancel one, or wait for it to end.",
                count=MAX_OWN_JOBS,
            )
        ticket, title = OwnerKey.new(), tidy_title(getattr(spec, "title", ""))
        elsewhere = Unavailable(
            "This training is not running in this tab. If you closed or reloaded its page, start it again."
        )
        status = JobStatus("failed", problem=elsewhere)
        self._store.write_job(UnfinishedJob(ticket.name, title, hashed(ticket.secret), status))
        self._queue[ticket.name] = ticket, pickle.dumps(spec)
        self._advance()
        return ticket

    def status(self, name: str) -> JobStatus:
        if NAME.fullmatch(name) and self._store.find_all([name]):
            return JobStatus("done")
        return self._job(name).status

    def cancel(self, name: str, secret: str) -> None:
        if self.status(name).state != "done" and not matches(secret, self._job(name).secret_hash):
            raise Forbidden("Only the person who started this job can cancel it.")
        if name in self._queue:
            self._end(name, JobStatus("cancelled"))

    def report(self, name: str, stage: State, done: int, total: int) -> None:
        if name in self._queue:
            self._store.running[name] = JobStatus(stage, done, total)

    def finish(self, name: str, outcome: bytes) -> None:
        """`outcome` is what `run_pickled` gave, or nothing if its worker died."""
        if name not in self._queue:
            return
        made = pickle.loads(outcome) if outcome else dump_problem(_went_wrong())
        if isinstance(made, StoredModel):
            self._store.add(made.row(self._queue[name][0]), (), {})
            self._end(name, None)
        else:
            self._end(name, JobStatus("failed", problem=parse_problem(made)))

    def _job(self, name: str) -> UnfinishedJob:
        if not (job := next(self._store.unfinished_jobs(list(filter(NAME.fullmatch, [name]))), None)):
            raise unknown_job()
        return job

    def _end(self, name: str, status: JobStatus | None) -> None:
        self._workers.stop(name)
        del self._queue[name], self._store.running[name]
        if status:
            self._store.write_job(self._job(name)._replace(status=status))
        self._advance()

    def _advance(self) -> None:
        running = self._store.running
        for place, (name, (_, spec)) in enumerate(self._queue.items()):
            if place:
                running[name] = JobStatus("waiting", ahead=place - 1)
            elif name not in running or running[name].state == "waiting":
                running[name] = JobStatus("reading")
                self._workers.start(name, spec)


def run_pickled(spec: bytes, report: Callable[[str, int, int], object]) -> bytes:
    """In a job's worker: the tokenizer that it made, or its problem as JSON, pickled."""
    from app.training.job import run_job, too_much_memory  # The lab's worker has no use for the trainers.

    try:
        return pickle.dumps(run_job(pickle.loads(spec), lambda progress: report(*progress)))
    except Problem as problem:
        failure = problem
    except MemoryError:
        failure = too_much_memory()
    except Exception:
        logging.getLogger(__name__).exception("A job failed.")
        failure = _went_wrong()
    return pickle.dumps(dump_problem(failure))


def _went_wrong() -> Problem:
    return Problem("Something went wrong on our side. Please try again.")
