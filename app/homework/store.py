"""Homework as a server process reaches it. Writes that arrive together share one commit.

No work is kept in memory, so any process can serve any request.
"""

# Imports inside functions keep SQLAlchemy, which is slow to load, out of start-up.

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from app.classroom.rate_limit import RateLimit
from app.homework.limits import MAX_SPARE_ENTRIES
from app.homework.records import Receipt, Submission, Terms
from app.store.batches import WRITES_A_COMMIT, Batches, Write, outcome
from app.store.database import Database
from app.store.secret import unguessable
from app.visitor import network_of

Result = TypeVar("Result")

_THREADS = 2
_PAGES_AT_ONCE = 16


class HomeworkStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._queues: WeakValueDictionary[str, Batches[Write | Submission]] = WeakValueDictionary()
        self._threads = asyncio.Semaphore(_THREADS)
        self.page_turns = asyncio.Semaphore(_PAGES_AT_ONCE)
        """A page takes several steps. Without turns, all of a crowd's would wait for the last."""
        self.rate_limit = RateLimit()
        self._spares: LRUCache[tuple[str, str], Iterator[int]] = LRUCache(10_000)

    def spare_entries(self, code: str, address: str) -> Iterator[int]:
        """What a network may still add to a full homework. Each process counts, and stores no address."""
        return self._spares.setdefault((code, network_of(address)), iter(range(MAX_SPARE_ENTRIES)))

    async def compute(self, work: Callable[..., Result], *given: Any, **named: Any) -> Result:
        """Run `work` in a thread. Few run at once, so that a crowd's pages leave a thread for commits."""
        async with self._threads:
            return await asyncio.to_thread(work, *given, **named)

    async def read(self, query: Callable[..., Result], *given: Any, **named: Any) -> Result:
        """The result of `query(connection, …)`."""

        def run() -> Result:
            with self._database.reading() as connection:
                return query(connection, *given, **named)

        return await self.compute(run)

    async def create(self, terms: Terms) -> tuple[str, str]:
        """A new homework's code, and its teacher's secret."""
        from app.homework import teaching

        def run() -> tuple[str, str]:
            with self._database.writing(teaching.LOCK) as connection:
                return teaching.create(connection, secret := unguessable(), terms), secret

        return await self.compute(run)

    async def write(self, code: str, change: Callable[..., Result], *given: Any, **named: Any) -> Result:
        """The result of `change(connection, code, …)`, once it is on disk."""
        result: Result = await self._queue(code)(
            lambda connection, code: change(connection, code, *given, **named)
        )
        return result

    async def answer(self, code: str, submission: Submission) -> Receipt:
        """Mark an answer. The receipt comes once it is on disk."""
        receipt: Receipt = await self._queue(code)(submission)
        return receipt

    def _queue(self, code: str) -> Batches[Write | Submission]:
        def serve(asks: list[Write | Submission]) -> Awaitable[list[Any]]:
            return asyncio.to_thread(self._commit, code, asks)

        return self._queues.get(code) or self._queues.setdefault(code, Batches(serve, WRITES_A_COMMIT))

    def _commit(self, code: str, asks: list[Write | Submission]) -> list[Any]:
        from app.homework.answering import mark_all

        submissions = [ask for ask in asks if isinstance(ask, Submission)]
        with self._database.writing(f"homework {code}") as connection:
            receipts = iter(mark_all(connection, code, submissions) if submissions else ())
            return [
                next(receipts) if isinstance(ask, Submission) else outcome(ask, connection, code)
                for ask in asks
            ]
