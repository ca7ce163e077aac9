"""What the store holds, as its host lists and erases it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import Column, Connection, delete, func, select

from app.store import owner_rows, quota
from app.store.class_tables import classes, students
from app.store.homework_tables import entries, homeworks
from app.store.plan_tables import plans
from app.store.trained_tables import jobs, owners, tokenizers

TOKENIZER_KEYS = (tokenizers.c.name, jobs.c.name, owners.c.name)
_BATCH = 500


@dataclass(frozen=True)
class OwnedRecord:
    """A tokenizer or a plan."""

    name: str
    created: float
    owner: str | None
    bytes: int
    used: bool
    title: str


@dataclass(frozen=True)
class ClassRecord:
    name: str
    created: float
    students: int
    used: bool


@dataclass(frozen=True)
class HomeworkRecord(ClassRecord):
    title: str


def list_tokenizers(connection: Connection) -> list[OwnedRecord]:
    """Oldest first. One that was stored before owners were recorded counts as used."""
    created = func.coalesce(owners.c.created, tokenizers.c.expires - quota.LIFETIME_DAYS * 24 * 3600)
    query = select(
        tokenizers.c.name, created, owners.c.owner, tokenizers.c.size, owners.c.visits, tokenizers.c.title
    ).outerjoin_from(tokenizers, owners, owners.c.name == tokenizers.c.name)
    return [
        OwnedRecord(name, time, owner, size, visits != owner_rows.UNOPENED, title)
        for name, time, owner, size, visits, title in connection.execute(query.order_by(created))
    ]


def list_classes(connection: Connection, lifetime: float) -> list[ClassRecord]:
    """Oldest first."""
    seats = select(func.count()).where(students.c.code == classes.c.code).scalar_subquery()
    query = select(classes.c.code, classes.c.expires, seats, classes.c.arrivals).order_by(classes.c.expires)
    return [
        ClassRecord(code, expires - lifetime, count, arrivals > 0)
        for code, expires, count, arrivals in connection.execute(query)
    ]


def list_homeworks(connection: Connection) -> list[HomeworkRecord]:
    """Oldest first. The teacher's preview is entry 0, and no student."""
    started = select(func.count()).where(entries.c.code == homeworks.c.code, entries.c.number > 0)
    used = homeworks.c.arrivals > 0
    query = select(homeworks.c.code, homeworks.c.created, started.scalar_subquery(), used, homeworks.c.title)
    return [HomeworkRecord(*row) for row in connection.execute(query.order_by(homeworks.c.created))]


def list_plans(connection: Connection) -> list[OwnedRecord]:
    """Oldest first."""
    used = plans.c.visits != owner_rows.UNOPENED
    query = select(plans.c.name, plans.c.created, plans.c.owner, plans.c.size, used, plans.c.title)
    return [OwnedRecord(*row) for row in connection.execute(query.order_by(plans.c.created))]


def erase(connection: Connection, keys: Iterable[Column[str]], names: Sequence[str]) -> None:
    """Delete the rows that have one of these names in a column of `keys`."""
    for key in keys:
        for start in range(0, len(names), _BATCH):
            connection.execute(delete(key.table).where(key.in_(names[start : start + _BATCH])))
