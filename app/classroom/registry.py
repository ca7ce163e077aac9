"""All the classes that one server process is serving."""

# Imports inside functions keep SQLAlchemy, which is slow to load, out of start-up.

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from app.classroom.live import LiveClass
from app.classroom.rate_limit import RateLimit
from app.language import Language
from app.settings import Settings
from app.store.batches import run_detached
from app.store.database import database
from app.store.secret import unguessable
from mergelab.errors import Unavailable

if TYPE_CHECKING:
    from sqlalchemy import Connection

Result = TypeVar("Result")

_IDLE_CLASSES = 100


class ClassRegistry:
    """It lives on the event loop, and touches the database only once a class is asked for."""

    def __init__(self, settings: Settings) -> None:
        self.rate_limit = RateLimit()
        self.closing = Event()
        self._database = database(settings)
        self._classes: WeakValueDictionary[str, LiveClass] = WeakValueDictionary()
        """Those that have listeners, or that are among the most recent."""
        self._recent: LRUCache[str, LiveClass] = LRUCache(_IDLE_CLASSES)
        self._polling: asyncio.Task[None] | None = None
        # SQLite tells nobody of a change, so its workers keep asking. Otherwise asking is only a safety net.
        self._seconds_between_looks = 60 if self._database.postgres else 0.1 if settings.workers > 1 else 2

    def __getitem__(self, code: str) -> LiveClass:
        live = self._classes[code] = self._recent[code] = self._classes.get(code) or LiveClass(
            code, self._database
        )
        return live

    async def start(self, lesson: str, language: Language) -> tuple[str, str]:
        """A new class's code, and its teacher's secret."""
        secret = unguessable()

        def start() -> str:
            from app.classroom import teaching

            with self._database.writing(teaching.LOCK) as connection:
                return teaching.start(connection, secret, lesson, language)

        return await asyncio.to_thread(start), secret

    def read(self, query: Callable[[Connection, Any], Result], key: Any) -> Result:
        """One of `reading.py`'s queries. It blocks."""
        with self._database.reading() as connection:
            return query(connection, key)

    @contextmanager
    def listening(self, code: str) -> Iterator[LiveClass]:
        """The class, kept up to date for the length of the block."""
        if not self._polling:
            self._watch()
        live = self[code]
        live.listeners += 1
        try:
            yield live
        finally:
            live.listeners -= 1

    def close(self) -> None:
        """End every stream. Its page reconnects, to another server or to this one when it is back."""
        self.closing.set()
        if self._polling:
            self._polling.cancel()
        for live in self._classes.values():
            live.action_taken.notify()
            live.changed.notify()

    def _watch(self) -> None:
        from app.classroom.notifications import listen

        self._polling, loop = run_detached(self._poll_changes()), asyncio.get_running_loop()

        def hear(code: str | None) -> None:
            with suppress(RuntimeError):  # The loop may have just closed.
                loop.call_soon_threadsafe(self._on_notification, code)

        if self._database.postgres:
            Thread(
                target=listen, args=(self._database, hear, self.closing), name="notifications", daemon=True
            ).start()

    def _on_notification(self, code: str | None) -> None:
        for live in self._classes.values():
            if code in (None, live.code):
                live.wake()

    async def _poll_changes(self) -> None:
        from app.classroom.reading import read_changes

        while True:
            await asyncio.sleep(self._seconds_between_looks)
            if watched := {code: live for code, live in self._classes.items() if live.listeners}:
                with suppress(Unavailable):
                    changes = await asyncio.to_thread(self.read, read_changes, list(watched))
                    for code, live in watched.items():
                        if live.room and live.room.changes != changes.get(code):
                            live.wake()
