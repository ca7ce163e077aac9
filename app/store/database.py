"""The database: opened on first use, shared by a whole process, and never needed by the lab.

SQLAlchemy is slow to import, so this module does not until a transaction is asked for.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from app.settings import Settings

if TYPE_CHECKING:
    from sqlalchemy import Connection, Engine

    from app.store.sqlite_files import OpenFiles

FILE_NAME = "mergelab.sqlite3"
TIMEOUT_SECONDS = 5.0
"""How many seconds to wait for a lock or a connection."""


class Database:
    """Every method blocks, and raises `Unavailable` if the database cannot serve. The next one retries."""

    def __init__(self, url: str | None, folder: Path, timeout: float = TIMEOUT_SECONDS) -> None:
        self._url, self._file, self._timeout = url, folder / FILE_NAME, timeout
        self._engine: Engine | None = None
        self._files: OpenFiles | None = None
        self._opening = Lock()
        self._writer = Lock()

    @property
    def postgres(self) -> bool:
        return bool(self._url and self._url.startswith("postgres"))

    def open(self) -> Engine:
        """The engine, once the database exists and has this release's tables."""
        engine = self._engine or self._open()
        self._check_files()
        return engine

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection for queries, which waits for a writer only on a network folder."""
        from app.store.failures import explained

        with explained(), self.open().connect() as connection:
            yield connection

    @contextmanager
    def writing(self, lock: str | None = None) -> Iterator[Connection]:
        """A transaction that is on disk when the block ends, or undone if it raises. Do not nest them.

        Transactions that name the same `lock` run one at a time across all servers, so each can count
        rows and then add one. On SQLite all of them do.
        """
        from app.store.engines import transaction
        from app.store.failures import explained

        engine = self.open()
        with explained(), self._write_lock(), transaction(engine, lock) as connection:
            yield connection
        self._check_files()

    def close(self) -> None:
        with self._opening:
            if self._engine:
                self._engine.dispose()
            self._engine = self._files = None

    def _check_files(self) -> None:
        if files := self._files:
            files.check()

    def _open(self) -> Engine:
        from app.store.engines import make_engine
        from app.store.failures import explained
        from app.store.migrate import migrate
        from app.store.sqlite_files import OpenFiles

        with self._holding(self._opening, 2 * self._timeout), explained():
            if not self._engine:
                engine = make_engine(self._url, self._file, self._timeout)
                try:
                    migrate(engine)
                    self._files = None if self.postgres else OpenFiles(self._file)
                except BaseException:
                    engine.dispose()
                    raise
                self._engine = engine
            return self._engine

    @contextmanager
    def _write_lock(self) -> Iterator[None]:
        """SQLite's own waiting is sleeping and trying again, which starves some of a crowd of writers."""
        if self.postgres:
            yield
        else:
            with self._holding(self._writer, self._timeout):
                yield

    @contextmanager
    def _holding(self, lock: Lock, timeout: float) -> Iterator[None]:
        from app.store.failures import busy

        if not lock.acquire(timeout=timeout):
            raise busy()
        try:
            yield
        finally:
            lock.release()


_databases: dict[tuple[str | None, Path], Database] = {}


def database(settings: Settings) -> Database:
    """This process's one database for these settings. Asking for it costs nothing."""
    key = (settings.database_url, settings.data_dir)
    return _databases.get(key) or _databases.setdefault(key, Database(*key, TIMEOUT_SECONDS))
