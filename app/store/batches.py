"""Reads and writes that arrive together, served together."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from mergelab.errors import Problem

if TYPE_CHECKING:
    from sqlalchemy import Connection

Ask = TypeVar("Ask")
Write = Callable[["Connection", str], Any]
"""A change to the class or the homework that has this code."""

WRITES_A_COMMIT = 250
"""Thousands at once would hold the database for longer than other writers wait."""
_running: set[asyncio.Task[None]] = set()


def run_detached(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """A task that outlives the request that began it. The loop alone would let it be collected."""
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


class Batches(Generic[Ask]):
    """Whatever is asked while one batch is being served forms the next. Nothing waits for a timer."""

    def __init__(self, serve: Callable[[list[Ask]], Awaitable[list[Any]]], most: int | None = None) -> None:
        self._serve, self._most = serve, most
        self._waiting: list[tuple[Ask, asyncio.Future[Any]]] = []
        self._busy = False

    async def __call__(self, ask: Ask) -> Any:
        future = asyncio.get_running_loop().create_future()
        self._waiting.append((ask, future))
        if not self._busy:
            self._busy = True
            run_detached(self._drain())
        if isinstance(result := await future, Exception):
            raise result
        return result

    async def _drain(self) -> None:
        while batch := self._waiting[: self._most]:
            del self._waiting[: len(batch)]
            try:
                results = await self._serve([ask for ask, _future in batch])
            except Exception as error:
                results = [error] * len(batch)
            for (_ask, future), result in zip(batch, results, strict=True):
                if not future.done():
                    future.set_result(result)
        self._busy = False


def outcome(write: Write, connection: "Connection", code: str) -> Any:
    """Its result, or the `Problem` that it raises, so that one refusal does not undo a shared commit."""
    try:
        return write(connection, code)
    except Problem as refusal:
        return refusal
