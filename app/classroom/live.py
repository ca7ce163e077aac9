"""One class as one server process holds it: shared reads, shared commits and shared renderings.

However many students are connected, a change costs one read; those who write at once share their
commits. The database is the only truth, so any process can serve any request.
"""

# Imports inside functions keep SQLAlchemy, which is slow to load, out of start-up.

from __future__ import annotations

import asyncio
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

from app.classroom.room import Room
from app.models.ownership import owner_secrets
from app.store.batches import WRITES_A_COMMIT, Batches, Write, outcome, run_detached
from app.store.database import Database
from mergelab.errors import Unavailable

Result = TypeVar("Result")

_SECONDS_BETWEEN_READS = 0.05
_MAX_RENDERINGS = 2_000


def _anonymously(render: Callable[[], Result]) -> Result:
    """A shared rendering runs as the first who asks for it, but must hold nothing that only they may see."""
    owner_secrets.set({})
    return render()


class Signal:
    """Wakes all who are waiting, at each `notify`."""

    def __init__(self) -> None:
        self._event = asyncio.Event()

    def notify(self) -> None:
        self._event.set()
        self._event = asyncio.Event()

    def next(self) -> asyncio.Event:
        """Take this before looking at the class, and no change can slip between looking and waiting."""
        return self._event


class LiveClass:
    def __init__(self, code: str, database: Database) -> None:
        self.code, self._database = code, database
        self.room: Room | None = None
        """As last read; None before that, and once the class is gone."""
        self.listeners = 0
        self.action_taken, self.changed = Signal(), Signal()
        """Students' screens wait for the teacher's actions; the teacher's wait for any change."""
        self._read: Batches[None] = Batches(self._read_for)
        self._write: Batches[Write] = Batches(self._write_all, WRITES_A_COMMIT)
        self._renderings = LRUCache[Hashable, asyncio.Future[Any]](maxsize=_MAX_RENDERINGS)
        self._stale = self._catching_up = False

    async def fresh(self) -> Room | None:
        """The class, from a read that begins after this call."""
        room: Room | None = await self._read(None)
        return room

    async def write(self, change: Callable[..., Result], *given: Any, **named: Any) -> Result:
        """The result of `change(connection, code, …)`, once it is on disk."""
        result: Result = await self._write(lambda connection, code: change(connection, code, *given, **named))
        return result

    def wake(self) -> None:
        """The class has changed, here or on another server: read it again for whoever is listening."""
        self._stale = True
        if self.listeners and not self._catching_up:
            self._catching_up = True
            run_detached(self._catch_up())

    async def rendered(self, room: Room, key: Hashable, render: Callable[[], Result]) -> Result:
        """What `render` returns, made in a thread once for all who ask until the teacher's next action."""
        key = room.actions, key
        if key not in self._renderings:
            self._renderings[key] = asyncio.ensure_future(asyncio.to_thread(_anonymously, render))
        rendering = self._renderings[key]
        try:
            result: Result = rendering.result() if rendering.done() else await asyncio.shield(rendering)
        except Exception:
            self._renderings.pop(key, None)
            raise
        return result

    async def _catch_up(self) -> None:
        try:
            while self._stale and self.listeners:
                self._stale = False
                try:
                    await self.fresh()
                except Unavailable:
                    self._stale = True
                    await asyncio.sleep(1)
                await asyncio.sleep(_SECONDS_BETWEEN_READS)
        finally:
            self._catching_up = False

    async def _read_for(self, askers: list[None]) -> list[Room | None]:
        before, self.room = self.room, await asyncio.to_thread(self._load)
        if not (before and self.room) or before.actions != self.room.actions:
            self._renderings.clear()
            self.action_taken.notify()
        if not (before and self.room) or before.changes != self.room.changes:
            self.changed.notify()
        return [self.room] * len(askers)

    async def _write_all(self, changes: list[Write]) -> list[Any]:
        results = await asyncio.to_thread(self._commit, changes)
        self.wake()
        return results

    def _load(self) -> Room | None:
        from app.classroom.reading import read_room

        with self._database.reading() as connection:
            return read_room(connection, self.code)

    def _commit(self, changes: list[Write]) -> list[Any]:
        from app.classroom.notifications import announce

        with self._database.writing(f"class {self.code}") as connection:
            results = [outcome(change, connection, self.code) for change in changes]
            announce(connection, self.code)
        return results
