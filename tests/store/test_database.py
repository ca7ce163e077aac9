import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib import import_module
from pkgutil import iter_modules
from types import SimpleNamespace

import psutil
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError, OperationalError

import app.store
from app.settings import Settings
from app.store.database import FILE_NAME, Database, database
from app.store.failures import explained
from app.store.migrate import revisions
from app.store.schema import metadata
from app.store.sqlite_files import on_network
from mergelab.errors import Unavailable


@pytest.fixture
def store(tmp_path):
    with closing(Database(None, tmp_path, timeout=0.1)) as store:
        yield store


def run(store, statement):
    with store.writing() as connection:
        connection.execute(text(statement))


def notes(store):
    with store.reading() as connection:
        return connection.scalars(text("SELECT note FROM notes")).all()


@pytest.fixture
def noted(store):
    run(store, "CREATE TABLE notes (note TEXT PRIMARY KEY)")
    run(store, "INSERT INTO notes VALUES ('kept')")
    return store


def test_the_migrations_build_exactly_the_declared_tables(store):
    for module in iter_modules(app.store.__path__):
        import_module(f"app.store.{module.name}")
    with store.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert connection.scalar(text("SELECT version_num FROM alembic_version")) == revisions()[-1]


def test_the_database_is_shared_and_untouched_until_needed(tmp_path):
    settings = Settings(data_dir=tmp_path / "new")
    assert database(settings) is database(Settings(data_dir=tmp_path / "new", port=1))
    assert not settings.data_dir.exists()


def test_commits_are_durable_and_the_file_is_private(store, tmp_path):
    with store.reading() as connection:
        found = [
            connection.scalar(text(f"PRAGMA {p}"))
            for p in ("journal_mode", "synchronous", "foreign_keys", "fullfsync")
        ]
    assert found == ["wal", 2, 1, 1]
    assert os.name == "nt" or (tmp_path / FILE_NAME).stat().st_mode & 0o077 == 0


def test_several_processes_can_create_it_at_once(tmp_path):
    script = (
        "import sys, pathlib, alembic.command, app.store.migrate, app.store.database as d;"
        "print(flush=True); input(); d.Database(None, pathlib.Path(sys.argv[1]), 60).open()"
    )
    command, pipe = [sys.executable, "-c", script, tmp_path / "new"], subprocess.PIPE
    starts = [subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0) for _ in range(2)]
    for start in starts:
        start.stdout.readline()
    for start in starts:
        start.stdin.write(b"\n")
    assert [start.communicate()[1] for start in starts] == [b""] * 2


def test_writers_that_count_and_then_add_take_turns(noted, tmp_path):
    def add(store):
        with store.writing("notes") as connection:
            count = connection.scalar(text("SELECT count(*) FROM notes"))
            connection.execute(text(f"INSERT INTO notes VALUES ('{count}')"))

    one, other = Database(None, tmp_path, 60), Database(None, tmp_path, 60)
    with closing(one), closing(other), ThreadPoolExecutor(6) as pool:
        list(pool.map(add, [one, other] * 15))
    assert len(notes(noted)) == 31


def test_a_failed_transaction_is_undone_and_a_constraint_stays_an_integrity_error(noted):
    with pytest.raises(IntegrityError), noted.writing() as connection:
        connection.execute(text("INSERT INTO notes VALUES ('lost')"))
        connection.execute(text("INSERT INTO notes VALUES ('kept')"))
    assert notes(noted) == ["kept"]


def test_a_locked_database_can_be_read_and_recovers(noted, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unavailable, match="locked"):
            run(noted, "DELETE FROM notes")
        assert notes(noted) == ["kept"]
    run(noted, "DELETE FROM notes")
    assert notes(noted) == []


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "full"), ("query_only = ON", "not write")]
)
def test_a_full_or_read_only_database_refuses_and_loses_nothing(noted, pragma, cause):
    with pytest.raises(Unavailable, match=cause), noted.writing() as connection:
        connection.execute(text(f"PRAGMA {pragma}"))
        connection.execute(text("INSERT INTO notes VALUES (zeroblob(100000))"))
    assert notes(noted) == ["kept"]


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Unavailable, match="MERGELAB_DATA_DIR"):
        Database(None, tmp_path / "file" / "data").open()


def test_a_damaged_database_is_left_as_it_is(store, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"not a database" * 500)
    with pytest.raises(Unavailable, match="damaged"):
        store.open()
    assert (tmp_path / FILE_NAME).read_bytes() == b"not a database" * 500


