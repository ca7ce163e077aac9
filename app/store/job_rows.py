"""Queries on training jobs, through which any server can report on a job that another runs, or cancel it."""

import time
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, func, insert, select, update

from app.errors import TooOften
from app.store import owner_rows, quota, trained_rows
from app.store.database import Database
from app.store.trained_rows import LOCK
from app.store.trained_tables import jobs

ACTIVE = ("waiting", "reading", "learning")
EXPECTED_BYTES = 500_000
"""A job is refused at once unless the store has room for a result of this usual size."""
# A class starts its trainings together, and building a statement takes longer than running it.
_IS_ACTIVE = jobs.c.state.in_(ACTIVE)
_ENDED = select(jobs.c.name).where(~_IS_ACTIVE).order_by(jobs.c.seen.desc())
_FORGET_ENDED = delete(jobs).where(jobs.c.name.in_(_ENDED.offset(bindparam("kept"))))
_IS_MINE = (jobs.c.server == bindparam("mine")) & _IS_ACTIVE
_ADVANCE = update(jobs).where(_IS_MINE, jobs.c.name == bindparam("job"))
_TOUCH = update(jobs).where(_IS_MINE, jobs.c.name.in_(bindparam("names"))).returning(jobs.c.name)


def add(
    database: Database, name: str, secret_hash: str, title: str, server: str, earlier: Mapping[str, str]
) -> None:
    """Queue a job for whoever holds the secrets of the `earlier` ones, and record it as theirs."""
    with database.writing(LOCK) as connection:
        if earlier and _count(connection, _IS_ACTIVE & jobs.c.name.in_(earlier)) >= quota.MAX_OWN_JOBS:
            raise TooOften(
                "You already have {count} trainings waiting or running. Cancel one, or wait for it to end.",
                count=quota.MAX_OWN_JOBS,
            )
        trained_rows.check_room(connection, name, EXPECTED_BYTES)
        connection.execute(_FORGET_ENDED, {"kept": quota.ENDED_JOBS_STORED})
        now = time.time()
        row = {"name": name, "secret_hash": secret_hash, "server": server, "created": now, "seen": now}
        connection.execute(insert(jobs), {"state": "waiting", "done": 0, "total": 0, "title": title, **row})
        owner_rows.add(connection, name, earlier)


def find(database: Database, name: str) -> tuple[Row[*tuple[Any, ...]], int] | None:
    """A job, and how many wait ahead of it on its server."""
    with database.reading() as connection:
        if not (job := connection.execute(select(jobs).where(jobs.c.name == name)).first()):
            return None
        ahead = (jobs.c.state == "waiting") & (jobs.c.server == job.server) & (jobs.c.created < job.created)
        return job, _count(connection, ahead) if job.state == "waiting" else 0


def find_all(database: Database, names: Collection[str]) -> Sequence[Row[*tuple[Any, ...]]]:
    with database.reading() as connection:
        return connection.execute(select(jobs).where(jobs.c.name.in_(names))).all()


def report(database: Database, server: str, progress: Mapping[str, tuple[str, int, int]]) -> set[str]:
    """Record a server's jobs as alive, with the progress given. Returns those that are still wanted."""
    with database.writing(LOCK) as connection:
        for name, (state, done, total) in progress.items():
            if state != "waiting":
                connection.execute(
                    _ADVANCE, {"mine": server, "job": name, "state": state, "done": done, "total": total}
                )
        return set(connection.scalars(_TOUCH, {"mine": server, "names": list(progress), "seen": time.time()}))


def end(
    database: Database,
    name: str,
    state: str,
    problem: str | None = None,
    made: Mapping[str, Any] | None = None,
    result: bytes | None = None,
) -> None:
    """End a job, unless it has ended already, and store what it `made` in the same transaction."""
    ending = update(jobs).where(jobs.c.name == name, _IS_ACTIVE)
    ending = ending.values(state=state, problem=problem, result=result, seen=time.time())
    with database.writing(LOCK) as connection:
        if connection.execute(ending).rowcount and made:
            trained_rows.add(connection, made)


def abandon(database: Database, server: str, problem: str) -> None:
    """Fail all that a server has not finished."""
    unfinished = update(jobs).where(jobs.c.server == server, _IS_ACTIVE)
    with database.writing(LOCK) as connection:
        connection.execute(unfinished.values(state="failed", problem=problem))


def _count(connection: Connection, condition: ColumnElement[bool]) -> int:
    alive = jobs.c.seen > time.time() - quota.SILENCE_SECONDS
    return connection.scalar(select(func.count()).where(alive, condition)) or 0
