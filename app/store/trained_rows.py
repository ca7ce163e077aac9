"""Queries on trained tokenizers. One that has expired is never found, and is deleted later."""

import time
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal

from sqlalchemy import Connection, Row, bindparam, delete, func, insert, select, update

from app.store import owner_rows, quota
from app.store.database import Database
from app.store.trained_tables import jobs, owners, tokenizers
from mergelab.errors import Unavailable

LOCK = "trained"
_LIGHT = [column for column in tokenizers.c if column.name not in ("model", "background")]
_DELETE_EXPIRED = delete(tokenizers).where(tokenizers.c.expires <= bindparam("now"))
_TOTALS = select(func.count(), func.coalesce(func.sum(tokenizers.c.size), 0))


def find_all(database: Database, names: Collection[str]) -> Sequence[Row[*tuple[Any, ...]]]:
    with database.reading() as connection:
        query = select(*_LIGHT).where(tokenizers.c.name.in_(names), tokenizers.c.expires > time.time())
        return connection.execute(query).all()


def content(database: Database, name: str, column: Literal["model", "background"]) -> bytes | None:
    with database.reading() as connection:
        query = select(tokenizers.c[column]).where(
            tokenizers.c.name == name, tokenizers.c.expires > time.time()
        )
        data: bytes | None = connection.scalar(query)
        return data


def add(connection: Connection, row: Mapping[str, Any]) -> None:
    """Store a tokenizer. In a full store, others give way to it as `owner_rows` decides, or it is refused."""
    while displaced := check_room(connection, row["name"], row["size"]):
        _delete(connection, displaced)
    connection.execute(insert(tokenizers), row)


def renew_copy(connection: Connection, row: Mapping[str, Any], among: Collection[str]) -> str | None:
    """The name of a tokenizer with this row's contents, which is then kept as long as the row would be."""
    same = (tokenizers.c[column] == row[column] for column in ("size", "model", "background"))
    name: str | None = connection.scalar(select(tokenizers.c.name).where(tokenizers.c.name.in_(among), *same))
    if name:
        connection.execute(update(tokenizers).where(tokenizers.c.name == name).values(expires=row["expires"]))
    return name


def rename(database: Database, name: str, title: str) -> None:
    with database.writing(LOCK) as connection:
        connection.execute(update(tokenizers).where(tokenizers.c.name == name).values(title=title))


def check_room(connection: Connection, name: str, size: int) -> str | None:
    """The tokenizer that must give way to this one; None if there is room. Raises if none may."""
    connection.execute(_DELETE_EXPIRED, {"now": time.time()})
    count, used = connection.execute(_TOTALS).one()
    if count < quota.MAX_TOKENIZERS and used + size <= quota.MAX_STORED_BYTES:
        return None
    if not owner_rows.has_used_share(connection, name, size) and (
        displaced := owner_rows.next_to_displace(connection)
    ):
        return displaced
    raise Unavailable(
        "This server has no room for another tokenizer. Delete one of yours, or try again another day: "
        "each is kept for {days} days.",
        days=quota.LIFETIME_DAYS,
    )


def remove(database: Database, name: str) -> None:
    with database.writing(LOCK) as connection:
        _delete(connection, name)


def sweep(connection: Connection) -> None:
    now = time.time()
    connection.execute(_DELETE_EXPIRED, {"now": now})
    connection.execute(delete(jobs).where(jobs.c.seen <= now - quota.JOB_LIFETIME_SECONDS))
    owner_rows.sweep(connection)


def _delete(connection: Connection, name: str) -> None:
    for table in (tokenizers, jobs, owners):
        connection.execute(delete(table).where(table.c.name == name))