def test_a_database_from_a_newer_release_is_left_as_it_is(noted, tmp_path):
    run(noted, "UPDATE alembic_version SET version_num = '9999'")
    noted.close()
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(Unavailable, match="newer"):
        noted.open()
    assert (tmp_path / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize(
    "url", ["nonsense", "mysql://me:hunter2@localhost/x", "postgresql://me@localhost:port/x"]
)
def test_a_wrong_url_is_explained_without_being_shown(url, tmp_path):
    with pytest.raises(Unavailable, match=r"^MERGELAB_DATABASE_URL must look like") as refusal:
        Database(url, tmp_path).open()
    assert "hunter2" not in str(refusal.value)


def test_a_missing_driver_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(Unavailable, match="psycopg"):
        Database(f"postgresql:///x?host={tmp_path}", tmp_path).open()


def test_a_postgresql_that_is_not_running_is_explained(tmp_path):
    with pytest.raises(Unavailable, match="cannot be reached"):
        Database(f"postgres:///x?host={tmp_path}", tmp_path).open()


deletes_open_files = pytest.mark.skipif(os.name == "nt", reason="Windows does not delete an open file")


@deletes_open_files
@pytest.mark.parametrize("lost", [FILE_NAME, f"{FILE_NAME}-wal"])
@pytest.mark.parametrize("replaced", [False, True])
def test_nothing_is_acknowledged_while_a_file_is_away(noted, tmp_path, lost, replaced):
    away = (tmp_path / lost).rename(tmp_path / "away")
    if replaced:
        (tmp_path / lost).touch()
    with pytest.raises(Unavailable, match="deleted, moved or replaced"):
        run(noted, "INSERT INTO notes VALUES ('refused')")
    away.replace(tmp_path / lost)
    run(noted, "INSERT INTO notes VALUES ('later')")
    noted.close()
    assert notes(noted) == ["kept", "later"]


@deletes_open_files
def test_a_write_during_which_the_folder_goes_is_not_acknowledged(noted, tmp_path):
    with pytest.raises(Unavailable, match="deleted"), noted.writing() as connection:
        connection.execute(text("INSERT INTO notes VALUES ('lost')"))
        shutil.rmtree(tmp_path)


def mount(monkeypatch, *mounts):
    table = [SimpleNamespace(mountpoint=str(place), fstype=system) for place, system in mounts]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: table)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no table of mounts")
def test_the_nearest_mount_says_whether_a_folder_is_on_the_network(tmp_path, monkeypatch):
    home = tmp_path / "home"
    mount(monkeypatch, ("/", "ext4"), (home, "autofs"), (home, "nfs4"), (home / "usb", "vfat"))
    (tmp_path / "link").symlink_to(home / "ada")
    found = [on_network(tmp_path / name) for name in ("home/ada", "link", "home/usb/data", "homework")]
    assert found == [True, True, False, False]


@pytest.mark.skipif(os.name == "nt", reason="needs SQLite's Unix file layers")
def test_a_database_moves_to_a_folder_without_shared_memory_and_back(noted, tmp_path, monkeypatch):
    def connect(file, **options):
        """SQLite's layer for file systems that have neither shared memory nor POSIX locks."""
        return sqlite3.Connection(f"file:{file}?vfs=unix-dotfile", uri=True, **options)

    noted.close()
    with monkeypatch.context() as patch, closing(Database(None, tmp_path, 0.1)) as second_worker:
        patch.setattr(sqlite3.dbapi2, "connect", connect)
        with pytest.raises(Unavailable):
            noted.open()
        mount(patch, (tmp_path, "cifs"))
        run(noted, "INSERT INTO notes VALUES ('one')")
        run(second_worker, "INSERT INTO notes VALUES ('two')")
        assert notes(noted) == ["kept", "one", "two"]
        noted.close()
    assert notes(noted) == ["kept", "one", "two"]
    assert (tmp_path / f"{FILE_NAME}-wal").exists()


@pytest.mark.parametrize(
    ("code", "cause"), [("SHMMAP", "network drive"), ("LOCK", "network drive"), ("SHMSIZE", "full")]
)
def test_a_folder_without_locks_is_not_called_a_full_disk(code, cause):
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorname = f"SQLITE_IOERR_{code}"
    with pytest.raises(Unavailable, match=cause), explained():
        raise OperationalError(None, None, error)
