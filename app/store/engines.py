"""What differs between SQLite and PostgreSQL: connecting, and taking turns to write."""

import os
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError

from app.store.failures import folder_failure
from app.store.sqlite_files import on_network
from mergelab.errors import Unavailable

# Parameters hold people's text, which must not reach a log by way of an exception.
_OPTIONS = {"hide_parameters": True, "pool_size": 5, "max_overflow": 15}
_WRITE_AHEAD_LOG = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL"
# The log needs shared memory, which a network folder lacks. Only an exclusive connection can take a file
# out of that mode without it, and it gives its lock back at its next read.
_ROLLBACK_JOURNAL = """
    PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = DELETE;
    PRAGMA locking_mode = NORMAL; PRAGMA schema_version; PRAGMA synchronous = EXTRA
"""


def make_engine(address: str | None, file: Path, timeout: float) -> Engine:
    if address is None:
        return _sqlite(file, timeout)
    try:
        url = make_url(address)
        if url.get_backend_name() in ("postgresql", "postgres"):
            return _postgres(url, timeout)
    except Unavailable:
        raise
    except (ArgumentError, ValueError):
        pass
    raise Unavailable("MERGELAB_DATABASE_URL must look like postgresql://user:password@host/database.")


@contextmanager
def transaction(engine: Engine, lock: str | None) -> Iterator[Connection]:
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            # A transaction that starts by reading cannot wait for the write lock later; it just fails.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        elif lock:
            connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(f"mergelab {lock}".encode()))))
        yield connection


def _sqlite(file: Path, timeout: float) -> Engine:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        # Closing a file drops this process's locks on it, so an existing database is left to SQLite.
        if not file.exists():
            os.close(os.open(file, os.O_CREAT | os.O_WRONLY, 0o600))
        journal = _ROLLBACK_JOURNAL if on_network(file.parent) else _WRITE_AHEAD_LOG
    except OSError as error:
        raise folder_failure(error) from error
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": timeout, "isolation_level": None},
        pool_timeout=timeout,
        **_OPTIONS,
    )
    event.listen(engine, "connect", lambda connection, _: _configure(connection, journal, timeout))
    return engine


def _configure(connection: sqlite3.Connection, journal: str, timeout: float) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain sync stops at the drive's cache.
    deadline = time.monotonic() + timeout
    while True:
        try:
            connection.executescript(journal)
            return
        except sqlite3.OperationalError as error:
            # When two processes switch a new file to WAL at once, SQLite refuses one without waiting.
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _postgres(url: URL, timeout: float) -> Engine:
    defaults = {"connect_timeout": str(max(2, round(timeout))), "tcp_user_timeout": "30000"}
    try:
        engine = create_engine(
            url.set(drivername="postgresql+psycopg", query={**defaults, **url.query}),
            pool_pre_ping=True,
            pool_timeout=timeout,
            **_OPTIONS,
        )
    except ImportError as error:
        raise Unavailable(
            "PostgreSQL needs its driver, psycopg. Install MergeLab with the extra “postgres”."
        ) from error

    @event.listens_for(engine, "connect")
    def limit_waiting(connection: DBAPIConnection, _: object) -> None:
        connection.cursor().execute(f"SET lock_timeout = {round(timeout * 1000)}")
        connection.commit()

    return engine
