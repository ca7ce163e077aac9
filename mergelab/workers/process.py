"""One worker process, seen from both ends of its pipes.

Both ends send pickles, as between any two processes of one program; no file of a user's is ever unpickled.
"""

import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from math import log
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import IO, Any

from mergelab.errors import Problem, Unavailable

_NICENESS = 10
"""About a tenth of a core that the server wants too, and all of one that it does not."""
_WEIGHT_A_STEP = 1.25
"""Of niceness, in Linux's scheduler."""


class Cancelled(Problem):
    """A task was stopped on request."""


class WorkerDied(Unavailable):
    """A task's process was killed."""


class WorkerProcess:
    def __init__(self, memory: int | None) -> None:
        self.process = subprocess.Popen(
            # With -P and our path, it imports what we do, whatever else the current folder holds.
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve({memory})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            process_group=0,  # Ctrl-C is for the parent.
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
            | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._niceness = 0
        self.share_priority(1)  # From here, so that its imports are at low priority too.

    def share_priority(self, among: int) -> None:
        """Lower its priority until so many like it weigh what one did. A process may not raise it again."""
        niceness = _NICENESS + round(log(among, _WEIGHT_A_STEP))
        if niceness > self._niceness and sys.platform != "win32":
            self._niceness = niceness
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.process.pid, min(os.nice(0) + niceness, 19))

    def run(self, call: bytes, on_report: Callable[[Any], object], cancelled: Callable[[], object]) -> Any:
        """The result of a pickled function and arguments."""
        assert self.process.stdin and self.process.stdout
        try:
            _write(self.process.stdin, call)
            while (reply := pickle.load(self.process.stdout))[0] == "report":
                if cancelled():
                    _write(self.process.stdin, None)
                else:
                    on_report(reply[1])
        except BaseException as error:
            self.close()
            if isinstance(error, OSError | EOFError | pickle.UnpicklingError):
                raise WorkerDied(
                    "The worker stopped unexpectedly, perhaps for lack of memory. Try again."
                ) from None
            raise
        if reply[0] == "error":
            raise reply[1]
        return reply[1]

    def cpu_seconds(self) -> float:
        import psutil  # Late, because start-up needs no worker.

        with suppress(psutil.Error):
            return float(sum(psutil.Process(self.process.pid).cpu_times()[:2]))
        return 0

    def close(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


def _write(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


# The rest runs in the worker.

_replies: IO[bytes] | None = None
_replying, _cancelled = Lock(), Event()


def report(value: object) -> None:
    """Send progress or output to the task's `on_report`. Raises `Cancelled` if nobody wants it any more."""
    if _cancelled.is_set():
        raise Cancelled("This work was cancelled.")
    _reply("report", value)


def serve(memory: int | None) -> None:
    global _replies
    _replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A stray `print` must not land among the replies.
    if sys.platform != "win32":
        import resource

        if memory:
            with suppress(ValueError, OSError):  # A lower limit is in force, or the system has none.
                resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    calls: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[calls], daemon=True).start()
    while True:
        _reply(*_outcome(calls.get()))


def _outcome(call: bytes) -> tuple[str, object]:
    try:
        function, arguments = pickle.loads(call)
        return "result", function(*arguments)
    except MemoryError:
        return "error", MemoryError()  # A new one, whose traceback does not hold on to the memory.
    except Exception as error:
        if not isinstance(error, Problem):
            error.add_note(traceback.format_exc())
        return "error", error


def _listen(calls: SimpleQueue[bytes]) -> None:
    """Take calls and cancellations until the pipe closes, which it does however the parent ends."""
    try:
        while True:
            if call := pickle.load(sys.stdin.buffer):
                _cancelled.clear()
                calls.put(call)
            else:
                _cancelled.set()
    finally:
        os._exit(0)


def _reply(kind: str, value: object) -> None:
    if _replies:
        with _replying, suppress(BrokenPipeError):
            _write(_replies, (kind, value))
