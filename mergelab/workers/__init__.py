"""Worker processes: the one way in which MergeLab computes in the background. Threads only wait or copy.

    pool = WorkerPool(size=2, seconds=600)
    task = pool.submit(count_words, path, owner=visitor, on_report=print)
    task.future.result()    # or `await asyncio.wrap_future(task.future)`
    task.cancel()
    pool.close()

Tasks
    A task is a function of an importable module, and its arguments. They, its result and its exception are
    pickled. A process starts when it is first needed and serves task after task, so what a task caches, such
    as a model's weights, is there for the next. `WorkerPool(size=1)` is one dedicated process with a queue.
Turns
    An `owner` runs one task at a time, and owners take turns. A full queue makes room by failing the newest
    task of the owner who has the most waiting, with `QueueFull`.
Progress and streamed output
    The function calls `report(value)`. Each value reaches `on_report` in order, on one of the pool's threads.
    Outside a worker `report` does nothing, so the same function can be called where there are no processes.
Cancellation
    A waiting task never starts. In a running one, `report` soon raises `Cancelled` and the process lives on;
    if the task is still running after the pool's `grace`, the process is killed and later replaced.
Limits
    Past `seconds` a task fails with `TimeoutError`, past `memory` with `MemoryError`, and if its process is
    killed with `WorkerDied`. A worker ends with its parent, however the parent ends.
    Pools with one `SharedMemoryLimit` end processes, idle ones first, to stay under it with their parent.

Importing this package, or making a pool, starts no process and no thread.
"""

from mergelab.workers.memory import SharedMemoryLimit
from mergelab.workers.parallel import parallel_map
from mergelab.workers.pool import QueueFull, WorkerPool, cores
from mergelab.workers.process import Cancelled, WorkerDied, report
from mergelab.workers.task import Task

__all__ = [
    "Cancelled",
    "QueueFull",
    "SharedMemoryLimit",
    "Task",
    "WorkerDied",
    "WorkerPool",
    "cores",
    "parallel_map",
    "report",
]
