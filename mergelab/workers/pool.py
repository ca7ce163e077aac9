"""A queue of tasks, served in turn by a few worker processes."""

import os
import pickle
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path
from tempfile import SpooledTemporaryFile
from threading import Condition, Thread
from time import monotonic
from typing import Any, TypeVar

from mergelab.errors import Unavailable
from mergelab.workers.memory import SharedMemoryLimit, WorkerState
from mergelab.workers.process import WorkerProcess
from mergelab.workers.task import Task

Result = TypeVar("Result")

MAX_WAITING_BYTES = 1 << 30
_SPOOLED_FROM_BYTES = 1 << 16
_TICK_SECONDS = 0.1


class QueueFull(Unavailable):
    """A task gave up its place in a full queue."""


@dataclass(eq=False)
class WorkerPool:
    size: int
    """How many tasks run at once."""
    spare: int = 0
    """How many more may start beside tasks that have computed for `long_seconds`, so short ones get past."""
    long_seconds: float = 3
    """Of processor time, since on a busy machine every task is slow, and more processes would slow all."""
    seconds: float = inf
    """The longest that a task may run."""
    memory: int | None = None
    """The most bytes that a process may take, where the system can enforce that."""
    shared_memory: SharedMemoryLimit | None = None
    """Past it, processes are ended. Their tasks fail with `WorkerDied`, so they should be safe to repeat."""
    one_share: bool = False
    """Whether its busy processes together take only one process's share of a core that the parent wants."""
    grace: float = 1
    """How many seconds a cancelled task has to end before its process is killed."""
    idle_seconds: float = 600
    """How long a process is kept without work."""
    max_waiting: int = 256
    spool: Path | None = None
    """A folder where large arguments wait, in files without names, instead of in memory."""
    warm_up: Callable[[], object] | None = None
    """What a new process does first. With one, a task takes whichever process is ready first, and a further
    process gets ready whenever all are busy.
    """

    def __post_init__(self) -> None:
        self._changed = Condition()
        self._waiting: dict[Hashable, deque[Task[Any]]] = {}  # In the order of the owners' turns.
        self._running: dict[Hashable, Task[Any]] = {}
        self._idle: list[tuple[WorkerProcess, Hashable, float]] = []  # With the last owner, and since when.
        self._warming: dict[WorkerProcess, float] = {}  # With their deadlines.
        self._watching = self._closed = False
        if self.shared_memory:
            self.shared_memory.pools.append(self._worker_states)

    def submit(
        self,
        function: Callable[..., Result],
        *arguments: object,
        owner: Hashable = None,
        on_report: Callable[[Any], object] = lambda value: None,
    ) -> Task[Result]:
        """Queue a call. Without an `owner` it takes its own turn. Raises `OSError` if the spool is full."""
        folder = str(self.spool) if self.spool and self.spool.is_dir() else None
        call = SpooledTemporaryFile(_SPOOLED_FROM_BYTES if self.spool else 0, dir=folder)  # noqa: SIM115
        try:
            pickle.dump((function, arguments), call)
            call.flush()
        except BaseException:
            call.close()
            raise
        task: Task[Result] = Task(self, object() if owner is None else owner, call, call.tell(), on_report)
        task.future.set_running_or_notify_cancel()  # From now on only the pool can end it.
        with self._changed:
            self._waiting.setdefault(task.owner, deque()).append(task)
            self._dispatch()
        if self._closed:
            task.cancel()
        while surplus := self._surplus():
            surplus.cancel(QueueFull("Too much work is waiting. Try again in a moment."))
        return task

    def waiting(self) -> list[Task[Any]]:
        """The waiting tasks, in the order in which they are expected to start."""
        with self._changed:
            places = {
                task: (turn, owner in self._running)
                for owner, tasks in self._waiting.items()
                for turn, task in enumerate(tasks)
            }
        return sorted(places, key=places.__getitem__)

    def close(self, reason: Exception | None = None) -> None:
        """Cancel every task, and wait until every process has ended."""
        with self._changed:
            self._closed, self.grace = True, 0
            tasks = [*self.waiting(), *self._running.values()]
        for task in tasks:
            task.cancel(reason)
        with self._changed:
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._watching)

    def _surplus(self) -> Task[Any] | None:
        with self._changed:
            sizes = [task.size for tasks in self._waiting.values() for task in tasks]
            if len(sizes) > self.max_waiting:
                return max(reversed(self._waiting.values()), key=len)[-1]
            if sum(sizes) > MAX_WAITING_BYTES:
                return max(self._waiting.values(), key=lambda tasks: sum(task.size for task in tasks))[-1]
            return None

    def _stop(self, task: Task[Any], reason: Exception) -> None:
        with self._changed:
            if task.stopped:
                return
            task.stopped, task.deadline = reason, min(task.deadline, monotonic() + self.grace)
            if task.started is not None:
                return
            self._dequeue(task)
        task.call.close()
        task.future.set_exception(reason)

    def _dequeue(self, task: Task[Any]) -> None:
        self._waiting[task.owner].remove(task)
        if not self._waiting[task.owner]:
            del self._waiting[task.owner]

    def _due(self) -> list[Hashable]:
        """The owners whose turn it is."""
        long = sum(task.is_long for task in self._running.values())
        room = 0 if self._closed else self.size + min(long, self.spare) - len(self._running)
        return [owner for owner in self._waiting if owner not in self._running][: max(room, 0)]

    def _dispatch(self, cold: bool = False) -> None:
        """Start the tasks whose turn it is; with `cold`, even if no process is ready. The lock is held."""
        for owner in self._due():
            if self.warm_up and not self._idle and not cold:
                break
            task = self._running[owner] = self._waiting[owner][0]
            self._dequeue(task)
            task.started, task.deadline = monotonic(), monotonic() + self.seconds
            if self._idle:
                # The owner's last process has their caches; failing that, the latest has the warmest.
                self._idle.sort(
                    key=lambda idle: (idle[0].process.returncode is None, idle[1] == owner, idle[2])
                )
                task.worker = self._idle.pop()[0]
            Thread(target=self._run, args=[task], name="worker task", daemon=True).start()
        if (self._running or self._due()) and not self._watching:
            self._watching = True
            Thread(target=self._watch, name="worker limits", daemon=True).start()

    def _run(self, task: Task[Any]) -> None:
        result, error = None, None
        try:
            with task.call:
                task.call.seek(0)
                call = task.call.read()
            if task.worker and task.worker.process.poll() is not None:
                task.worker.close()
                task.worker = None
            task.worker = task.worker or WorkerProcess(self.memory)
            result = task.worker.run(call, task.on_report, lambda: task.stopped)
        except Exception as raised:
            error = raised
        with self._changed:
            if task.worker:
                if isinstance(error, MemoryError) or monotonic() >= task.deadline:
                    task.worker.close()
                elif task.worker.process.returncode is None:
                    self._idle.append((task.worker, task.owner, monotonic()))
            del self._running[task.owner]
            if task.owner in self._waiting:
                self._waiting[task.owner] = self._waiting.pop(task.owner)
            self._dispatch()
            error = task.stopped or error
        if error:
            task.future.set_exception(error)
        else:
            task.future.set_result(result)

    def _worker_states(self) -> list[WorkerState]:
        """Other pools ask too, so this copies the lists and takes no lock."""
        running = [(task.worker, task.started or 0) for task in list(self._running.values())]
        return [
            *(WorkerState(worker, False, since) for worker, _, since in list(self._idle)),
            *(WorkerState(worker, True, since) for worker, since in running if worker),
            *(WorkerState(worker, True, inf) for worker in list(self._warming)),
        ]

    def _watch(self) -> None:
        """Start, kill and end processes, for as long as there is one or a task for one.

        What takes time is done without the lock, which an event loop waits for.
        """
        while True:
            for task in list(self._running.values()) if self.spare else ():
                task.check_if_long(self.long_seconds)
            measured = monotonic()
            too_large = self.shared_memory.worker_to_end() if self.shared_memory else None
            with self._changed:
                if not (self._running or self._idle or self._warming or self._due()):
                    self._watching = False
                    self._changed.notify_all()
                    return
                self._kill_overdue(too_large, measured)
                oldest = inf if self._closed else monotonic() - self.idle_seconds
                unwanted = [idle for idle in self._idle if idle[2] <= oldest or idle[0] is too_large]
                self._idle = [idle for idle in self._idle if idle not in unwanted]
                self._dispatch()
                busy = [*self._warming, *filter(None, (task.worker for task in self._running.values()))]
                for worker in busy if self.one_share else ():
                    worker.share_priority(len(busy))
                # Processes that warm up together on too few cores all get ready late. The parent needs one.
                lacks_one = len(self._warming) < min(self._lacking(), max(cores() - 1, 1))
            for worker, _owner, _since in unwanted:
                worker.close()
            if lacks_one:
                self._start_warming()
            if not unwanted:
                with self._changed:
                    self._changed.wait(_TICK_SECONDS)

    def _kill_overdue(self, too_large: WorkerProcess | None, measured: float) -> None:
        """`too_large` is spared if it has taken a task since it was chosen, at `measured`."""
        for task in self._running.values():
            if task.worker and monotonic() >= task.deadline:
                task.stopped = task.stopped or TimeoutError()
                task.worker.process.kill()
            elif too_large and task.worker is too_large and (task.started or 0) < measured:
                too_large.process.kill()
        for worker, deadline in self._warming.items():
            if self._closed or worker is too_large or monotonic() >= deadline:
                worker.process.kill()

    def _lacking(self) -> int:
        """How many processes should be warming up: one for each task that is due, or one ahead of need."""
        if not self.warm_up or self._idle or self._closed:
            return 0
        has_room = not (self.shared_memory and self.shared_memory.is_tight)
        return len(self._due()) or int(has_room and 0 < len(self._running) < self.size + self.spare)

    def _start_warming(self) -> None:
        """If the process fails, a task starts without one, and can say why."""

        def warm_up() -> None:
            with suppress(Exception):
                worker.run(pickle.dumps((_without_result, (self.warm_up,))), id, bool)
            with self._changed:
                del self._warming[worker]
                self._idle.append((worker, None, monotonic()))
                self._dispatch()

        try:
            worker = WorkerProcess(self.memory)
        except OSError:
            with self._changed:
                self._dispatch(cold=True)
        else:
            with self._changed:
                self._warming[worker] = monotonic() + self.seconds
            Thread(target=warm_up, name="worker warm-up", daemon=True).start()


def _without_result(work: Callable[[], object]) -> None:
    work()


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
