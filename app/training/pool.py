"""A server's jobs: run by its workers, and recorded in the database for every server to see."""

import logging
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from threading import Event, Lock, Thread
from typing import cast

from app.errors import Forbidden
from app.models.job_status import JobStatus, State, dump_problem, job_status, server_stopped, unknown_job
from app.models.ownership import made_by_reader
from app.models.stored_model import OwnerKey, StoredModel, tidy_title
from app.models.trained import NAME
from app.settings import Settings
from app.store.database import database
from app.store.secret import hashed, matches, unguessable
from app.training.job import no_room, run_job, too_much_memory
from app.training.tasks import JobSpec
from app.visitor import current_visitor
from mergelab.errors import Problem, TooMuch, Unavailable
from mergelab.workers import QueueFull, Task, WorkerPool, cores

TIME_LIMIT_SECONDS = 600
MAX_MEMORY_BYTES = 3_000_000_000
MAX_WORKERS = 4
MAX_WAITING = 256
_SECONDS_BETWEEN_REPORTS = 0.4
_SAVING_TRIES = 3

_Progress = tuple[str, int, int]


@dataclass
class _SubmittedJob:
    ticket: OwnerKey
    title: str
    task: Task[StoredModel | bytes]
    reports: deque[_Progress]
    """The latest."""

    @property
    def progress(self) -> _Progress:
        return self.reports[-1] if self.task.started else ("waiting", 0, 0)


class Pool:
    """Making one costs nothing. Its methods block, so call them from a thread; `close` it at the end.

    They import the store's queries when called, because SQLAlchemy would delay the first page.
    """

    def __init__(self, settings: Settings, workers: int | None = None) -> None:
        self.workers = WorkerPool(
            workers or max(1, min(cores(), MAX_WORKERS) // settings.workers),
            spare=0 if workers else 2,
            seconds=TIME_LIMIT_SECONDS,
            memory=MAX_MEMORY_BYTES,
            one_share=True,
            grace=0,
            idle_seconds=2,
            max_waiting=MAX_WAITING,
            spool=settings.data_dir,
        )
        self._database, self._server = database(settings), unguessable()
        self._jobs: dict[str, _SubmittedJob] = {}
        self._recorder = Thread(target=self._keep_recording, name="training reports", daemon=True)
        self._closed, self._ended, self._lock = Event(), Event(), Lock()

    def submit(self, spec: JobSpec, earlier: Mapping[str, str] = {}) -> OwnerKey:
        """Queue a job from whoever holds the secrets of `earlier` ones. The ticket names its result too."""
        from app.store import job_rows

        self._database.open()
        ticket, reports = OwnerKey.new(), deque([("reading", 0, 0)], maxlen=1)
        try:
            task = self.workers.submit(run_job, spec, owner=current_visitor.get(), on_report=reports.append)
        except OSError as error:
            raise no_room() from error
        if isinstance(task.stopped, QueueFull):
            raise task.stopped
        try:
            with self._lock:
                if self._closed.is_set():
                    raise server_stopped()
                secret_hash, title = hashed(ticket.secret), tidy_title(spec.title)
                job_rows.add(self._database, ticket.name, secret_hash, title, self._server, earlier)
                self._jobs[ticket.name] = _SubmittedJob(ticket, title, task, reports)
                if not self._recorder.ident:
                    self._recorder.start()
        except BaseException:
            task.cancel()
            raise
        task.future.add_done_callback(lambda _: self._ended.set())
        return ticket

    def status(self, name: str) -> JobStatus:
        """Where a job stands. A tokenizer that is kept is `done`, with or without a job."""
        from app.store import trained_rows

        # Pages ask twice a second, and a job's own server need not ask the database.
        if (job := self._jobs.get(name)) and not job.task.stopped:
            (state, done, total), waiting = job.progress, self.workers.waiting()
            ahead = waiting.index(job.task) if job.task in waiting else 0
            title = job.title if made_by_reader(name, hashed(job.ticket.secret)) else None
            return JobStatus(cast(State, state), done, total, ahead, own_title=title)
        if NAME.fullmatch(name) and (status := job_status(self._database, name)) and status.state != "done":
            return status
        if NAME.fullmatch(name) and trained_rows.find_all(self._database, [name]):
            return JobStatus("done")
        raise unknown_job()

    def cancel(self, name: str, secret: str) -> None:
        """Stop a job, on whichever server it runs. One that has ended stays as it ended."""
        from app.store import job_rows

        if not (NAME.fullmatch(name) and (found := job_rows.find(self._database, name))):
            raise unknown_job()
        if not matches(secret, found[0].secret_hash):
            raise Forbidden("Only the person who started this job can cancel it.")
        job_rows.end(self._database, name, "cancelled")
        if job := self._jobs.get(name):
            job.task.cancel()

    def close(self) -> None:
        """Stop every worker, and leave word for those who wait on them."""
        with self._lock:
            self._closed.set()
            self._ended.set()
        self.workers.close(server_stopped())
        if self._recorder.ident:
            from app.store import job_rows

            self._recorder.join()
            self._record_ended()
            with suppress(Unavailable):
                job_rows.abandon(self._database, self._server, dump_problem(server_stopped()))

    def _record_ended(self) -> None:
        for name, job in dict(self._jobs).items():
            if job.task.future.done():
                self._record(job.ticket, _outcome(job.task))
                del self._jobs[name]

    def _record(self, ticket: OwnerKey, outcome: StoredModel | bytes | Problem) -> None:
        from app.store import job_rows

        if not isinstance(outcome, Problem):
            row, result = (None, outcome) if isinstance(outcome, bytes) else (outcome.row(ticket), None)
            for _ in range(_SAVING_TRIES):  # Minutes of work should outlast a moment's lock.
                try:
                    job_rows.end(self._database, ticket.name, "done", made=row, result=result)
                    return
                except Unavailable as problem:
                    outcome = problem
        # If even this fails, the job falls silent, which counts as failing.
        if isinstance(outcome, Problem) and not self._closed.is_set():
            with suppress(Unavailable):
                job_rows.end(self._database, ticket.name, "failed", dump_problem(outcome))

    def _keep_recording(self) -> None:
        """Write down progress and outcomes, and stop the jobs that were cancelled through another server."""
        from app.store import job_rows

        while not self._closed.is_set():
            self._ended.wait(_SECONDS_BETWEEN_REPORTS)
            self._ended.clear()
            self._record_ended()
            if jobs := dict(self._jobs):
                with suppress(Unavailable):
                    progress = {name: job.progress for name, job in jobs.items()}
                    for name in jobs.keys() - job_rows.report(self._database, self._server, progress):
                        jobs[name].task.cancel()


def _outcome(task: Task[StoredModel | bytes]) -> StoredModel | bytes | Problem:
    try:
        return task.future.result()
    except Problem as problem:
        return problem
    except TimeoutError:
        return _too_long(TIME_LIMIT_SECONDS)
    except MemoryError:
        return too_much_memory()
    except Exception:
        logging.getLogger(__name__).exception("A job failed.")
        return Problem("Something went wrong on our side. Please try again.")


def _too_long(seconds: float) -> TooMuch:
    return TooMuch(
        "This job was stopped after {seconds} seconds. Ask for less, or use the “mergelab” command, "
        "which has no time limit.",
        seconds=round(seconds),
    )
