"""The one way in which the app asks a language model anything.

    result = run(models, "smollm2", continuation, "The United States of")

A result comes from our records, from a cache, or from one worker process that serves visitors in turn. No
request waits long for it: `run` raises `ModelBusy`, the widget says so and asks again, and the work goes on.
Work that nobody asks for any more is cancelled.
"""

from collections.abc import Callable
from concurrent.futures import wait
from dataclasses import dataclass
from functools import cache
from threading import RLock
from time import monotonic
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, cast

from cachetools import LRUCache

from app.errors import ModelBusy
from app.inference import worker
from app.inference.calls import Call
from app.inference.recorded import recorded_results
from app.visitor import Visitor, current_visitor
from mergelab.errors import TooMuch
from mergelab.language_model import files
from mergelab.language_model.catalogue import model_card
from mergelab.published.folder import Folder
from mergelab.published.source import PublishedSource
from mergelab.registry import ModelRegistry
from mergelab.settings import LibrarySettings
from mergelab.workers import Cancelled, Task, WorkerPool

if TYPE_CHECKING:
    from mergelab.language_model.model import LanguageModel

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

TIME_LIMIT_SECONDS = 120
MAX_WAITING = 256
CACHE_CHARACTERS = 16_000_000
PATIENCE_SECONDS = 0.6
"""How long a request waits for work that has started."""
ABANDONED_SECONDS = 20
"""Work is cancelled when nobody has asked for it for this long."""


@dataclass
class _Job:
    task: Task[str]
    visitors: set[Visitor]
    asked: float


class ModelRunner:
    enabled = True
    """False in a process that renders pages for a server: their widgets then ask the server's own model."""

    def __init__(self, settings: LibrarySettings) -> None:
        self.settings = settings
        self.pool = WorkerPool(1, seconds=TIME_LIMIT_SECONDS, grace=30, max_waiting=MAX_WAITING)
        self._results: LRUCache[Call, str] = LRUCache(CACHE_CHARACTERS, len)
        self._jobs: dict[Call, _Job] = {}
        self._lock = RLock()

    def result(self, call: Call, patient: bool = False) -> str:
        """The call's result as JSON. Unless `patient`, this raises `ModelBusy` rather than wait."""
        if (known := recorded_results().get(call)) is not None:
            return known
        with self._lock:
            self._collect(call)
            if call in self._results:
                return self._results[call]
            job = self._jobs.get(call) or self._submit(call)
            job.visitors.add(current_visitor.get())
            job.asked = float("inf") if patient else max(job.asked, monotonic())
        task = job.task
        if patient or task.started is not None:
            wait([task.future], None if patient else PATIENCE_SECONDS)
        if not task.future.done():
            queue = self.pool.waiting()
            raise ModelBusy(queue.index(task) + 1 if task in queue else 0)
        try:
            return task.future.result()
        except Cancelled:
            raise ModelBusy(0) from None
        except TimeoutError:
            raise TooMuch(
                "The model was stopped after {seconds} seconds. Try a shorter text.",
                seconds=TIME_LIMIT_SECONDS,
            ) from None
        finally:
            with self._lock:
                if task.future.exception() and self._jobs.get(call) is job:
                    del self._jobs[call]

    def _submit(self, call: Call) -> _Job:
        card, folder, visitor = model_card(call.model), Folder(self.settings), current_visitor.get()
        if not files.is_here(folder, card):
            raise files.missing(folder, card)
        if not self.enabled:
            raise ModelBusy(0)
        # What a visitor has typed over since must not hold up what they ask now.
        for old, job in list(self._jobs.items()):
            same = old.experiment == call.experiment and job.visitors == {visitor}
            if same and job.task.started is None and job.asked <= monotonic():
                self._jobs.pop(old).task.cancel()
        task = self.pool.submit(worker.compute, self.settings, call, owner=visitor, on_report=self._collect)
        self._jobs[call] = _Job(task, set(), monotonic())
        return self._jobs[call]

    def _collect(self, wanted: Call | None) -> None:
        """Cache the results that have come, and cancel abandoned work."""
        with self._lock:
            for call, job in list(self._jobs.items()):
                if job.task.future.done() and not job.task.future.exception():
                    self._results[call] = self._jobs.pop(call).task.future.result()
                elif call != wanted and monotonic() - job.asked > ABANDONED_SECONDS:
                    self._jobs.pop(call).task.cancel()


def runner_of(models: ModelRegistry) -> ModelRunner:
    """This process's runner, for the data folder that the registry's published vocabularies are in."""
    source = next((source for source in models.sources if isinstance(source, PublishedSource)), None)
    given = source.folder.settings if source else LibrarySettings()
    with _opening:
        return _runner(tuple((name, getattr(given, name)) for name in LibrarySettings.model_fields))


_opening = RLock()


@cache
def _runner(settings: tuple[tuple[str, Any], ...]) -> ModelRunner:
    return ModelRunner(LibrarySettings(**dict(settings)))


def run(
    models: ModelRegistry,
    model: str,
    experiment: Callable[Concatenate["LanguageModel", Arguments], Result],
    /,
    *arguments: Arguments.args,
    **named: Arguments.kwargs,
) -> Result:
    """An experiment's result on the language model of that name. Raises `WeightsMissing` or `ModelBusy`."""
    call = Call.of(model, experiment, *arguments, **named)
    return cast(Result, call.parse(runner_of(models).result(call)))
